// The workloads in xa11y. It cannot type accents, so it gets the text without them.
import assert from 'node:assert';
import { spawn } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import xa11y from '@crowecawcaw/xa11y';

const DATA = JSON.parse(readFileSync(new URL('workloads.json', import.meta.url)));
const FILE = `${homedir()}/out.txt`;
const input = xa11y.inputSim();
xa11y.setDefaultTimeout(10);

async function until(holds) {
  for (const deadline = Date.now() + 10_000; !(await holds()); await sleep(2))
    assert(Date.now() < deadline, 'timed out');
}

async function open(command) {
  const child = spawn(command, { cwd: homedir(), stdio: 'inherit' });
  const app = await xa11y.App.byPid(child.pid);
  await until(async () => (await app.windows()).some(({ active }) => active));
  return { child, app };
}

const press = async (app, name) => input.click(await app.locator(`switch[name="${name}"]`).element());

// Elements are snapshots, and reading one again through its parent saves a search.
const displayOf = async (app) => (await app.locator('text_area').first().element()).parent();
const shows = (display, text) => until(async () => (await display.children())[0].value === text);

const workloads = {
  async clicks() {
    const { app } = await open('galculator');
    await sleep(1000);
    const [display, start] = [await displayOf(app), performance.now()];
    for (const [key, text] of Array(10).fill(DATA.cycle).flat()) {
      await press(app, key);
      await shows(display, text);
    }
    return start;
  },
  async calc() {
    const [start, { child, app }] = [performance.now(), await open('galculator')];
    for (const key of DATA.calc) await press(app, key);
    await shows(await displayOf(app), '579');
    await input.chord('q', ['Ctrl']);
    await until(() => child.exitCode === 0);
    return start;
  },
  async editor() {
    const [start, { app }] = [performance.now(), await open('mousepad')];
    await input.typeText(DATA.ascii);
    for (const item of ['[name="File"]', '[name^="Save As"]'])
      await input.click(await app.locator(`menu_item${item}`).first().waitVisible());
    await app.locator('dialog[name="Save As"] text_field').first().waitFocused();
    await input.typeText(FILE);
    await input.click(await app.locator('dialog[name="Save As"] button[name="Save"]').first().waitEnabled());
    await until(() => existsSync(FILE) && readFileSync(FILE, 'utf8') === DATA.ascii);
    return start;
  },
  async tree() {
    const walk = async (node) => [
      [node.role, node.name, node.enabled, node.visible, node.focused, node.checked, node.selected, node.bounds],
      ...(await Promise.all((await node.children()).map(walk))).flat(),
    ];
    const { app } = await open('gtk3-widget-factory');
    await sleep(2000);
    const start = performance.now();
    assert((await walk(app.asElement())).length > 200);
    return start;
  },
};

const start = await workloads[process.argv[2]]();
writeFileSync(`${homedir()}/result`, `${performance.now() - start}`);
process.exit();
