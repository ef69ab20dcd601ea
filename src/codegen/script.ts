// The steps that an agent or a user has taken, as a spec will repeat them.

import { HandsError } from '../base/errors.js';
import type { Code } from '../model/code.js';
import type { Image } from '../model/image/image.js';
import { AwaitedCall, exitStatement, quittingStatement } from './statements.js';

export interface Step {
  /** An `action` is something that a test should prove. A launch, a hover or a quit is only `support`. */
  kind: 'action' | 'support' | 'assertion';
  statements: Code[];
  /** In milliseconds: how long a replay may have to spend on it. */
  duration?: number;
  /** What a reader of the spec has to know of it. It becomes a comment. */
  caveat?: string;
  /** An assertion that held after it, and not before. */
  proposal?: Code;
  /** The app that it launches or attaches to. Without a `command`, the variable keeps its name in the spec. */
  declares?: { variable: string; command?: string };
  /** What its screenshot assertion has to show. */
  baseline?: { name: string; image: Image };
}

export interface NumberedStep extends Step {
  /** It stays the same when other steps are dropped. */
  readonly number: number;
}

const TYPING = /\.(fill|pressSequentially|type|insertText)\(/;

export function appsOf({ statements }: Step): string[] {
  return statements.flatMap(({ apps }) => apps);
}

export class Script {
  #steps: NumberedStep[] = [];
  #lastNumber = 0;

  get steps(): readonly NumberedStep[] {
    return this.#steps;
  }

  /** The last step that a test should prove. */
  get lastAction(): NumberedStep | undefined {
    return this.#steps.findLast(({ kind }) => kind === 'action');
  }

  /** The texts that its steps have entered. */
  get typed(): string[] {
    return this.#steps
      .flatMap(({ statements }) => statements)
      .flatMap((statement) => (TYPING.test(String(statement)) ? statement.texts.slice(-1) : []));
  }

  add(step: Step, after = this.#steps.at(-1)): NumberedStep {
    const numbered = { ...step, number: ++this.#lastNumber };
    this.#steps.splice(after ? this.#steps.indexOf(after) + 1 : 0, 0, numbered);
    return numbered;
  }

  find(number: number): NumberedStep {
    const step = this.#steps.find((each) => each.number === number);
    if (!step) throw new HandsError('not_found', `There is no step ${number}.`);
    return step;
  }

  /** Puts the assertion that a step has proposed right after that step. */
  accept(step: NumberedStep): NumberedStep {
    const { proposal, number } = step;
    if (!proposal) throw new HandsError('not_found', `Step ${number} proposes no assertion.`);
    step.proposal = undefined;
    return this.add({ kind: 'assertion', statements: [proposal] }, step);
  }

  /** Drops all of them, or none. */
  drop(numbers: number[]): void {
    const dropped = numbers.map((number) => this.find(number));
    const kept = this.#steps.filter((step) => !dropped.includes(step));
    for (const { number, declares } of dropped) {
      const user = declares && kept.find((step) => appsOf(step).includes(declares.variable));
      if (user) throw new HandsError('invalid_argument', `Step ${user.number} uses the app of step ${number}.`);
    }
    this.#steps = kept;
  }

  /** For an app that has exited by itself, through that step. */
  addExit(app: Code, exitCode: number, quitting: Step | undefined): void {
    const call = quitting?.statements.at(-1);
    // What a test has to prove lies before the step that quits.
    if (quitting) quitting.kind = 'support';
    if (quitting && exitCode !== 0 && call instanceof AwaitedCall)
      quitting.statements = quitting.statements.with(-1, quittingStatement(call));
    this.add({
      kind: 'support',
      statements: [exitStatement(app, exitCode)],
      caveat: exitCode === 0 ? undefined : `The app exited with code ${exitCode} here. If that is a fault, expect 0.`,
    });
  }

  clear(): void {
    this.#steps = [];
    this.#lastNumber = 0;
  }

  isAssertedAfter(step: NumberedStep): boolean {
    return this.#steps.slice(this.#steps.indexOf(step) + 1).some(({ kind }) => kind === 'assertion');
  }
}
