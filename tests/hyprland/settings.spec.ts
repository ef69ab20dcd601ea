import { startDesktop } from 'hands';
import { PNG } from 'pngjs';
import { ask, client, expect, hands, isLua, test } from './person.js';

const setting = (name) =>
  isLua ? `hl.config({ plugin = { hands = { ${name} = false } } })` : `plugin:hands:${name} = false`;
const BIND = isLua ? 'hl.bind("F12", function() hl.plugin.hands.toggle() end)' : 'bind = , F12, hands:toggle';
const MARKER = [0xe8, 0x59, 0x0c];

async function colourAt(picture, x, y) {
  const { width, data } = PNG.sync.read(await picture);
  return [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
}

test('should obey its settings, and stop at a key', async ({ desktop, person }) => {
  const task = await person.open(['Task']);
  const app = await desktop.attach({ title: 'Task' });
  const count = app.getByRole('button', { name: 'Count' });
  await count.hover();
  const { at } = await client('Task');
  const edge = (name) => colourAt(desktop.screenshot({ path: test.info().outputPath(name) }), at[0] + 1, at[1] + 100);
  expect(await edge('marked.png')).toEqual(MARKER);
  expect(await colourAt(app.screenshot(), 1, 100)).not.toEqual(MARKER);
  await person.configure(setting('marker'));
  await expect.poll(() => edge('unmarked.png')).not.toEqual(MARKER);

  const attempts = {
    pointer: () => count.click(),
    keyboard: () => app.window().press('a'),
    capture: () => app.screenshot(),
  };
  for (const [name, attempt] of Object.entries(attempts)) {
    await person.configure(setting(name));
    await expect(attempt()).rejects.toThrow(`plugin:hands:${name} forbids`);
  }
  expect(task.said(/counted|text/)()).toEqual([]);

  await person.configure(BIND);
  await desktop.keyboard.down('Shift');
  person.press('F12');
  const stopped = async () => JSON.parse((await hands(['plugin', 'status', '--json'])).output).stopped;
  await expect.poll(stopped).toBe('a person has stopped hands');
  const click = count.click();
  expect(await stopped()).toBe('a person has stopped hands');
  expect(task.said(/counted/)()).toEqual([]);
  person.press('F12');
  await click;
  await app.getByRole('textbox').press('a');
  await expect.poll(task.said(/counted|text/)).toEqual(['Task counted', 'Task text a']);
});

test('should open a headed seat on another workspace', async ({ person }) => {
  await person.open(['Diary']);
  const before = await person.state();
  await using _ = await startDesktop({ headless: false, workspace: 6 });
  await expect.poll(() => ask('clients'), { timeout: 90_000 }).toMatch(/-> hands.*?workspace: 6 /s);
  expect(await person.state()).toEqual(before);
});
