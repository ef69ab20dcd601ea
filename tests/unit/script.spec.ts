import assert from 'node:assert/strict';
import { runInNewContext } from 'node:vm';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { Script } from '../../src/codegen/script.js';
import { printBody, printSpec } from '../../src/codegen/spec.js';
import {
  APP_VARIABLE,
  actionStatement,
  ariaSnapshotStatement,
  assertionStatement,
  commentStatement,
  launchStatement,
} from '../../src/codegen/statements.js';
import { appVariable } from '../../src/model/code.js';
import { parseQuery } from '../../src/selectors/parse.js';
import { queryCode } from '../../src/selectors/print.js';
import { step } from '../../src/selectors/query.js';
import { awkwardText, forAll } from './support/arbitraries.js';

const HOME = '/tmp/old-home';
const locator = (source) => queryCode(parseQuery(source), APP_VARIABLE);
const fill = (label, text) => actionStatement(queryCode([step('getByLabel', label)], APP_VARIABLE), 'fill', text);

const launchOf = (command, variable = 'app') => ({
  kind: 'support',
  statements: [launchStatement(appVariable(variable), command, {})],
  declares: { variable, command },
});

function render(statements, { title = 'works', secrets, options = {}, duration } = {}) {
  const steps = [launchOf('notes'), { kind: 'action', statements, duration }];
  const body = printBody(steps, { home: HOME, root: '/tmp/hands-Ab12Cd', secrets });
  return { source: printSpec(body, title, options), variables: [...body.variables.keys()] };
}

/** Runs a spec in another home folder, and gives its title and the arguments of its calls. */
async function run({ source }, env = {}) {
  const seen = [];
  const note = (...values) => seen.push(...values) && app;
  const app = { getByLabel: note, fill: note };
  const desktop = { home: '/new-home', env: { TMPDIR: '/new-tmp' }, launch: () => app };
  const test = (title, body) => note(title) && body({ desktop });
  test.beforeAll = (hook) => hook();
  await runInNewContext(source.replace(/^import .*/, ''), {
    test,
    expect: () => ({ toMatchAriaSnapshot: note }),
    process: { env },
  });
  return seen;
}

test('should write a whole spec, with only the imports that it needs', () => {
  const statements = [fill('Name', 'Ada'), assertionStatement(locator("getByText('Hi')"), 'toBeVisible', {})];
  expect(render(statements, { options: { locale: 'de_DE' } })).toEqual({
    variables: [],
    source: `import { expect, test } from 'hands';

test.use({ locale: 'de_DE' });

test('works', async ({ desktop }) => {
  const app = await desktop.launch('notes');
  await app.getByLabel('Name').fill('Ada');
  await expect(app.getByText('Hi')).toBeVisible();
});
`,
  });
  expect(render([]).source.split('\n')[0]).toBe("import { test } from 'hands';");
});

test('should start each nested locator from the app, and leave a text that looks like one alone', () => {
  const nested = locator(`getByRole('row').filter({ has: getByText("(getByText('a'))").or(getByLabel('b')) })`);
  expect(`${nested}`).toBe(
    "app.getByRole('row').filter({ has: app.getByText('(getByText(\\'a\\'))').or(app.getByLabel('b')) })",
  );
});

test('should follow the home folder into the next run', async () => {
  const spec = render([fill(HOME, `open ${HOME}/a and ${HOME}/b`)]);
  expect(spec.source).toContain('app.getByLabel(desktop.home)');
  expect(await run(spec)).toEqual(['works', '/new-home', 'open /new-home/a and /new-home/b']);
});

test('should read the passwords that it uses from the environment', async () => {
  const spec = render([fill('Pass', 'Wq7zebra'), fill('Link', 'ann:Wq7zebra-2@host')], {
    secrets: ['unused', 'Wq7zebra', 'Wq7zebra-2'],
  });
  expect([spec.variables, spec.source.includes('zebra')]).toEqual([['PASSWORD', 'PASSWORD_2'], false]);
  expect(await run(spec, { PASSWORD: 'one', PASSWORD_2: 'two' })).toEqual([
    'works',
    'Pass',
    'one',
    'Link',
    'ann:two@host',
  ]);
  await expect(run(spec, { PASSWORD: 'one' })).rejects.toThrow('Set PASSWORD_2 in the environment.');
});

