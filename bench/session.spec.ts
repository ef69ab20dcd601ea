// Prints what the ending of an app, its tracing and each optional service cost.
import { startDesktop } from 'hands';
import { expect, test } from '../tests/support/test.js';
import { median, report } from './report.js';

const ROUNDS = 31;

async function timeOf(body) {
  const start = performance.now();
  await body();
  return performance.now() - start;
}

/** The variants take turns, so that a change of the machine's load falls on all of them. */
async function compare(variants, measure) {
  const times = Object.fromEntries(Object.keys(variants).map((name) => [name, []]));
  for (let round = 0; round < ROUNDS; round++)
    for (const [name, variant] of Object.entries(variants)) times[name].push(await measure(variant));
  for (const [name, each] of Object.entries(times)) report(name, each);
  return Object.values(times).map(median);
}

test('ending', async () => {
  test.slow();
  const kill = (app) => {
    process.kill(app.pid, 'SIGKILL');
    return app.waitForExit();
  };
  const [killed, asked] = await compare({ 'killed and closed': kill, 'asked and closed': () => {} }, async (end) => {
    const desktop = await startDesktop();
    const app = await desktop.launch('galculator');
    await expect(app.getByRole('textbox')).toHaveText('0');
    return timeOf(async () => {
      await end(app);
      await desktop.close();
    });
  });
  console.log(`asking galculator to close adds ${(asked - killed).toFixed()} ms`);
});

test('tracing', async () => {
  test.slow();
  const [traced, untraced] = await compare({ 'traced launch': true, 'untraced launch': false }, async (backtraces) => {
    await using desktop = await startDesktop({ backtraces });
    return await timeOf(() => desktop.launch('galculator'));
  });
  console.log(`a traced launch takes ${(traced / untraced).toFixed(2)} times as long`);
});

test('services', async () => {
  test.slow();
  const switches = ['keyring', 'systemBus', 'offline', 'portals', 'hasTouch'].map((name) => [name, { [name]: true }]);
  const gsettings = { gsettings: { 'org.gnome.desktop.interface': { 'clock-show-seconds': true } } };
  await compare({ plain: {}, ...Object.fromEntries(switches), gsettings }, (options) =>
    timeOf(async () => (await startDesktop(options)).close()),
  );
});
