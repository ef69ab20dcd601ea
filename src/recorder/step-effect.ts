// What has come of the gesture that was recorded last: how long the app took over it, and what could be asserted of that.

import type { Clock } from '../base/clock.js';
import { type FileChange, proposeForFiles } from '../codegen/home-files.js';
import { proposeAssertion } from '../codegen/proposal.js';
import { timeoutAfter } from '../codegen/statements.js';
import type { AppView } from '../codegen/view.js';
import type { Code } from '../model/code.js';
import type { UiNode } from '../model/node.js';
import { flatten } from '../model/traversal.js';

/** In milliseconds. An app that shows a clock never comes to rest, and a person may have left the desk. */
const MAX_WAITED = 120_000;

function signatureOf({ children }: AppView): string {
  return flatten(children)
    .filter(({ visible, role }) => visible && role !== 'tooltip')
    .map(({ role, name, text, value, enabled }) => `${role} ${name} ${value ?? text} ${enabled}`)
    .join();
}

/** The views are those of one app. */
export class StepEffect {
  /** In milliseconds, from the last input to the last change of the app. A replay has to wait as long. */
  waited = 0;
  #inputAt: number;
  #after: AppView;
  #signature: string;
  readonly #files: FileChange[] = [];
  #proposal: { code: Code | undefined } | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly app: Code,
    private readonly before: AppView,
    private readonly actedOn: UiNode,
  ) {
    [this.#inputAt, this.#after, this.#signature] = [clock.now(), before, signatureOf(before)];
  }

  /** For an assertion that follows it, if the default would be too short. */
  get timeout(): number | undefined {
    return timeoutAfter(this.waited);
  }

  get proposal(): Code | undefined {
    const { before, actedOn, timeout } = this;
    this.#proposal ??= {
      code:
        proposeForFiles(this.#files, timeout) ??
        proposeAssertion(this.app, { before, after: this.#after, actedOn, timeout }),
    };
    return this.#proposal.code;
  }

  noteInput(): void {
    this.#inputAt = this.clock.now();
  }

  see(view: AppView, files: FileChange[]): void {
    const signature = signatureOf(view);
    if (signature !== this.#signature || files.length > 0)
      this.waited = Math.min(MAX_WAITED, this.clock.now() - this.#inputAt);
    [this.#after, this.#signature, this.#proposal] = [view, signature, undefined];
    this.#files.push(...files);
  }
}
