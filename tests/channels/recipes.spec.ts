import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mergeTests } from '@playwright/test';
import { PNG } from 'pngjs';
import { serveHost } from '../../dist/host/index.js';
import { makePlan } from '../../dist/recipes/plan.js';
import { parseRecipe } from '../../dist/recipes/recipe.js';
import { resolveSentence } from '../../dist/recipes/resolve.js';
import { readSchemas } from '../../dist/recipes/schemas.js';
import { hostApp, pythonApp } from '../support/fixture-app.js';
import { test as hostTest, notesApp } from '../support/hosts.js';
import { expect, test as mcpTest } from '../support/mcp.js';
import { ROOT } from '../support/project.js';

const TODO_SCHEMA = join(ROOT, 'examples/canvas/todo.schema.json');
const SCHEMA = JSON.stringify({
  schemas: [
    {
      name: 'notes.add',
      kind: 'invoke',
      effects: ['write'],
      args: { title: { type: 'string', required: true }, rank: { type: 'integer' } },
    },
  ],
});

const test = mergeTests(hostTest, mcpTest).extend({
  recipe: ({ project }, use) =>
    use(async (args, env) => {
      const { code, output } = await project.hands(['recipe', ...args], env);
      return { code, ...JSON.parse(output) };
    }),
});

const variablesOf = ({ address, token }) => ({ GPUI_AGENT_ADDR: address, GPUI_AGENT_TOKEN: token });
const json = (steps, more) => JSON.stringify({ name: 'a', steps, ...more });
const planOf = (text, values = {}, schemas = []) =>
  makePlan(parseRecipe(text, 'a'), new Map(Object.entries(values)), schemas);

test('should run a recipe on a host in the order of its needs, and stop at a failure', async ({
  project,
  recipe,
  serve,
}) => {
  const notes = notesApp();
  const env = { ...variablesOf(await serve(notes)), GPUI_AGENT_SCHEMA: 's.json' };
  const steps = [
    { id: 'save', op: 'click', target: 'save', needs: ['fill'] },
    { id: 'fill', op: 'set_value', target: 'title', value: '$$$title' },
    { id: 'more', op: 'invoke', name: 'notes.add', args: { title: '$title', rank: '$rank' }, needs: ['save'] },
    { id: 'a', op: 'assert', target: 'note-1', name: 'other', needs: ['more'] },
    { id: 'b', op: 'wait_until', timeout_ms: 100, target: 'note-2', name: '$title', needs: ['more'] },
    { id: 'never', op: 'click', target: 'save', needs: ['a'] },
  ];
  project.write({ 's.json': SCHEMA, 'a.json': json(steps, { params: ['title', { name: 'rank', required: false }] }) });
  const { code, ...receipt } = await recipe(
    ['run', 'a.json', '--set', 'title=5=$rank', '--set', 'rank=2', '--receipt-out', 'r/r.json'],
    env,
  );
  expect(notes.calls).toEqual(['set $5=$rank', 'click save', 'add {"title":"5=$rank","rank":2}']);
  expect({ code, ...receipt }).toMatchObject({
    ...{
      code: 1,
      v: 1,
      ok: false,
      recipe: 'a',
      session_reused: true,
      fingerprint: expect.stringMatching(/^fnv1a64:\w{16}$/),
    },
    steps: [
      { id: 'fill' },
      { id: 'save' },
      { result: { id: 'note-2' } },
      { ok: false, error_code: 'assert_failed' },
      { id: 'b', ok: true },
    ],
  });
  expect(JSON.parse(project.read('r/r.json'))).toEqual(receipt);
  expect((await recipe(['plan', 'a.json', '--set', 'title=x'], env)).steps[2].op.args).toEqual({ title: 'x' });
});

