import { writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { fileOutcome, outcomeStatement } from '../../src/codegen/outcomes.js';
import { printInSeed } from '../../src/codegen/seed.js';
import { printBody } from '../../src/codegen/spec.js';
import { APP_VARIABLE, actionStatement } from '../../src/codegen/statements.js';

const statements = [
  actionStatement(APP_VARIABLE, 'press', 'F5'),
  outcomeStatement(fileOutcome('/home/a'), { exists: true }),
];
const BODY = printBody([{ kind: 'action', statements }], { home: '/home' });
const STEPS = `await app.press('F5');|await expect.poll(() => existsSync(\`\${desktop.home}/a\`)).toBe(true);`;
const stepsWith = (indent) => STEPS.replaceAll('|', `\n${indent}`);

function grow(source, line) {
  const file = test.info().outputPath('seed.spec.ts');
  writeFileSync(file, source);
  return printInSeed({ file, line }, BODY, {
    path: test.info().outputPath('new/a.spec.ts'),
    title: "it's new",
    options: {},
  });
}

const SEED = `import { test } from './fixtures.js';

test.beforeEach(async ({ app }): Promise<void> => app.press('}'));

test.describe('notes', () => {
  test('other', async () => {
    expect(/[)]/.test(\`\${{ a: 1 }.a})\`)).toBe(true);
  });

  test(\`seed \${1}\`, { tag: '@seed' }, async ({ app }) => {
    const all: Array<string> = [];
    test.skip(all.length > 0, 'never');
    // The end: })
  });
});
`;

test('should keep the imports, the hooks and the body of a seed, and leave out other tests', () => {
  expect(grow(SEED, 10)).toBe(`import { test } from '../fixtures.js';
import { existsSync } from 'node:fs';
import { expect } from 'hands';

test.beforeEach(async ({ app }): Promise<void> => app.press('}'));

test.describe('notes', () => {

  test('it\\'s new', { tag: '@seed' }, async ({ desktop, app }) => {
    const all: Array<string> = [];
    test.skip(all.length > 0, 'never');
    // The end: })
    ${stepsWith('    ')}
  });
});
`);
});

test('should give the same for a seed with a byte order mark and the line ends of Windows', () => {
  expect(grow(`\ufeff${SEED.replaceAll('\n', '\r\n')}`, 10)).toBe(grow(SEED, 10));
});

test('should add the fixtures that the steps need to an empty seed', () => {
  for (const parameter of ['', '{}'])
    expect(grow(`import { expect, test } from 'hands'\ntest('seed', async (${parameter}) => {})`, 2)).toContain(
      `test('it\\'s new', async ({ app, desktop }) => {\n  ${stepsWith('  ')}\n})`,
    );
});

test('should refuse a seed whose body is elsewhere', () => {
  expect(() => grow("test('seed', setUp);", 1)).toThrow("A seed has to be written as test('title'");
});
