import { pythonApp } from '../support/fixture-app.js';
import { expect, test } from '../support/mcp.js';
import { spec } from '../support/project.js';

const APP = pythonApp(
  'sketch.py',
  'gtk3',
  "said = label('Ready'); name = field('Name'); button('Cancel'); button('Store', lambda: said.set_text('Stored ' + name.get_text()))",
);

/** Its button has been renamed since. */
const OUTDATED = spec(
  APP,
  `test('saves', async ({ app }) => {
  test.setTimeout(5000);
  await app.getByLabel('Name').fill('Ada');
  await app.getByRole('button', { name: 'Save' }).click();
  await expect(app.getByText('Stored Ada')).toBeVisible();
});
test('starts', async ({ app }) => expect(app.getByText('Ready')).toBeVisible());`,
);

test.beforeEach(() => test.slow());

test('should repair a spec whose button was renamed, through the tools alone', async ({ mcp, project }) => {
  project.write({ 'a (1).spec.ts': `\ufeff${OUTDATED.replaceAll('\n', '\r\n')}` });
  expect(await mcp.ok('list_tests')).toBe('a (1).spec.ts:3 saves\na (1).spec.ts:9 starts');
  expect(await mcp.refused('debug_test', { file: 'a (1).spec.ts' })).toMatch(/^ambiguous: Say which test/);
  expect(await mcp.refused('run_tests', { file: 'b.spec.ts' })).toMatch(/^not_found/);
  const paused = await mcp.ok('debug_test', { file: 'a (1).spec.ts:3' });
  expect(paused).toMatch(/^The test "saves" has failed.*waiting for getByRole.*> 6 \| {3}await app.getByRole/s);
  expect(paused).toMatch(/most like it:\n {2}getByRole\('button', { name: 'Store' }\)\n.*"Name" = "Ada"/s);
  const target = { locator: "getByRole('button', { name: 'Store' })" };
  expect(await mcp.ok('get_app_state', { target })).toContain('1 found');
  expect(await mcp.ok('click', { target })).toContain('text "Stored Ada"');
  expect(await mcp.refused('export_test', { path: 'b.spec.ts' })).toContain('Use list_steps and edit_test');
  expect(await mcp.ok('resume_test')).toMatch(/^The test is over: 1 failed/);

  const edit = { path: 'a (1).spec.ts', old: "name: 'Save' }).click();\n", new: "name: 'Store' }).click();\n" };
  expect(await mcp.refused('edit_test', { ...edit, old: 'await' })).toMatch(/^ambiguous: The text occurs 3 times/);
  expect(await mcp.refused('edit_test', { ...edit, path: 'node_modules/hands/bin/hands.js' })).toContain(
    'no file of the project',
  );
  expect(await mcp.ok('edit_test', edit)).toContain('Changed line 6');
  expect(project.read('a (1).spec.ts')).toBe(`\ufeff${OUTDATED.replace("'Save'", "'Store'").replaceAll('\n', '\r\n')}`);
  expect(await mcp.ok('run_tests', { grep: 'saves' })).toBe('1 passed.');
});

test('should make a paused test a named session, in which its time stands still', async ({ project, sessionEnv }) => {
  const body = `test('greets', async ({ desktop }) => {
  const form = await desktop.launch(${JSON.stringify(APP)});
  await desktop.pause();
  await form.getByRole('button', { name: 'Store' }).click();
  await expect(form.getByText('Stored Ada')).toBeVisible();
});`;
  project.write({ 'a.spec.ts': spec(APP, body) });
  const run = project.startHands(['test', '--debug=cli'], { ...sessionEnv, CI: '1' });
  await expect.poll(run.output, { timeout: 30_000 }).toMatch(/> 5 \| {3}await desktop.pause.*It is the session \S+\./s);
  const [, name] = /It is the session (\S+)\./.exec(run.output());
  const session = async (verb, ...words) => (await project.hands(['session', verb, name, ...words], sessionEnv)).output;
  expect(await session('set_value', '--name', 'Name', '--value', 'Ada')).toContain("expect(form.getByRole('textbox'");
  expect(await session('click', '--name', 'None', '--timeout', '1')).toMatch(/^not_found/);
  expect(await session('step')).toMatch(/^The test "greets" is paused before: Click .*'Store'/);
  expect(await session('status')).toMatch(/: paused; form .*\n> 6 \|/s);
  expect(await session('step')).toMatch(/paused before: Expect "toBeVisible".*text "Stored Ada"/s);
  expect(await session('resume')).toBe('The test "greets" has come to its end with no error.\n');
  expect(await run.finished).toMatchObject({
    code: 0,
    output: expect.stringContaining('Tests in which an agent acted'),
  });
  expect(await session('status')).toMatch(/^no_session/);
});

