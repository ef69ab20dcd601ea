import type { CallSite } from '../base/call-site.js';
import type { Progress } from '../base/progress.js';
import type { Point } from '../model/geometry.js';
import type { UiNode } from '../model/node.js';
import type { Scope } from './target.js';

/** A public method or an assertion, as the user wrote it. */
export interface Call {
  /** `locator.click`. */
  api: string;
  /** For reporters: `Click`. */
  title: string;
  subject?: string;
  site: CallSite;
}

/** Follows what happens on a desktop. A call is known by its progress. None of these may reject. */
export interface Observer {
  begin(progress: Progress, call: Call, scope: Scope): Promise<void>;
  /** Whether a look should read texts that the call itself does not need. */
  readonly wantsText: boolean;
  /** A tree has been read. `match` is the locator's only one, and `took` is in milliseconds. */
  look(progress: Progress, scope: Scope, roots: UiNode[], facts: { match?: UiNode; took: number }): void;
  /** Input is about to go to the element. */
  aim(progress: Progress, node: UiNode, point?: Point): Promise<void>;
  end(progress: Progress, error?: Error): Promise<void>;
  /** Whole lines of an app's output, or with no stream, news of its end. */
  output(app: string, text: string, stream?: 'stdout' | 'stderr'): void;
}

export async function announceInput(
  { context }: Scope,
  progress: Progress,
  node: UiNode,
  point?: Point,
): Promise<void> {
  for (const observer of context.observers) await progress.whilePaused(() => observer.aim(progress, node, point));
}
