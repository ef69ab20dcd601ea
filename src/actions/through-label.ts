// As in Playwright, an action that is meant for a control may be aimed at the text of its label.

import { hasCode } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import { sameWidget, type Target } from '../engine/target.js';
import { currentMatches } from '../engine/wait.js';
import { centre, overlaps, subtract } from '../model/geometry.js';
import { labelsOf, type UiNode } from '../model/node.js';
import { textOf } from '../model/node-text.js';
import { isPlain } from '../model/roles.js';
import { normalizeSpace } from '../model/text.js';
import { ancestry, flatten, rootOf } from '../model/traversal.js';

/** Beside the control or just above it. The same words elsewhere in the window say something else. */
function liesAt({ box: label }: UiNode, { box: control }: UiNode): boolean {
  if (!label || !control) return false;
  const above = { ...control, y: control.y - 2 * label.height, height: control.height + 2 * label.height };
  return overlaps(label, { ...control, x: label.x }) || overlaps(label, above);
}

function distance({ box: one }: UiNode, { box: other }: UiNode): number {
  const { x, y } = one && other ? subtract(centre(one), centre(other)) : { x: Number.POSITIVE_INFINITY, y: 0 };
  return Math.hypot(x, y);
}

async function findControl(target: Target, progress: Progress): Promise<Target | undefined> {
  const [label] = await currentMatches(target, progress, true, ['labels', 'text']);
  if (!label || !isPlain(label)) return undefined;
  const text = normalizeSpace(textOf(label));
  const shown = flatten([rootOf(label)]).filter(({ visible }) => visible);
  const [control, other] = shown.filter((node) => labelsOf(node).includes(text));
  if (!control || other || !liesAt(label, control)) return undefined;
  const line = [...ancestry(label), ...flatten([label])];
  const isRival = (node: UiNode): boolean =>
    !line.includes(node) &&
    normalizeSpace(node.text) === text &&
    node.value === undefined &&
    distance(node, control) < distance(label, control);
  return shown.some(isRival) ? undefined : sameWidget(target, control);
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