test('should run lines as people save them, and end the app only with --yes', async ({ project, recipe, serve }) => {
  const notes = notesApp();
  const env = variablesOf(await serve(notes));
  const path = 'my recipes/Ελλάδα 世界.wants';
  project.write({
    [path]:
      '\ufeff# Notes\r\n\r\nwait\r\nset-value title "Привет, \\"$who\\"" # greet\r\ntype title ab --key-delay-ms 1 --screenshot\r\nshutdown',
  });
  const run = ['run', path, '--set', 'who=שלום'];
  expect(await recipe(run, env)).toMatchObject({ code: 1, error_code: 'recipe_unconfirmed', step: 's4' });
  expect(await recipe([...run, '--yes'], { ...env, GPUI_AGENT_TOKEN: '' })).toMatchObject({
    error_code: 'unauthorized',
  });
  expect(notes.calls).toEqual([]);
  expect(await recipe([...run, '--yes', '--screenshot-dir', 'shots', '--screenshot-flagged'], env)).toMatchObject({
    ...{ code: 0, recipe: 'Ελλάδα 世界' },
    screenshots: [{ path: 'shots/003-s3.png', ok: false, error: expect.stringMatching(/^screenshot_unavailable/) }],
  });
  expect(notes.calls).toEqual(['set Привет, "שלום"', 'type a', 'type b']);
  expect(existsSync(join(project.folder, 'shots'))).toBe(false);
});

test('should use the extensions that a host offers, and find it by its name', async ({ project, recipe, rogue }) => {
  let [row, line] = [1, ''];
  const { embedded, requests } = await rogue(({ op }, socket, sound) => {
    if (op === 'scroll') row++;
    if (op === 'scroll') socket.prependListener('data', (data) => (line += data));
    sound.hello.features = ['scroll', 'expect_fingerprint'];
    sound.tree.nodes = [
      {
        id: 'list',
        role: 'scroll',
        name: '',
        children: [{ id: `row-${row}`, role: 'listitem', name: `Fee (${row})` }],
      },
    ];
  });
  project.write({
    'hosts/1.json': JSON.stringify({ addr: embedded.address, pid: process.pid, app: 'rogue' }),
    'a.wants': 'scroll_until list $row --dy 90\nclick $s1.node --fp 15141326125107061398\nhover list',
  });
  const receipt = await recipe(['run', 'a.wants', '--set', 'row=Fee (3)', '--connect', 'rogue', '--token', 't'], {
    GPUI_AGENT_RUNTIME_DIR: '.',
  });
  expect(receipt.steps).toMatchObject([
    { result: { node: 'row-3', steps: 2 } },
    { ok: true },
    { error_code: 'unsupported_op', delivery_status: 'not_delivered' },
  ]);
  expect(requests.at(-1)).toMatchObject({ op: 'click', target: 'row-3' });
  expect(line).toContain('"expect_fingerprint":15141326125107061398');
});

test('should announce a host, find it again as the last one, and follow its focus from box to box', async ({
  project,
  recipe,
}) => {
  const env = { GPUI_AGENT_RUNTIME_DIR: join(project.root, 'hosts'), GPUI_AGENT_TOKEN: 't' };
  const digits = ['', '', ''];
  const app = {
    name: 'code',
    headless: true,
    tree: () =>
      digits.map((value, at) => ({
        id: `box-${at}`,
        role: 'textbox',
        name: '',
        value,
        focused: at === digits.indexOf(''),
      })),
    type(id, text) {
      digits[id.at(-1)] += text;
    },
  };
  const host = await serveHost(app, { ...env, GPUI_AGENT: '1', GPUI_AGENT_ADDR: '127.0.0.1:0' });
  project.write({
    'a.json': json([{ id: 'keys', op: 'type', target: 'box-0', text: '123', key_delay_ms: 1 }]),
    'b.wants': 'assert box-2 value=3',
  });
  try {
    expect((await recipe(['run', 'b.wants', '--connect', 'last'], env)).error).toContain('No host has been chosen');
    expect((await recipe(['run', 'a.json', '--connect', 'code'], env)).code).toBe(0);
    expect(digits).toEqual(['1', '2', '3']);
    expect((await recipe(['run', 'b.wants', '--connect', 'last'], env)).code).toBe(0);
  } finally {
    host.close();
  }
  expect((await recipe(['run', 'b.wants', '--connect', 'last'], env)).error).toContain('No host is named "code"');
});

