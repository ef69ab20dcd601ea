// Writes the index of src/matchers/definitions, so that a new matcher needs nothing but its own file there.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';

const FOLDER = new URL('../src/matchers/definitions/', import.meta.url);
const INDEX = new URL('index.ts', FOLDER);

const names = readdirSync(FOLDER).flatMap((file) => /^(to-.*)\.ts$/.exec(file)?.[1] ?? []);
const lines = names.sort().map((name) => `export * from './${name}.js';\n`);
const index = `// scripts/list-matchers.js writes this file at each build.\n\n${lines.join('')}`;

const isCurrent = existsSync(INDEX) && readFileSync(INDEX, 'utf8') === index;
if (!isCurrent && process.argv.includes('--check')) {
  console.error('src/matchers/definitions/index.ts is out of date. Run `npm run format`.');
  process.exitCode = 1;
} else if (!isCurrent) {
  writeFileSync(INDEX, index);
}
