// Markup in which the texts of apps stay text.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { escapeUTF8 } from 'entities';
import { packageRoot } from '../base/package.js';

export class Html {
  constructor(readonly markup: string) {}
}

type Content = Html | string | number | false | undefined | Content[];

function markupOf(content: Content): string {
  if (Array.isArray(content)) return content.map(markupOf).join('');
  return content instanceof Html ? content.markup : escapeUTF8(content === false ? '' : String(content ?? ''));
}

/** A tag for templates. */
export function html(source: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(source.map((piece, index) => piece + markupOf(values[index])).join(''));
}

/** A whole report, which needs no other file but its pictures, and runs no script. */
export function reportPage(title: string, body: Html): string {
  const style = new Html(readFileSync(join(packageRoot, 'templates/reports/style.css'), 'utf8'));
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="content-security-policy" content="script-src 'none'">
<title>${title}</title>
<style>${style}</style>
<h1>${title}</h1>
${body}
</html>
`.markup;
}
