// A person at a desktop. The test's own seat is that desktop, and the command under test opens its window there.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mergeTests } from '@playwright/test';
import { OUTER_VARIABLES, test as projectTest, ROOT } from './project.js';
import { test as base, expect } from './test.js';

export const SCREEN = { width: 1240, height: 800 };

class Person {
  constructor(desktop, project) {
    Object.assign(this, { desktop, project, keyboard: desktop.keyboard });
  }

  async start(args, { env, ...options } = {}) {
    const { desktop, project } = this;
    const outer = Object.keys(process.env).filter((name) => OUTER_VARIABLES.test(name));
    this.viewer = await desktop.launch('sh', {
      args: [
        '-c',
        'echo $$ >pid; exec "$@" >out.log 2>err.log',
        'sh',
        process.execPath,
        join(ROOT, 'bin/hands.js'),
        ...args,
      ],
      cwd: project.folder,
      env: { ...Object.fromEntries(outer.map((name) => [name, undefined])), BROWSER: 'none', ...env },
      ...options,
    });
  }

  read(name) {
    return existsSync(join(this.project.folder, name)) ? this.project.read(name) : '';
  }

  async inspector() {
    await expect.poll(() => this.read('err.log'), { timeout: 30_000 }).toMatch(/inspector is at \S+\n/);
    return /inspector is at (\S+)/.exec(this.read('err.log'))[1];
  }

  /** From the inner seat to the outer. */
  async toOwn({ x, y }) {
    this.box ??= await this.viewer.getByRole('img', { name: 'Screen' }).boundingBox();
    const { box } = this;
    return [
      x + box.x + Math.floor((box.width - SCREEN.width) / 2),
      y + box.y + Math.floor((box.height - SCREEN.height) / 2),
    ];
  }

  /** The inspector stands in for the person's eyes. */
  async find(locator, { x = 0.5, y = 0.5 } = {}) {
    const url = await this.inspector();
    const request = { method: 'POST', headers: { origin: new URL(url).origin }, body: JSON.stringify({ locator }) };
    let boxes = [];
    await expect(async () => {
      ({ boxes } = await (await fetch(`${url}match`, request)).json());
      expect(boxes, locator).toEqual([expect.any(Object)]);
    }).toPass({ timeout: 15_000, intervals: [50] });
    const [box] = boxes;
    return this.toOwn({ x: Math.round(box.x + box.width * x), y: Math.round(box.y + box.height * y) });
  }

  async click(locator, { at, ...options } = {}) {
    await this.desktop.mouse.click(...(await this.find(locator, at)), options);
  }

  async drag(from, to) {
    const { mouse } = this.desktop;
    await mouse.move(...from);
    await mouse.down();
    await mouse.move(...to, { steps: 8 });
    await mouse.up();
  }

  async interrupt() {
    process.kill(Number(readFileSync(join(this.project.folder, 'pid'))), 'SIGINT');
    return this.viewer.waitForExit();
  }
}

export const test = mergeTests(base, projectTest).extend({
  person: ({ desktop, project }, use) => use(new Person(desktop, project)),
});
