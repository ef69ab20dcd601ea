// Checks the direction of imports between the parts of src/. docs/architecture.md describes the parts.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

/** A part may import those in earlier rows. */
const LAYERS = [
  ['base'],
  ['native', 'embedded', 'pages'],
  ['vision', 'host'],
  ['seat'],
  ['services'],
  ['tree', 'setup'],
  ['locators'],
  ['desktop', 'conditions'],
  ['trace', 'authoring', 'headed', 'recipes'],
  ['recorder'],
  ['inspector'],
  ['start', 'agent'],
  ['assertions'],
  ['fixtures'],
  ['runner'],
  ['index', 'cli'],
];
const MAY_USE_THE_RUNNER = ['pages', 'assertions', 'fixtures', 'runner'];

const partOf = (path) => relative('src', path).split(/[/.]/)[0];
const layerOf = (part) => LAYERS.findIndex((parts) => parts.includes(part));

function isAllowed(file, specifier) {
  const part = partOf(file);
  if (specifier.includes('playwright/')) return MAY_USE_THE_RUNNER.includes(part);
  if (!specifier.startsWith('.')) return true;
  const other = partOf(join(dirname(file), specifier));
  return other === part || (layerOf(other) >= 0 && layerOf(other) < layerOf(part));
}

const files = readdirSync('src', { recursive: true }).filter((name) => name.endsWith('.ts'));
for (const file of files.map((name) => join('src', name))) {
  for (const [, specifier] of readFileSync(file, 'utf8').matchAll(/\b(?:from |import\(|import )'([^']+)'/g)) {
    if (isAllowed(file, specifier)) continue;
    console.error(`${file} may not import ${specifier}`);
    process.exitCode = 1;
  }
}
