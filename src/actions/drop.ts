import { isRecord } from '../base/collections.js';
import { HandsError } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import { takesEffect } from '../engine/effect.js';
import type { Target } from '../engine/target.js';
import { describeNode } from '../model/describe-node.js';
import type { DragContent } from '../model/input.js';
import type { DropOptions, DropPayload } from './options.js';
import { isDropAccepted, reachTarget, shiftOf, waitForApps } from './pointer/drop-target.js';
import { pointAt } from './pointer/point-at.js';

function isFile(file: unknown): boolean {
  return isRecord(file) ? typeof file.name === 'string' && file.buffer instanceof Uint8Array : typeof file === 'string';
}

function contentOf(payload: DropPayload): DragContent {
  const { files = [], data = {}, ...others } = isRecord(payload) ? (payload as DropPayload) : {};
  const content = { files: [files].flat(), data };
  const isValid =
    Object.keys(others).length === 0 &&
    content.files.every(isFile) &&
    isRecord(data) &&
    Object.values(data).every((each) => typeof each === 'string') &&
    content.files.length + Object.keys(data).length > 0;
  if (isValid) return content;
  throw new HandsError(
    'invalid_argument',
    'Give "files", with paths or { name, buffer }, or "data", with a string for each MIME type, or both.',
  );
}

export async function drop(
  target: Target,
  progress: Progress,
  payload: DropPayload,
  options: DropOptions,
): Promise<void> {
  const { ports } = target.scope;
  const begin = await ports.dragSource.prepare(contentOf(payload));
  const goal = await pointAt(target, progress, options);
  const drag = { shift: shiftOf(ports, goal, options.position), isNative: async () => true };
  await ports.input.holdDrag({ progress }, begin, async () => {
    const node = await reachTarget(target, progress, drag, { targetPosition: options.position });
    if (!(await takesEffect(ports, progress, () => isDropAccepted(ports, progress))))
      throw new HandsError('no_effect', `The ${describeNode(node)} does not accept the drop.`);
  });
  await waitForApps(ports, [goal]);
}
