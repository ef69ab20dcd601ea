// As in Playwright, an action that is meant for a control may be aimed at the text of its label.

import { hasCode } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import { sameWidget, type Target } from '../engine/target.js';
import { currentMatches } from '../engine/wait.js';
import { labelsOf } from '../model/node.js';
import { textOf } from '../model/node-text.js';
import { isPlain } from '../model/roles.js';
import { normalizeSpace } from '../model/text.js';
import { flatten, rootOf } from '../model/traversal.js';

async function findControl(target: Target, progress: Progress): Promise<Target | undefined> {
  const [label] = await currentMatches(target, progress, true, ['labels', 'text']);
  if (!label || !isPlain(label)) return undefined;
  const text = normalizeSpace(textOf(label));
  const [control, other] = flatten([rootOf(label)]).filter((node) => node.visible && labelsOf(node).includes(text));
  return control && !other ? sameWidget(target, control) : undefined;
}

/** `run` has to refuse a label before it sends any input. */
export function throughLabel<Args extends unknown[], Result>(
  run: (target: Target, progress: Progress, ...args: Args) => Promise<Result>,
): typeof run {
  return (target, progress, ...args) =>
    run(target, progress, ...args).catch(async (error) => {
      const control = hasCode(error, 'unsupported') && (await findControl(target, progress).catch(() => undefined));
      if (!control) throw error;
      progress.log('it is the label of a control, which takes the action');
      return run(control, progress, ...args);
    });
}