test('should replace a short password only as a whole line or cell', async () => {
  const spec = render([fill('cab', 'ab\tab c\nab')], { secrets: ['ab'] });
  expect(await run(spec, { PASSWORD: 'X' })).toEqual(['works', 'cab', 'X\tab c\nX']);
});

test('should not touch code that is spelled like a password', async () => {
  const spec = render([fill('Pass', 'fill')], { secrets: ['fill'] });
  expect(await run(spec, { PASSWORD: 'X' })).toEqual(['works', 'Pass', 'X']);
});

test('should keep any text as text, in a title, a comment, a string or a template', () => {
  const attacks = ["'); test('", `\${test()}`, `\\\${test()}`, '`+test()+`', '\ntest()', '\u2028test()', '\\', '$'];
  const hostile = fc
    .array(fc.oneof(awkwardText, fc.constantFrom(...attacks)), { maxLength: 3 })
    .map((all) => all.join(''));
  const staysText = async (a, b) => {
    const spec = render([commentStatement(a), fill(a, `${a}${HOME}${b}Wq7zebra${a}`)], {
      title: b,
      secrets: ['Wq7zebra'],
    });
    assert.deepEqual(await run(spec, { PASSWORD: 'X' }), [b, a, `${a}/new-home${b}X${a}`]);
  };
  return forAll([hostile, hostile], staysText, 100);
});

test('should follow the other temporary folders, also in an aria snapshot, which stays text', async () => {
  const snapshot = `- text: ${HOME}/a \`\${b}\` \\n\n- text: /tmp/hands-Ab12Cd/tmp/c`;
  const spec = render([ariaSnapshotStatement(APP_VARIABLE, snapshot)]);
  expect(spec.source).toContain(`\n    - text: \${desktop.env.TMPDIR}/c\n  \`);`);
  expect((await run(spec))[1]).toBe(
    `\n    - /match: exact\n    - text: /new-home/a \`\${b}\` \\n\n    - text: /new-tmp/c\n  `,
  );
  expect(render([fill('Folder', 'hands-Ab12Cd')]).source).toMatch(
    /^import { basename, dirname } from 'node:path';.*fill\(basename\(dirname\(desktop.env.XDG_RUNTIME_DIR\)\)\)/s,
  );
});

test('should give a test that took long three times that', () => {
  const timeouts = [9000, 11_000, 45_000].map(
    (duration) => /setTimeout\((\d+)/.exec(render([], { duration }).source)?.[1],
  );
  expect(timeouts).toEqual([undefined, '60000', '150000']);
});

test('should name several apps after their commands', () => {
  const commands = ['/usr/bin/gnome-calculator', 'org.kde.kate.desktop', 'gnome-calculator', '7'];
  const { lines } = printBody(
    commands.map((command, index) => launchOf(command, `app${index}`)),
    { home: HOME },
  );
  expect(lines.map(([line]) => line.split(' ')[1])).toEqual([
    'gnomeCalculatorApp',
    'orgKdeKateApp',
    'gnomeCalculatorApp2',
    'otherApp',
  ]);
});

test('should drop steps only if no other needs their app, and put a proposal right after its step', () => {
  const script = new Script();
  const proposal = assertionStatement(locator("getByText('Hi')"), 'toBeVisible');
  script.add(launchOf('notes'));
  const first = script.add({ kind: 'action', statements: [fill('A', 'a')], proposal });
  const second = script.add({ kind: 'action', statements: [fill('B', 'b')] });
  expect(() => script.drop([3, 1])).toThrow('Step 2 uses the app of step 1.');
  expect(() => script.drop([3, 9])).toThrow('There is no step 9.');
  script.accept(first);
  expect(() => script.accept(first)).toThrow('Step 2 proposes no assertion.');
  expect(script.steps.map(({ number }) => number)).toEqual([1, 2, 4, 3]);
  expect([first, second].map((each) => script.isAssertedAfter(each))).toEqual([true, false]);
  script.drop([1, 2, 3, 4]);
  expect(script.steps).toEqual([]);
});
