// The apps that a recording is made of, and what its spec calls them.

import type { Step } from '../codegen/script.js';
import { awaited, DESKTOP } from '../codegen/statements.js';
import type { AppView } from '../codegen/view.js';
import type { AppProcess } from '../desktop/process/app-process.js';
import type { Ports } from '../engine/ports.js';
import type { Scope } from '../engine/target.js';
import { appVariable, type Code, code, methodCode } from '../model/code.js';
import type { SeatWindow } from '../model/window.js';

export class RecordedApps {
  /** Has the windows of all of them. One that ends does not make it fail. */
  readonly scope: Scope;
  readonly #variables = new Map<AppProcess, string>();
  /** By the id of a window. Gestures are named after the app has had them, when the window may have closed. */
  readonly #owners = new Map<number, AppProcess>();

  /** `all` grows as apps start. `knownAs` gives the variable that the spec has for an app already, if any. */
  constructor(
    ports: Ports,
    readonly all: readonly AppProcess[],
    private readonly knownAs: (app: AppProcess) => string | undefined,
  ) {
    this.scope = {
      ports,
      windows: () => this.#noteWindows(),
      check: () => {},
      confirm: async () => {},
      describeEnd: () => undefined,
    };
  }

  get withWindows(): AppProcess[] {
    return this.all.filter((app) => app.windows().length > 0);
  }

  ownerOf(window: number): AppProcess | undefined {
    if (!this.#owners.has(window)) this.#noteWindows();
    return this.#owners.get(window);
  }

  /** The windows that a locator of that app searches. */
  viewOf(app: AppProcess | undefined, view: AppView): AppView {
    return { ...view, children: view.children.filter(({ window }) => this.ownerOf(window.id) === app) };
  }

  /** What a locator of that app starts with, whether or not the spec has declared it yet. */
  nameOf(app: AppProcess): string {
    const known = this.#variables.get(app) ?? this.knownAs(app);
    return known ?? `app${this.all.indexOf(app) + 1}`;
  }

  variableOf(app: AppProcess): Code {
    return appVariable(this.nameOf(app));
  }

  /** The step that gives the spec an app which it has not launched itself, the first time that one is needed. */
  declare(app: AppProcess): Step[] {
    const [window] = app.windows();
    if (this.#variables.has(app) || this.knownAs(app) || !window) return [];
    const variable = this.nameOf(app);
    this.#variables.set(app, variable);
    const attach = methodCode(DESKTOP, 'attach', window.appId ? { appId: window.appId } : { title: window.title });
    const statement = code`const ${appVariable(variable)} = ${awaited(attach)}`;
    return [{ kind: 'support', statements: [statement], declares: { variable, command: window.appId || app.name } }];
  }

  #noteWindows(): SeatWindow[] {
    const owned = this.all.flatMap((app) => app.windows().map((window) => ({ app, window })));
    for (const { app, window } of owned) this.#owners.set(window.id, app);
    return owned.map(({ window }) => window).sort((a, b) => a.id - b.id);
  }
}