test('should not call a test passed that has only been skipped, or that the agent has helped', async ({
  mcp,
  project,
}) => {
  project.write({ 'a.spec.ts': spec(APP, "test.skip('later', () => {});"), 'b.spec.ts': OUTDATED });
  expect(await mcp.refused('run_tests', { file: 'a.spec.ts' })).toBe('failed: 1 skipped.');
  await mcp.ok('debug_test', { file: 'b.spec.ts:9', pause_at: 'end' });
  await mcp.ok('run_command', { command: 'true' });
  expect(await mcp.ok('resume_test')).toContain('1 passed. You have acted in it, so that proves nothing.');
});

test('should start from the fixtures of a seed, and export a spec that has them', async ({ mcp, project }) => {
  project.write({
    'seed.spec.ts': spec(
      APP,
      "test.beforeEach(({ app }) => app.getByLabel('Name').fill('Ada'));\ntest('seed', async () => {});\n",
    ),
  });
  expect(await mcp.ok('debug_test', { file: 'seed.spec.ts', pause_at: 'end' })).toMatch(
    /is paused there.*"Name" = "Ada"/s,
  );
  await mcp.ok('click', { target: { name: 'Store' } });
  await mcp.ok('assert', { step: 1 });
  expect(await mcp.ok('export_test', { path: 'a.spec.ts', title: 'stores' })).toMatch(
    /It passed a replay.*It fails without step 1/s,
  );
  expect(project.read('a.spec.ts').split('\n').slice(2)).toEqual([
    "test.beforeEach(({ app }) => app.getByLabel('Name').fill('Ada'));",
    "test('stores', async ({ app }) => {",
    "  await app.getByRole('button', { name: 'Store' }).click();",
    "  await expect(app.getByText('Stored Ada', { exact: true })).toBeVisible();",
    '});',
    '',
  ]);
  await mcp.client.close();
  await expect.poll(() => project.leftovers(), { timeout: 20_000 }).toEqual(['hands-sessions']);
});

test('should fail a test that is stopped where it has paused, and end one whose agent was killed', async ({
  connect,
  project,
}) => {
  project.write({ 'a.spec.ts': OUTDATED });
  const mcp = await connect();
  const request = { grep: 'starts', pause_at: 9 };
  expect(await mcp.ok('debug_test', request)).toContain('paused before: Expect "toBeVisible"');
  expect(await mcp.ok('resume_test', { stop: true })).toMatch(
    /^The test is over: 1 failed.*session of the test was stopped/s,
  );
  expect(await mcp.refused('step_test')).toContain('No test is being debugged');
  await mcp.ok('debug_test', request);
  process.kill(mcp.client.transport.pid, 'SIGKILL');
  await expect.poll(() => project.leftovers(), { timeout: 20_000 }).toEqual(['hands-sessions']);
});

test('should write a skill and three agents, and add its server to those that there are', async ({ project }) => {
  project.write({ '.mcp.json': '{"mcpServers":' });
  expect(await project.hands(['init', '--agents'])).toMatchObject({
    code: 1,
    output: expect.stringContaining('.mcp.json cannot be read'),
  });
  project.write({
    '.mcp.json': '\ufeff{"mcpServers":{"other":{"command":"x"}}}\r\n',
    '.claude/agents/hands-healer.md': 'mine',
  });
  expect((await project.hands(['init', '--agents'])).code).toBe(0);
  expect(Object.keys(JSON.parse(project.read('.mcp.json')).mcpServers)).toEqual(['other', 'hands']);
  expect(project.read('.claude/agents/hands-healer.md')).toBe('mine');
  const { TOOLS } = await import('../../dist/agent/tools/index.js');
  const known = TOOLS.flatMap(({ name, input }) => [name, ...Object.keys(input.shape)]);
  for (const path of ['skills/hands/SKILL.md', 'agents/hands-planner.md', 'agents/hands-generator.md']) {
    const text = project.read(`.claude/${path}`);
    expect(text).toMatch(/^---\nname: hands[\w-]*\ndescription: .+\n---\n/);
    expect(known).toEqual(expect.arrayContaining(text.match(/(?<=`)[a-z]+_[a-z_]+(?=`)/g)));
  }
});
