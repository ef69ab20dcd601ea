import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { CHROMIUM_OFFLINE } from '../support/browsers.js';
import { fixtureApp } from '../support/fixture-app.js';
import { expect, test } from '../support/mcp.js';
import { processesOf } from '../support/processes.js';
import { ROOT } from '../support/project.js';

const SECRET = 'open-sesame-77';

const PAGE = `<p>Connected</p><p>Saved</p><ul><li>Ann</li><li>Bob</li></ul>
<input placeholder="Search"><input placeholder="Search">
<button id="flip" onclick="const list = document.querySelector('ul'); list.append(list.firstChild)">Flip</button>
<button onclick="setTimeout(() => this.after('Ready'), 3000)">Later</button>
<label>Password <input type="password" oninput="echo.textContent = '${'x'.repeat(50)}' + value"></label><p id="echo"></p>`;

test('should check what it is asked to, and export no weaker check', async ({ mcp }) => {
  test.slow();

  await mcp.ok('launch_app', {
    command: 'chromium',
    args: [...CHROMIUM_OFFLINE, `--app=data:text/html,${encodeURIComponent(PAGE)}`],
  });
  await mcp.ok('wait_for', { target: { name: 'Connected' } });
  await mcp.ok('assert', { target: { name: 'Saved' } });
  await mcp.ok('assert', { target: { role: 'listitem', nth: 1 }, text: 'Bob' });
  await mcp.ok('assert', { target: { name: 'Search' }, count: 2 });
  for (const [check, cause] of [
    [{ target: { name: 'Search' }, count: 0 }, /^assertion_failed: Expected 0, .* it is: 2/],
    [{ target: { name: 'Search' }, state: 'hidden' }, /^assertion_failed: .* resolved to 2 elements/],
    [{ target: { id: 'flip', name: 'Flop' } }, /^not_found: .*"name":"Flop"/],
    [{ target: { id: 'flip', role: 'link' } }, /^not_found: .*"role":"link"/],
  ])
    expect(await mcp.refused('assert', { ...check, timeout: 100 })).toMatch(cause);
  expect(await mcp.refused('wait_for', { since: 1, target: { name: 'Never' } })).toContain('takes no "target"');
  expect(await mcp.ok('click', { target: { id: 'flip', name: 'Flip' } })).toMatch(/new order: "Bob"|New: .*"Ann"/);
  await mcp.ok('click', { target: { name: 'Later' } });
  await mcp.ok('wait_for', { target: { name: 'Ready' } });
  expect(await mcp.ok('set_value', { target: { name: 'Password' }, value: SECRET })).not.toContain('open-');
  expect(await mcp.refused('press_key', { key: 's' })).toContain('Use type_text');

  const spec = await mcp.ok('export_test', { path: 'a.spec.ts', replay: false });
  expect(spec.match(/(?<=await expect\(app\.).*/g)).toEqual([
    expect.stringMatching(/^getByText\('Connected', { exact: true }\)\)\.toBeVisible/),
    "getByText('Saved', { exact: true })).toBeVisible();",
    "getByRole('listitem').nth(1)).toHaveText('Bob');",
    "getByRole('textbox', { name: 'Search', exact: true })).toHaveCount(2);",
    expect.stringMatching(/^getByText\('Ready', { exact: true }\)\)\.toBeVisible/),
  ]);
});

test('should take a title to be that of the top window, and keep a spec that was edited', async ({ mcp, project }) => {
  await mcp.ok('launch_app', fixtureApp('gtk3'));
  await mcp.ok('click', { target: { name: 'Open dialog' } });
  expect(await mcp.refused('assert', { title: 'Fixture', timeout: 100 })).toContain('Question');
  await mcp.ok('assert', { title: 'Question' });
  expect(await mcp.refused('press_key', { key: 'Shft', phase: 'down' })).toContain('Unknown key: "Shft"');
  expect(await mcp.ok('export_test', { path: 'a.spec.ts' })).toContain(
    "await expect(app.window({ title: 'Question' })).toHaveTitle('Question');",
  );
  project.write({ 'a.spec.ts': '// edited' });
  expect(await mcp.refused('export_test', { path: 'a.spec.ts' })).toContain('exists');
  expect(await mcp.ok('launch_app', { ...fixtureApp('gtk3'), env: { OTHER: '1' } })).toMatch(/^Launched app2/);
});

test('should set a cell to the letter, and tell only of that', async ({ mcp }) => {
  test.slow();
  const [, home] = /folder is (\S+)/.exec(await mcp.ok('launch_app', { command: 'galculator' }));
  await mcp.ok('close_app');
  cpSync(join(ROOT, 'examples/libreoffice-home'), home, { recursive: true });
  await mcp.ok('launch_app', { command: 'localc' });
  await mcp.ok('paste_text', { target: { cell: [0, 0] }, text: 'Tea\t19' });
  const receipt = await mcp.ok('set_value', { target: { cell: [1, 0] }, value: 'Te' });
  expect(receipt).toContain('at [1,0] "Te"');
  expect(receipt).not.toContain('Tea');
  await mcp.ok('set_value', { target: { cell: [0, 1] }, value: '' });
  expect(await mcp.refused('assert', { target: { cell: [0, 1] }, text: '19', timeout: 100 })).toContain('it is: ""');
});

test('should not close a crashed app in silence', async ({ mcp, project }) => {
  await mcp.ok('launch_app', { command: 'galculator' });
  const isApp = ({ argv }) => argv[0] === 'galculator';
  process.kill(processesOf(project.temporary).find(isApp).pid, 'SIGABRT');
  await expect.poll(() => processesOf(project.temporary).some(isApp)).toBe(false);
  expect(await mcp.refused('close_app')).toMatch(/^app_crashed.*SIGABRT/);
});
