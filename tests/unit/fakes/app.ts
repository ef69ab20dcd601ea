import { createTarget } from '../../../src/actions/menu.js';
import { ChangeSignal } from '../../../src/base/change-signal.js';
import { Instrumentation } from '../../../src/engine/instrumentation.js';
import { RunningCalls } from '../../../src/engine/running-calls.js';
import { Locator } from '../../../src/locators/locator.js';
import { Searchable } from '../../../src/locators/searchable.js';
import { Secrets } from '../../../src/model/secrets/secrets.js';
import { FakeClock } from './clock.js';
import { FakeInput } from './input.js';
import {
  fakeActivity,
  fakeClipboard,
  fakeHealth,
  fakePixels,
  fakeSeat,
  fakeShell,
  fakeWindowManager,
} from './ports.js';
import { FakeTree } from './tree.js';
import { windowOf } from './widgets.js';

/** An app on a desktop of fake ports. Its locators, and all that they run, are the real ones. */
export class FakeApp extends Searchable {
  /** A test sets this once the app has exited. */
  end;

  constructor(...roots) {
    super();
    const [clock, tree, health] = [new FakeClock(), new FakeTree(roots), fakeHealth()];
    const [changes, input] = [new ChangeSignal(clock), new FakeInput(tree)];
    this.ports = {
      clock,
      changes,
      tree,
      input,
      health,
      seat: fakeSeat(tree, changes),
      pixels: fakePixels(),
      activity: fakeActivity(),
      clipboard: fakeClipboard(input),
      shell: fakeShell(),
      diagnostics: { readStacks: async () => undefined, describeRefusedServices: () => undefined },
      windowManager: fakeWindowManager(tree),
      secrets: new Secrets(clock),
      calls: new RunningCalls(changes),
      instrumentation: new Instrumentation(),
      defaultTimeout: () => 5000,
    };
    const { check, confirm } = health;
    this.scope = { ports: this.ports, check, confirm, windows: () => tree.windows, describeEnd: () => this.end };
  }

  get now() {
    return this.ports.clock.now();
  }

  /** The input that the app has received. */
  get inputs() {
    return this.ports.input.log;
  }

  narrow(step) {
    return new Locator(createTarget(this.scope, [step]));
  }

  /** Makes a change after that many virtual milliseconds, and announces it as a toolkit would. */
  after(delay, change) {
    this.ports.clock.setTimer(delay, () => {
      change();
      this.ports.changes.notify();
    });
  }

  /** Adds widgets to its first window. */
  add(...widgets) {
    this.ports.tree.roots[0].children.push(...widgets);
  }

  remove(widget) {
    const { roots, widgets } = this.ports.tree;
    for (const list of [roots, ...widgets.map(({ children }) => children)])
      if (list.includes(widget)) list.splice(list.indexOf(widget), 1);
  }
}

/** An app whose one window has these widgets. */
export const appWith = (...widgets) => new FakeApp(windowOf('Main', ...widgets));
