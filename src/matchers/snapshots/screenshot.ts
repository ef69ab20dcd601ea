// Waits for a still picture that is like a baseline, or unlike it.

import { takeFullPage } from '../../actions/capture/full-page.js';
import { type Framing, type Picture, takePicture } from '../../actions/capture/picture.js';
import { pause } from '../../base/clock.js';
import { hasCode, messageOf } from '../../base/errors.js';
import { poll } from '../../base/poll.js';
import { Progress } from '../../base/progress.js';
import type { Call } from '../../engine/instrumentation.js';
import { withMenuOpen } from '../../engine/menu-path.js';
import { formatCallLog, supervise } from '../../engine/operation.js';
import type { Target } from '../../engine/target.js';
import { type Box, containsPoint, enclose } from '../../model/geometry.js';
import { changedPixels, compareImages, type Difference } from '../../model/image/diff.js';
import type { Image } from '../../model/image/image.js';
import type { Tolerance } from '../../model/image/tolerance.js';
import { bestLocator } from '../../selectors/explain.js';

/** A picture is still once it has stayed the same for this long: longer if it has moved, as a busy machine makes pauses. */
const STILL_TIME = { usual: 100, afterMoving: 300 };

/** Scrolling through a page and back is no waiting, so it has this long beyond the timeout. */
const FULL_PAGE_TIME = 60_000;

const MAX_NAMED_WIDGETS = 10;

export interface ScreenshotWait extends Tolerance {
  /** Undefined if any still picture will do. */
  baseline?: Image;
  isNot: boolean;
  timeout: number;
  signal?: AbortSignal;
  call: Call;
}

export interface ScreenshotOutcome {
  isMet: boolean;
  /** The last that was taken. */
  picture?: Picture;
  /** Set if that was not still. */
  previous?: Image;
  /** From the baseline, or else from the previous picture. */
  difference?: Difference;
  /** What ended the wait, unless it simply ran out of time. */
  problem?: string;
  callLog: string;
}

function differenceFrom(wait: ScreenshotWait, { image, asStored }: Picture): Difference | undefined {
  const { baseline } = wait;
  if (!baseline || (asStored && !compareImages(baseline, asStored, wait))) return undefined;
  return compareImages(baseline, image, wait);
}

async function watchPictures(
  target: Target,
  progress: Progress,
  framing: Framing,
  wait: ScreenshotWait,
  outcome: ScreenshotOutcome,
): Promise<void> {
  const { baseline, isNot, timeout } = wait;
  const { activity, changes, clock } = target.scope.ports;
  const deadline = timeout === 0 ? Number.POSITIVE_INFINITY : clock.now() + timeout;
  let isSettling = false;
  let still: { image: Image; since: number; needed: number } | undefined;
  // It ends by itself, since a picture that has stopped moving at the deadline is still watched until it counts as still.
  await poll(changes, { interval: () => (isSettling ? 0 : STILL_TIME.usual) }, async () => {
    const { paints } = activity;
    const wasQuiet = activity.isQuiet(target.scope.windows());
    const shown = await takePicture(target, progress, framing);
    const movement = still && compareImages(still.image, shown.image, wait);
    if (movement) {
      progress.log('the picture is changing');
      Object.assign(outcome, { picture: shown, previous: still?.image, difference: movement });
      if (clock.now() > deadline) return true;
    }
    if (!still || movement)
      still = {
        image: shown.image,
        since: clock.now(),
        needed: movement ? STILL_TIME.afterMoving : STILL_TIME.usual,
      };
    const age = clock.now() - still.since;
    // A new baseline is always watched for a while, since nothing else says that it is the right one.
    isSettling = age < still.needed && !(baseline && wasQuiet && paints === activity.paints);
    if (isSettling) return void (await pause(clock, STILL_TIME.usual / 2 + 1));
    const picture = framing.fullPage ? await takeFullPage(target, progress, framing) : shown;
    let difference = differenceFrom(wait, picture);
    if (difference && shown.hasContentBoxes) {
      const asBefore = await (framing.fullPage ? takeFullPage : takePicture)(target, progress, {
        ...framing,
        byContentBoxes: true,
      });
      if (!differenceFrom(wait, asBefore)) difference = undefined;
    }
    Object.assign(outcome, { picture, difference, previous: undefined, isMet: (difference !== undefined) === isNot });
    if (outcome.isMet) return true;
    progress.log(difference?.summary ?? 'the picture is like the baseline');
    return age >= still.needed && clock.now() > deadline;
  });
}

/** Never rejects for what the app does. */
export async function waitForScreenshot(
  target: Target,
  framing: Framing,
  wait: ScreenshotWait,
): Promise<ScreenshotOutcome> {
  const timeout = wait.timeout && wait.timeout + (framing.fullPage ? FULL_PAGE_TIME : 0);
  const progress = new Progress(timeout, target.scope.ports.clock, wait.signal);
  const outcome: ScreenshotOutcome = { isMet: false, callLog: '' };
  try {
    await supervise(target.scope, progress, wait.call, () =>
      withMenuOpen(target, progress, () => watchPictures(target, progress, framing, wait, outcome)),
    );
  } catch (error) {
    outcome.isMet = false;
    outcome.problem = outcome.picture && hasCode(error, 'timeout') ? undefined : messageOf(error);
  }
  return { ...outcome, callLog: formatCallLog(progress) };
}

/** A line for each widget that has changed pixels, those with most first. A pixel counts for the innermost. */
export function describeChanges({ widgets, scale }: Picture, difference: Difference): string[] {
  const telling = widgets.filter(({ node }) => node.role !== 'generic' || node.text).reverse();
  const changes = new Map<(typeof widgets)[number], { count: number; box: Box }>();
  let row: { y: number; widgets: typeof widgets } | undefined;
  for (const point of changedPixels(difference)) {
    if (row?.y !== point.y)
      row = { y: point.y, widgets: telling.filter(({ box }) => box.y <= point.y && point.y < box.y + box.height) };
    const widget = row.widgets.find(({ box }) => containsPoint(box, point));
    if (!widget) continue;
    const pixel = { ...point, width: 1, height: 1 };
    const known = changes.get(widget);
    changes.set(widget, { count: (known?.count ?? 0) + 1, box: known ? enclose([known.box, pixel]) : pixel });
  }
  const sorted = [...changes].sort(([, a], [, b]) => b.count - a.count);
  const lines = sorted.slice(0, MAX_NAMED_WIDGETS).map(([{ node, top }, { count, box }]) => {
    const [x, y, width, height] = [box.x, box.y, box.width, box.height].map((value) => Math.round(value / scale));
    const place = node.parent ? '' : `, within ${width}x${height} at ${x},${y}`;
    return `${bestLocator(node, top)}: ${count} pixels${place}`;
  });
  return sorted.length > lines.length ? [...lines, `and ${sorted.length - lines.length} more`] : lines;
}
