// Notes what the apps of one test show, and what the test sends input to.

import { basename } from 'node:path';
import { withTimeLimit } from '../base/clock.js';
import type { Progress } from '../base/progress.js';
import { commandsOf } from '../codegen/commands.js';
import { queryForMenuItem } from '../codegen/locators.js';
import type { AppView } from '../codegen/view.js';
import type { Backend } from '../desktop/backend.js';
import type { AppProcess } from '../desktop/process/app-process.js';
import type { Observer } from '../engine/instrumentation.js';
import type { Detail } from '../model/details.js';
import { keyOf, labelsOf, type UiNode } from '../model/node.js';
import { isControl, isMenuItem } from '../model/roles.js';
import { ancestry, flatten, menuPathOf } from '../model/traversal.js';
import { keyOfPart, type Part } from './coverage.js';

const DETAILS: Detail[] = ['text', 'labels', 'placeholder', 'menu'];

/** In milliseconds. An app that hangs is for the test to report. */
const READ_TIMEOUT = 2000;

/** Their rows are data, so each counts as one control. */
const COLLECTION = /^(list|listbox|table|tree)$/;

/** Their own buttons and choices are no controls of the app's. */
const COMPOSITE = /^(combobox|spinbutton|slider|scrollbar)$/;

export class CoverageCollector implements Observer {
  readonly #parts = new Map<string, Part>();
  /** By the key of a node: the parts that input to it uses. */
  readonly #uses = new Map<string, Part[]>();

  constructor(
    private readonly backend: Backend,
    private readonly processes: readonly AppProcess[],
  ) {}

  async onInput(_: Progress, node: UiNode): Promise<void> {
    await this.#look();
    const known = ancestry(node)
      .map((each) => this.#uses.get(keyOf(each)))
      .find(Boolean);
    // An exported menu is in no window's tree until it is opened.
    const app = this.processes.find((process) => process.windows().some(({ id }) => id === node.window.id));
    const exported =
      app && node.driver.exported && isMenuItem(node) ? [this.#command(app, menuPathOf(node))] : undefined;
    for (const part of exported ?? known ?? []) part.used = true;
  }

  /** What a call has opened may have closed again by the next input. */
  onCallEnd(): Promise<void> {
    return this.#look();
  }

  /** It also takes in the commands of menus that are closed, as far as the toolkit lists them. */
  async finish(): Promise<Part[]> {
    await this.#look(['hidden']);
    const { secrets } = this.backend.ports;
    const { home } = this.backend.session;
    const clean = (text: string): string => secrets.mask(text).replaceAll(home, '~');
    return [...this.#parts.values()].map((part) => ({
      ...part,
      window: clean(part.window),
      name: part.name.map(clean),
    }));
  }

  async #look(more: Detail[] = []): Promise<void> {
    const { tree, seat } = this.backend;
    const read = async (app: AppProcess): Promise<void> => {
      const { windows } = await tree.read(app.windows(), new Set([...DETAILS, ...more]), 'cached');
      const view = { children: windows, stack: seat.windows, texts: new Map() };
      for (const root of windows) this.#noteAll(app, root, view);
      if (more.length > 0) for (const path of await commandsOf(tree, view)) this.#command(app, path);
    };
    const apps = this.processes.filter((app) => app.windows().length > 0);
    await withTimeLimit(READ_TIMEOUT, Promise.allSettled(apps.map(read)));
  }

  #note(app: AppProcess, facts: Omit<Part, 'app' | 'used'>): Part {
    const seen = { app: basename(app.name), ...facts, used: false };
    const part = this.#parts.get(keyOfPart(seen)) ?? seen;
    this.#parts.set(keyOfPart(part), part);
    return part;
  }

  #command(app: AppProcess, name: string[]): Part {
    return this.#note(app, { window: '', kind: 'menu command', role: 'menuitem', name });
  }

  #noteAll(app: AppProcess, root: UiNode, view: AppView): void {
    const isSecondary = root.window.parent !== null || root.role === 'dialog';
    const visit = (node: UiNode, around: Part | undefined): void => {
      if (!node.visible) return;
      const isDialog = node === root ? isSecondary : /^(alert)?dialog$/.test(node.role);
      const title = (node === root ? root.window.title : node.name) || '(untitled)';
      const dialog = isDialog ? this.#note(app, { window: title, kind: 'dialog', role: 'dialog', name: [] }) : around;
      const own = this.#partFor(app, node, view, dialog?.window ?? '');
      if (own || isDialog) this.#uses.set(keyOf(node), [own ?? [], dialog ?? []].flat());
      const isWhole = COMPOSITE.test(node.role);
      // A list of settings has controls in its rows.
      for (const child of isWhole ? [] : node.children) visit(child, dialog);
    };
    visit(root, undefined);
  }

  #partFor(app: AppProcess, node: UiNode, view: AppView, window: string): Part | undefined {
    const { role, name, value, placeholder } = node;
    if (isMenuItem(node)) {
      const [known] = this.#uses.get(keyOf(node)) ?? [];
      if (!name || known?.name.at(-1) === name) return name ? known : undefined;
      const path = queryForMenuItem(node, view)?.[0]?.args.filter((each) => typeof each === 'string');
      return this.#command(app, path ?? menuPathOf(node));
    }
    const isCollection =
      COLLECTION.test(role) && !flatten(node.children).some((each) => each.visible && isControl(each));
    if (!isControl(node) && role !== 'slider' && !isCollection) return undefined;
    const label = (name === value ? '' : name) || labelsOf(node)[0] || placeholder;
    return this.#note(app, { window, kind: 'control', role, name: [label] });
  }
}
