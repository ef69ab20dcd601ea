// Prints the figures of docs/speed.md.
import { spawnSync } from 'node:child_process';
import { expect, test } from '../tests/support/mcp.js';
import { ROOT } from '../tests/support/project.js';
import { median } from './report.js';

test('sizes', async ({ connect }) => {
  const mcp = await connect('--home-template', `${ROOT}/examples/libreoffice-home`);
  for (const command of ['localc', 'galculator']) {
    await mcp.ok('launch_app', { command });
    console.log(`the state of ${command}: ${(await mcp.ok('get_app_state', { app: command })).length} characters`);
  }
  await mcp.ok('close_app', { app: 'localc' });
  const receipts = await mcp.ok('batch', {
    actions: [...'12+7='].map((name) => ({ tool: 'click', target: { role: 'button', name } })),
  });
  expect(receipts).toMatch(/= "19"$/m);
  console.log(`a sum of five clicks: ${receipts.length} characters`);
  console.log(`the list of tools: ${JSON.stringify(await mcp.client.listTools()).length} characters`);
});

test('verbs', async ({ project, sessionEnv }) => {
  const time = (...args) => {
    const start = performance.now();
    expect(
      spawnSync(process.execPath, args, { cwd: project.folder, env: { ...process.env, ...sessionEnv } }).status,
    ).toBe(0);
    return performance.now() - start;
  };
  const verb = (name, ...words) => time(`${ROOT}/bin/hands.js`, 'session', name, 's', ...words);
  project.write({ 'bare.js': '' });
  verb('start', '--', 'galculator');
  const runs = Array.from({ length: 21 }, (_, run) => ({
    'bare Node': time('bare.js'),
    status: verb('status'),
    get_app_state: verb('get_app_state'),
    click: verb('click', '--role', 'button', '--name', `${run % 2 ? 'AC' : 7}`),
  }));
  verb('stop');
  const medianOf = (name) => median(runs.map((run) => run[name]));
  for (const name of Object.keys(runs[0]))
    console.log(
      `${name}: ${medianOf(name).toFixed()} ms, ${(medianOf(name) / medianOf('bare Node')).toFixed(2)} of bare Node`,
    );
});
