// The person at the live desktop, with real input devices and apps of their own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test as base, expect } from 'hands';
import { askHyprland, findHyprland } from '../../dist/session/hyprland.js';

export { expect };

const ROWS = { 16: 'qwertyuiop', 30: 'asdfghjkl', 44: 'zxcvbnm' };
const CODES = { Control: 29, Shift: 42, F10: 68, F12: 88, button: 0x110 };
for (const [first, row] of Object.entries(ROWS)) for (const [at, key] of [...row].entries()) CODES[key] = +first + at;

export const isLua = process.env.HYPRLAND_CONFIG?.endsWith('.lua');
export const ask = (command) => askHyprland(findHyprland(), `/${command}`);
export const query = async (what) => JSON.parse(await askHyprland(findHyprland(), `j/${what}`));
export const client = async (title) => (await query('clients')).find((each) => each.title === title);
export const dispatch = async (order) => expect(await ask(`dispatch ${order}`)).toBe('ok');
export const hide = (title) =>
  dispatch(`hl.dsp.window.move({ workspace = "7", follow = false, window = "title:${title}" })`);

/** Resolves when it has ended. */
export async function run(command, args, options = {}) {
  const child = spawn(command, args, { stdio: ['ignore', 'pipe', 'inherit'], ...options });
  const chunks = [];
  child.stdout?.on('data', (chunk) => chunks.push(chunk));
  const [code] = await once(child, 'close');
  return { code, output: Buffer.concat(chunks).toString() };
}

export const HANDS = join(import.meta.dirname, '../../bin/hands.js');
export const hands = (args, options) => run(process.execPath, [HANDS, ...args], options);

class Person {
  children = [];

  constructor(devices) {
    this.devices = devices;
  }

  start(command, args, env) {
    const child = spawn(command, args, { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'ignore'] });
    this.children.push({ child, exit: once(child, 'exit') });
    return child;
  }

  /** `said(pattern)` gives a function for polling what the app has printed. The last window has the focus. */
  async open(titles, env) {
    const child = this.start('python3', [join(import.meta.dirname, 'notes.py'), ...titles], env);
    const lines = [];
    createInterface({ input: child.stdout }).on('line', (line) => lines.push(line));
    for (const title of titles) await expect.poll(() => client(title), { timeout: 90_000 }).toBeDefined();
    await this.focus(titles.at(-1));
    const said = (pattern) => () => lines.filter((line) => pattern.test(line));
    await expect.poll(() => said(/focused$/)().at(-1)).toBe(`${titles.at(-1)} focused`);
    const text = (title) => () =>
      said(new RegExp(`^${title} text `))()
        .at(-1)
        ?.slice(`${title} text `.length);
    return { child, lines, said, text };
  }

  /** The focus follows the mouse. */
  async focus(title) {
    const { at, size } = await client(title);
    for (const step of [2, 0]) {
      const [x, y] = [at[0] + size[0] - 40 - step, at[1] + size[1] - 40];
      this.devices.stdin.write(`3 0 ${x} 3 1 ${y}\n`);
      await expect.poll(() => query('cursorpos')).toEqual({ x: expect.closeTo(x, -0.5), y: expect.closeTo(y, -0.5) });
    }
    await expect.poll(async () => (await query('activewindow')).title).toBe(title);
  }

  key(name, down) {
    this.devices.stdin.write(`1 ${CODES[name]} ${+down}\n`);
  }

  press(...chord) {
    for (const name of chord) this.key(name, true);
    for (const name of chord.toReversed()) this.key(name, false);
  }

  /** Types a letter at each interval until `work` is done, and gives them. */
  async typeDuring(work, interval = 400) {
    let typed = '';
    const timer = setInterval(() => {
      typed += 'qwertyuiopasdfghjklzxcvbnm'[typed.length % 26];
      this.press(typed.at(-1));
    }, interval);
    await work().finally(() => clearInterval(timer));
    return typed;
  }

  /** What hands must leave as it is. */
  async state() {
    const [cursor, { address }, { id }] = await Promise.all(
      ['cursorpos', 'activewindow', 'activeworkspace'].map(query),
    );
    return { cursor, address, workspace: id };
  }

  /** Adds to the config until the test ends. */
  async configure(lines) {
    this.config ??= readFileSync(process.env.HYPRLAND_CONFIG, 'utf8');
    writeFileSync(process.env.HYPRLAND_CONFIG, `${this.config}${lines}\n`);
    await ask('reload');
    expect(await ask('configerrors')).toBe('');
  }
}

export const test = base.extend({
  devices: [
    async ({}, use) => {
      const child = spawn('python3', [join(import.meta.dirname, 'devices.py')], {
        stdio: ['pipe', 'inherit', 'inherit'],
      });
      for (const name of ['person-keyboard', 'person-mouse'])
        await expect.poll(() => ask('devices'), { timeout: 60_000 }).toContain(name);
      await use(child);
      child.stdin.end();
    },
    { scope: 'worker' },
  ],

  // It has to let go of the person's apps before they end.
  desktop: ({ person: _, desktop }, use) => use(desktop),

  person: async ({ devices }, use) => {
    const person = new Person(devices);
    await use(person);
    for (const { child } of person.children) child.kill('SIGKILL');
    await Promise.all(person.children.map(({ exit }) => exit));
    if (person.config) await person.configure('');
  },
});
