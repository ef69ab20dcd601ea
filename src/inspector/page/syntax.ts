// Colours for TypeScript, as far as they can be told without a parser.

import { element } from './link.js';

const KINDS = {
  comment: /\/\/.*|\/\*[\s\S]*?\*\//,
  string: /'(?:\\.|[^\\'\n])*'|"(?:\\.|[^\\"\n])*"|`(?:\\[\s\S]|[^\\`])*`/,
  keyword: /\b(?:async|await|const|else|export|false|for|from|function|if|import|let|new|of|return|true)\b/,
  number: /\b\d[\d_.]*\b/,
  call: /[\w$]+(?=\()/,
};

const TOKEN = new RegExp(
  `(${Object.values(KINDS)
    .map(({ source }) => source)
    .join(')|(')})|[\\w$]+|[\\s\\S]`,
  'g',
);

/** The pieces of each line. */
export function colourLines(source: string): (Node | string)[][] {
  const lines: (Node | string)[][] = [[]];
  for (const [token, ...groups] of source.matchAll(TOKEN)) {
    const className = Object.keys(KINDS)[groups.findIndex(Boolean)];
    for (const [index, text] of token.split('\n').entries()) {
      if (index > 0) lines.push([]);
      if (text) lines.at(-1)?.push(className ? element('span', { className }, text) : text);
    }
  }
  return lines;
}

export function colour(source: string): (Node | string)[] {
  return colourLines(source).flatMap((pieces, index) => (index > 0 ? ['\n', ...pieces] : pieces));
}