test('should say whether the order of the steps in the file matters', async ({ project, recipe }) => {
  const [a, b] = ['a', 'b'].map((id) => ({ id, op: 'click', target: id }));
  project.write({ 'chain.json': json([a, b]), 'graph.json': json([{ ...b, needs: ['a'] }, a]) });
  expect(await recipe(['plan', 'chain.json', '--order-check'])).toEqual({
    ...{ code: 0, order_dependent: true },
    ...{ forward_waves: [['a'], ['b']], reverse_waves: [['b'], ['a']] },
  });
  expect((await recipe(['plan', 'graph.json', '--order-check'])).order_dependent).toBe(false);
});

test('should refuse a bad recipe, and name the step and the field', async () => {
  const click = { id: 'c', op: 'click', target: 't' };
  const schemas = await readSchemas([TODO_SCHEMA]);
  for (const [text, reason, message, values] of [
    ['{"name":"a","name":"b"}', 'parse', 'repeats the key "name"'],
    [json([click], { v: 2 }), 'unsupported_version', '"v"'],
    [json(Array(257).fill(click)), 'invalid', '257'],
    [json([{ ...click, traget: 1 }]), 'unknown_field', 'Step "c": there is no field "traget"'],
    [json([{ ...click, target: undefined }]), 'parse', 'Step "c": the field "target" is missing'],
    [json([{ ...click, op: 'constructor' }]), 'parse', 'Step "c": the field "op"'],
    [json([click, click]), 'invalid_step', 'Step "c": the field "id"'],
    [json([{ ...click, needs: ['d'] }]), 'invalid_needs', '"needs" has "d"'],
    [
      json([
        { ...click, needs: ['d'] },
        { ...click, id: 'd', needs: ['c'] },
      ]),
      'cycle',
      'c, d',
    ],
    [json([{ ...click, target: '$t' }]), 'invalid_param', '"target" has $t'],
    [json([click], { params: ['t'] }), 'invalid_param', 'used in no step'],
    [
      json([{ ...click, target: '$t' }], { params: [{ name: 't', pattern: '^\\p{Lu}' }] }),
      'invalid_param_value',
      'must match',
      { t: 'é' },
    ],
    ['click $t', 'missing_param', '--set t='],
    ['click t', 'unknown_param', '"u"', { u: '' }],
    ['scroll t --dy $n', 'invalid_param_value', '"dy"', { n: 'far' }],
    ['invoke shell.run', 'unknown_invoke', 'It has: todo.add'],
    ['invoke todo.add title=1', 'invalid_args', '"args.title" is wrong'],
    ['invoke todo.add title=a titel=b', 'invalid_args', '"args.titel"'],
    ['wait\n\nset-value t Buy milk', 'parse', 'Step "s2": in line 3, "milk"'],
    ['type t "open', 'parse', 'quote is not closed'],
    ['assert {role:"button"} --absent', 'parse', 'not valid JSON'],
    ["type t Bob's and Ann's", 'parse', '"and" is one word too many'],
    ['type t "C:\\new"', 'parse', 'a backslash is written'],
    ['invoke todo.add title=a title=b', 'parse', 'given twice'],
    ['assert t nmae=x', 'unknown_field', '"nmae"'],
    ['assert t checked=yes', 'parse', '"checked"'],
  ])
    expect(() => planOf(text, values, schemas), text).toThrow(
      expect.objectContaining({ reason, message: expect.stringContaining(message) }),
    );
  expect(planOf('invoke todo.add title="123"', {}, schemas).steps[0].op.args).toEqual({ title: '123' });
  expect(planOf('click --delivery virtual t\nassert --id t --absent').fingerprint).toBe(
    planOf(
      json([
        { id: 's1', op: 'click', target: 't', delivery: 'virtual' },
        { id: 's2', op: 'assert', exists: false, target: 't', name: null },
      ]),
    ).fingerprint,
  );
});

