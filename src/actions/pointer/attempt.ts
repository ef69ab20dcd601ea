import type { Progress } from '../../base/progress.js';
import type { Target } from '../../engine/target.js';
import type { ClickGesture } from '../../model/input.js';
import type { UiNode } from '../../model/node.js';
import type { HoverOptions } from '../options.js';

/** One try at clicking an element that has been found actionable, or without a gesture, at hovering over it. */
export interface PointerAttempt {
  target: Target;
  progress: Progress;
  node: UiNode;
  options: HoverOptions & { steps?: number; avoidsControls?: boolean; aimsAtCheckBox?: boolean };
  gesture?: ClickGesture;
  /** Counts from 0. */
  number: number;
  /** What the attempts of one action share. `seenWindows` are those that were open when the tree was read. */
  memory: { scrollsIntoView: number; seenWindows: number[] };
}
