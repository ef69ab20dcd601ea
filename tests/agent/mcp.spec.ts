import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { fixtureApp, loggedEvents, pythonApp } from '../support/fixture-app.js';
import { expect, refOf, test } from '../support/mcp.js';
import { REPLAYS, ROOT } from '../support/project.js';
import { openServed, snapshotOf } from '../support/traces.js';

/** It would be code in a template, or end a literal. */
const NOTE = `It's \`\${tea}\` time`;

const homeIn = (text) => /folder is (\S+)/.exec(text)[1];
const button = (name) => ({ target: { role: 'button', name } });
const page = (toolkit, name) => ({
  command: '/usr/bin/python3',
  args: ['-B', '-m', `pages.${toolkit}`, name],
  cwd: join(ROOT, 'tests/apps'),
});

test('should explore mousepad, export a spec that passes, and leave a trace that opens', async ({
  mcp,
  project,
  page: browser,
}) => {
  test.slow();
  const home = homeIn(await mcp.ok('launch_app', { entry: 'Mousepad' }));
  expect(await mcp.ok('type_text', { text: NOTE })).toMatch(/Title: "\*Untitled.*\ntextbox e\d+ = "It's/);
  expect(await mcp.refused('click', { ...button('Save'), timeout: 1 })).toMatch(/^not_found/);
  expect(await mcp.ok('get_app_state', { find: 'save as' })).toContain('menu path ["File","Save As..."]');
  const dialog = await mcp.ok('activate_menu_item', { path: ['File', 'Save As...'] });
  expect(dialog).toMatch(/^Opened; go on in it:\ndialog e\d+ "Save As"/);
  expect(await mcp.ok('get_app_state')).toMatch(/^State \d+ of app:\ndialog e\d+ "Save As"/);
  await mcp.ok('set_value', { ref: refOf(dialog, 'Name'), value: `${home}/note.txt` });
  await mcp.ok('press_key', { key: 'Enter' });
  await mcp.ok('wait_for', { window: 'Save As', state: 'hidden' });
  await mcp.ok('assert', { window: 'note.txt - Mousepad' });
  await mcp.ok('assert', { target: { role: 'textbox' }, contains: NOTE.slice(6, 12) });
  expect(await mcp.refused('assert', { target: { role: 'textbox' }, text: 'coffee', timeout: 50 })).toMatch(
    /^assertion_failed/,
  );
  expect(readFileSync(`${home}/note.txt`, 'utf8')).toBe(NOTE);

  await mcp.ok('export_test', { path: 'tests/note.spec.ts', title: 'saves a note' });
  expect(project.read('tests/note.spec.ts')).toBe(`import { expect, test } from 'hands';

test('saves a note', async ({ desktop }) => {
  const app = await desktop.launch('mousepad');
  await app.getByRole('textbox').pressSequentially('It\\'s \`\${tea}\` time');
  await app.menu('File', 'Save As...').click();
  await app.getByRole('textbox', { name: 'Name' }).fill(\`\${desktop.home}/note.txt\`);
  await app.getByRole('dialog').press('Enter');
  await expect(app.window({ title: 'Save As' })).toBeHidden();
  await expect(app.window({ title: 'note.txt - Mousepad' })).toBeVisible();
  await expect(app.getByRole('textbox')).toContainText('\${tea}');
});
`);
  await mcp.client.close();
  expect((await project.hands(['test', `--repeat-each=${REPLAYS}`, '--workers=1'])).output).toContain(
    `${REPLAYS} passed`,
  );

  const [trace] = readdirSync(join(project.folder, 'reports/agent'));
  await openServed(browser, project, ['show-trace', `reports/agent/${trace}`]);
  await browser.getByRole('treeitem', { name: /^Fill/ }).click();
  await expect(snapshotOf(browser).getByRole('dialog', { name: 'Save As' })).toBeAttached();
});

test('should describe its tools, and say how to correct bad arguments', async ({ mcp, project }) => {
  const { tools } = await mcp.client.listTools();
  expect(tools.find(({ name }) => name === 'click')).toMatchObject({
    inputSchema: { type: 'object', properties: { target: { properties: { role: { type: 'string' } } } } },
  });
  expect(tools.filter(({ annotations }) => annotations?.readOnlyHint).map(({ name }) => name)).toEqual([
    ...['list_apps', 'list_windows', 'get_app_output', 'get_app_state', 'read', 'screenshot', 'assert', 'wait_for'],
    ...['list_steps', 'list_tests', 'get_test_state'],
  ]);
  expect(mcp.client.getInstructions()).toContain('Never sleep');
  for (const [name, input, advice] of [
    ['clik', {}, 'Did you mean click?'],
    ['click', { target: 'Save' }, 'For example: {"target":{"role":"button","name":"Save"}}'],
    ['click', { name: 'Save' }, 'It takes: app, target, ref'],
    ['click', { x: 3 }, 'both "x" and "y"'],
    ['click', button('Save'), 'Use launch_app'],
    ['launch_app', { command: 'galculator -x' }, 'Arguments go in "args"'],
    ['launch_app', { entry: 'Nothing' }, 'Use list_apps'],
    [
      'batch',
      { actions: [{ tool: 'launch_app', command: 'galculator' }, { tool: 'press_key' }] },
      'Nothing was done, as action 2 is wrong',
    ],
  ])
    expect(await mcp.refused(name, input)).toContain(advice);
  expect(await mcp.ok('list_apps', { find: 'galc' })).toBe('Running: none\nInstalled: galculator "Galculator"');
  await mcp.ok('launch_app', { command: 'galculator' });
  expect(await mcp.refused('click', { target: { role: 'buton' } })).toContain('The roles are:');
  expect(await mcp.ok('launch_app', { entry: 'galculator.desktop' })).toMatch(/^Reused app\./);
  expect(await mcp.ok('launch_app', { command: 'galculator', new: true })).toMatch(/^Launched app2\./);
  expect(await mcp.refused('get_app_state')).toContain('These run: app (galculator), app2 (galculator)');
  expect(await mcp.ok('list_windows')).toMatch(
    /^app window "galculator" \d+x\d+ at \d+,\d+\napp2 .*\[active\] at \d+,\d+$/,
  );
  await mcp.ok('close_app', { app: 'app' });
  project.write({ 'mine.spec.ts': 'mine' });
  expect(await mcp.refused('export_test', { path: 'mine.spec.ts' })).toContain('exists');
  await mcp.ok('save_trace', { path: 'a/b.zip' });
  await mcp.client.close();
  await expect.poll(() => project.leftovers()).toEqual([]);
});

for (const toolkit of ['gtk3', 'qt6']) {
  test(`${toolkit}: should act only on what is meant, tell what changed, and export it`, async ({ mcp, project }) => {
    const state = await mcp.ok('launch_app', fixtureApp(toolkit));
    const events = () => loggedEvents(homeIn(state)).filter((line) => !line.startsWith('enter'));
    const rename = refOf(state, 'Rename');
    expect(await mcp.ok('click', { ref: rename })).toMatch(/button e\d+ "Renamed"/);
    expect(await mcp.refused('click', { ref: rename })).toMatch(/^stale/);
    await mcp.ok('click', button('Add twin'));
    expect(await mcp.refused('click', button('Press me'))).toMatch(
      /^ambiguous.*\n.*> button e\d+ "Press me"\n.*"Press me"$/,
    );
    expect(await mcp.refused('click', { ...button('Pres me'), timeout: 1 })).toMatch(/^not_found.*\n.*"Press me"/);
    expect(events()).toEqual(['click Rename', 'click Add twin']);
    expect(await mcp.ok('hover', button('Later'))).toBe('Done. Nothing visibly changed.');

    const actions = [
      { tool: 'click', ...button('Later') },
      { tool: 'click', ...button('Arrived') },
      { tool: 'set_value', target: { name: 'Subscribe' }, value: true },
      { tool: 'set_value', target: { name: 'Colour' }, value: 'Blue' },
      { tool: 'set_value', target: { name: 'Password' }, value: 'sesame-77' },
      { tool: 'paste_text', target: { name: 'Name' }, text: 'oat milk '.repeat(50) },
      { tool: 'select_text', text: 'milk' },
      { tool: 'type_text', text: 'cake' },
      { tool: 'assert', target: { name: 'Name' }, contains: 'oat cake oat milk' },
      { tool: 'click', ...button('Row 40') },
      { tool: 'click', ...button('Disabled'), timeout: 100 },
      { tool: 'click', ...button('Crash') },
    ];
    const receipts = await mcp.refused('batch', { actions });
    expect(receipts).toMatch(
      /"Subscribe" \[checked[\s\S]*= "Blue"[\s\S]*\(450 characters\)[\s\S]*11\. click failed, and the 1 after it did not run[\s\S]*not enabled/,
    );
    expect(events().at(-1)).toBe('click Row 40');
    expect(await mcp.ok('click', button('Open dialog'))).toMatch(
      /Warning: this action would not be expected[\s\S]*dialog e\d+ "Question"/,
    );
    expect(await mcp.ok('click', button('OK'))).toMatch(/^Closed: dialog "Question"\nGo on in: window e\d+ "Fixture"/);

    const exported = await mcp.ok('export_test', { path: 'a.spec.ts', replay: false });
    expect(exported).toContain('.fill(PASSWORD)');
    expect(project.read('a.spec.ts')).not.toMatch(/sesame|Disabled|\be\d+\b/);
    expect((await project.hands(['test'], { PASSWORD: 'other' })).output).toContain('1 passed');
    expect(await mcp.refused('click', button('Crash'))).toMatch(/^app_crashed.*SIGSEGV/);
  });
}

test('should take coordinates only from a screenshot that still holds', async ({ connect }) => {
  const mcp = await connect('--screen', '900x700');
  const state = await mcp.ok('launch_app', pythonApp('treeless.py', 'form'));
  expect(state).toMatch(/from OCR\)\n text "File", "Total: 18 items"/);
  await mcp.ok('click', { target: { name: 'Later' } });
  expect(await mcp.ok('wait_for', { since: 1 })).toContain('New: text "Total: 19 items"');
  expect(await mcp.refused('click', { x: 20, y: 10 })).toContain('none has been taken');
  const { width } = PNG.sync.read(await mcp.image('screenshot'));
  expect(await mcp.refused('click', { x: width, y: 10 })).toContain('outside the last screenshot');
  expect(await mcp.ok('click', { x: 20, y: 10 })).toContain('"Print"');
  expect(await mcp.ok('get_cursor_position')).toBe('x 20, y 10');
  expect(await mcp.refused('click', { x: 20, y: 10 })).toMatch(/^stale/);

  await mcp.ok('press_key', { key: 'Escape' });
  await mcp.ok('launch_app', { command: 'galculator' });
  const [plain, marked] = [
    await mcp.image('screenshot', { app: 'app2' }),
    await mcp.image('get_app_state', { app: 'app2', marks: true }),
  ];
  expect(marked.equals(plain)).toBe(false);
  expect(await mcp.ok('click', { x: 35, y: 200 })).toMatch(/^textbox e\d+ = "7"\nStep/);
  expect(await mcp.ok('export_test', { path: 'a.spec.ts', replay: false })).toContain(
    "galculatorApp.getByRole('button', { name: '7', exact: true }).click()",
  );
});

test('should cut a large tree, and still find in all of it', async ({ mcp }) => {
  const state = await mcp.ok('launch_app', pythonApp('large.py', 'rows', '1000'));
  expect(state.length).toBeLessThan(5000);
  expect(state).toMatch(/"Line 1"[\s\S]*\n +\d{3} more/);
  expect(await mcp.ok('get_app_state', { find: 'Line 999' })).toMatch(
    /1 found\nwindow ".*" > table > cell e\d+ "Line 999"$/,
  );
  expect(await mcp.ok('get_app_state', { full: true })).toContain('"Line 998"');
});

test('should scroll, drag, expand, and paste files and an image', async ({ mcp, project }) => {
  const home = homeIn(await mcp.ok('launch_app', page('gtk3', 'drag')));
  await mcp.ok('drag', { from: { target: { name: 'Parcel' } }, to: { target: { name: 'Basket' } } });
  await expect.poll(() => loggedEvents(home).join()).toContain('drop');
  await mcp.ok('close_app');
  await mcp.ok('launch_app', page('gtk3', 'tree'));
  expect(await mcp.ok('perform_secondary_action', { target: { name: 'Animals' }, action: 'expand' })).toContain(
    '"Cats"',
  );
  await mcp.ok('close_app');
  const { args } = pythonApp('receiver.py');
  await mcp.ok('launch_app', { command: '/usr/bin/python3', args });
  project.write({ 'a #1.png': await mcp.image('screenshot') });
  await mcp.ok('scroll', { direction: 'down', notches: 1 });
  for (const input of [{ files: ['a #1.png'] }, { image: 'a #1.png' }]) await mcp.ok('paste_text', input);
  await expect
    .poll(() => loggedEvents(home).slice(-3))
    .toEqual(['scroll smooth', `files ${project.folder}/a #1.png`, 'image 200']);
});

test('should use a global menu, and never repeat what it cannot know the outcome of', async ({ connect }) => {
  const mcp = await connect('--global-menu');
  const state = await mcp.ok('launch_app', fixtureApp('qt6'));
  expect(await mcp.ok('click', { ref: refOf(state, 'File') })).toMatch(/Opened:\nmenu[\s\S]*"Recent"/);
  await mcp.ok('activate_menu_item', { path: ['File', 'Recent', 'Second'] });
  expect(await mcp.refused('click', { ...button('Hang'), timeout: 500 })).toMatch(/^unknown_outcome.*Do not repeat it/);
  expect(loggedEvents(homeIn(state)).filter((line) => !line.startsWith('enter'))).toEqual([
    'menu Second',
    'click Hang',
  ]);
  expect(await mcp.ok('export_test', { path: 'a.spec.ts', replay: false })).toMatch(
    /test.use\({ globalMenu: true }\);.*\/\/ What came of this step was not known.*'Hang' }\).click\(\);/s,
  );
});
