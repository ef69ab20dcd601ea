// The steps of a recording. The last one is a draft, which may still change, or go, with what comes after it.

import type { FileChange } from '../codegen/home-files.js';
import { type NumberedStep, Script, type Step } from '../codegen/script.js';
import type { AppView } from '../codegen/view.js';
import type { AppProcess } from '../desktop/process/app-process.js';
import type { Code } from '../model/code.js';
import type { UiNode } from '../model/node.js';
import type { RecordedApps } from './recorded-apps.js';
import { StepEffect } from './step-effect.js';
import { WindowLines } from './window-lines.js';

/** In milliseconds: what an action takes in a replay, besides the time that its app needs. */
const ACTION_TIME = 300;

/** The number by which the draft is known. The assertions that follow it count down from there. */
const DRAFT = 0;

export interface Draft {
  lines(): Code[];
  /** Shows it what came of it. */
  see?(view: AppView): void;
  /** Its lines with each key as it was pressed, where they now sum keys up. */
  asKeys?(): Code[];
  /** Its lines will not change any more. */
  onEnd?(): void;
}

export class RecordedSteps<D extends Draft> {
  /** These change only if the person drops one, or undoes what they have typed. */
  readonly script = new Script();
  draft: D | undefined;
  readonly #windows: WindowLines;
  #last: { app: AppProcess; effect: StepEffect } | undefined;
  readonly #summedUp = new Map<Step, Code[]>();

  constructor(private readonly apps: RecordedApps) {
    this.#windows = new WindowLines(apps);
  }

  get all(): NumberedStep[] {
    return [...this.script.steps, ...this.#pending.map((step, index) => ({ ...step, number: DRAFT - index }))];
  }

  /** For an assertion that is added now, if the default would be too short. */
  get timeout(): number | undefined {
    return this.#last?.effect.timeout;
  }

  start(): void {
    this.#windows.start();
  }

  /** `files` have changed since the view before. */
  see(view: AppView, files: FileChange[] = []): void {
    const last = this.#last;
    if (last) {
      const own = this.apps.viewOf(last.app, view);
      this.draft?.see?.(own);
      last.effect.see(own, files);
    }
    this.#windows.see(view, this.timeout);
  }

  noteInput(): void {
    this.#last?.effect.noteInput();
  }

  /** `view` has the windows of the node's app, as they were before the gesture. */
  begin(app: AppProcess, node: UiNode, view: AppView, draft: D): void {
    this.write(...this.apps.declare(app), ...this.#windows.enter(app, node, view, this.timeout));
    this.draft = draft;
    this.#last = { app, effect: new StepEffect(this.apps.scope.ports.clock, this.apps.variableOf(app), view, node) };
  }

  /** Ends the draft, and adds these. Returns the steps that were pending, with their numbers. */
  write(...steps: Step[]): NumberedStep[] {
    const { draft } = this;
    draft?.onEnd?.();
    const ended = this.#pending.map((step) => this.script.add({ ...step }));
    const [first] = ended;
    if (first?.kind === 'action' && draft?.asKeys) this.#summedUp.set(first, draft.asKeys());
    [this.draft, this.#windows.closings.length] = [undefined, 0];
    for (const step of steps) this.script.add(step);
    return ended;
  }

  /** A `fill` leaves another caret behind than the keys did, for a paste, and another history, for an undo. */
  spellOutKeys(which: 'last' | 'all'): void {
    this.write();
    const { lastAction } = this.script;
    for (const [step, keys] of this.#summedUp) if (which === 'all' || step === lastAction) step.statements = keys;
  }

  drop(number: number): void {
    this.script.drop([this.#settle(number).number]);
  }

  acceptProposal(number: number): void {
    this.script.accept(this.#settle(number));
  }

  /** That says more than that its windows have closed. */
  noteExit(app: AppProcess, exitCode: number): void {
    this.#windows.closings.length = 0;
    this.write();
    this.script.addExit(this.apps.variableOf(app), exitCode, this.script.lastAction);
  }

  get #pending(): Step[] {
    const [statements = [], effect] = [this.draft?.lines(), this.#last?.effect];
    const drafted: Step = {
      kind: 'action',
      statements,
      duration: ACTION_TIME + (effect?.waited ?? 0),
      proposal: statements.length > 0 ? effect?.proposal : undefined,
    };
    return [...(statements.length > 0 ? [drafted] : []), ...this.#windows.closings];
  }

  #settle(number: number): NumberedStep {
    return (number <= DRAFT && this.write()[DRAFT - number]) || this.script.find(number);
  }
}