test('should resolve a sentence only when it is sure', async () => {
  const schemas = await readSchemas([TODO_SCHEMA]);
  for (const [sentence, op] of [
    ['Add a todo titled list tea and 2 $cakes.', { name: 'todo.add', args: { title: 'list tea and 2 $cakes' } }],
    ["add “Ann's tea”", { args: { title: "Ann's tea" } }],
    ['list', { name: 'todo.list' }],
    ['click todo-1', { op: 'click', target: 'todo-1' }],
  ])
    expect(resolveSentence(sentence, schemas).op).toMatchObject(op);
  for (const sentence of [
    '',
    'rm -rf /',
    'todo',
    'add a todo',
    'add "a" "b"',
    'do not add "a"',
    'add "a" 3 times',
    'click it',
    'delete the new todo "Tea"',
    'cancel the shutdown',
    'assert todo-1 is absent',
  ])
    expect(() => resolveSentence(sentence, schemas), sentence).toThrow(/^The sentence/);
});

test('should run a recipe on any app, with a trace and real screenshots', async ({ project, recipe }) => {
  const key = (name) => `click '{"role":"button","name":"${name}"}'`;
  const sum = `${[7, '+', 5, '='].map(key).join('\n')} --screenshot\nassert '{"role":"textbox"}' value=$sum`;
  project.write({ 'sum.wants': sum, 'host.wants': 'keybindings' });
  const flags = ['--screenshot-dir', 'shots', '--screenshot-flagged', '--trace', 't.zip', '--', 'galculator'];
  expect(await recipe(['run', 'sum.wants', '--set', 'sum=12', ...flags])).toMatchObject({
    code: 0,
    trace: join(project.folder, 't.zip'),
  });
  expect(PNG.sync.read(readFileSync(join(project.folder, 'shots/004-s4.png'))).width).toBeGreaterThan(200);
  expect(project.read('t.zip')).toContain('.trace');
  expect((await recipe(['run', 'sum.wants', '--set', 'sum=1', ...flags])).steps.at(-1)).toMatchObject({
    error_code: 'assert_failed',
  });
  expect(await recipe(['run', 'host.wants', ...flags])).toMatchObject({
    error_code: 'recipe_invalid_step',
    step: 's1',
  });
  expect(project.leftovers()).toEqual([]);
});

test('should type after the number in a spin button', async ({ project, recipe }) => {
  const { command, args } = pythonApp(
    'sketch.py',
    'gtk3',
    'add(Gtk.SpinButton.new_with_range(0, 999, 1)).set_value(12)',
  );
  const spin = `'{"role":"spinbutton"}'`;
  project.write({ 'count.wants': `type ${spin} 3\nassert ${spin} value=123` });
  expect(await recipe(['run', 'count.wants', '--', command, ...args])).toMatchObject({ code: 0 });
});

test("should run the example's recipe for an agent, and export it", async ({ mcp }) => {
  const source = { path: join(ROOT, 'examples/canvas/add.wants'), schemas: [TODO_SCHEMA] };
  expect(JSON.parse(await mcp.ok('recipe_validate', source))).toMatchObject({ name: 'add', params: ['title'] });
  expect(await mcp.refused('recipe_plan', source)).toContain('recipe_missing_param');
  await mcp.ok('launch_app', hostApp('examples/canvas/todo.js'));
  await mcp.ok('recipe_run', { ...source, set: { title: 'Tea' } });
  const { recipe } = JSON.parse(await mcp.ok('recipe_resolve', { intent: 'add "Cake"', schemas: [TODO_SCHEMA] }));
  await mcp.ok('recipe_run', { recipe, schemas: [TODO_SCHEMA] });
  await mcp.ok('recipe_run', { recipe: 'type title a\nkey title return\nassert left name="2 left" role=status' });
  for (const [wrong, cause] of [
    ['todo-2 name=Tea', /Nothing matches .*name\W+Tea/],
    ['todo-2 --checked', /Expected checked, .* it is: unchecked/],
    ['todo-2 role=button', /Nothing matches .*role\W+button/],
    ['todo-2 --absent', /Expected hidden, .* it is: visible/],
    ['title value=a', /Expected \W+a\W+, but/],
  ])
    expect(await mcp.refused('recipe_run', { recipe: `wait_until --timeout-ms 50 ${wrong}` })).toMatch(cause);
  expect(
    await mcp.refused('recipe_run', { recipe: 'keybinding todo.clear --scope focused --confirm --chord ctrl-j' }),
  ).toContain('has the chord');
  expect(await mcp.ok('export_test', { path: 'a.spec.ts' })).toContain("app.invoke('todo.add', { title: 'Cake' })");
});
