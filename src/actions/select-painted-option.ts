// Picks a choice by OCR, from the open list of a combo box whose toolkit has no nodes for its choices.

import { HandsError } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import { readQuery } from '../engine/read-query.js';
import { MAX_PIXELS_PER_NOTCH, turnWheel } from '../engine/scroll.js';
import type { Target } from '../engine/target.js';
import { currentMatches, waitForElement } from '../engine/wait.js';
import { describeNode } from '../model/describe-node.js';
import { centre, intersect } from '../model/geometry.js';
import { boundsOf, crop } from '../model/image/image.js';
import type { UiNode } from '../model/node.js';
import { toPixels } from '../model/screen.js';
import { asLiteral } from '../model/text.js';
import { flatten, rootOf } from '../model/traversal.js';
import type { SeatSurface } from '../model/window.js';
import type { Choice } from '../selectors/options.js';
import { step } from '../selectors/query.js';
import { parseChoice } from '../selectors/steps/choices.js';
import { pointAt } from './pointer/point-at.js';

/** The list, if one without nodes for its choices has opened since `combo` was read. `self` finds that combo box. */
export async function findPaintedList(
  self: Target,
  progress: Progress,
  combo: UiNode,
): Promise<SeatSurface | undefined> {
  const { id, surfaces } = combo.window;
  const popups = (self.scope.windows().find((window) => window.id === id)?.surfaces ?? []).filter(
    (surface) => surface.kind === 'popup' && !surfaces.some((old) => old.id === surface.id),
  );
  // A tooltip takes no input.
  if (combo.hidesChoices || popups.length === 0) return popups.findLast(({ grab }) => grab);
  const views = flatten((await currentMatches(self, progress, true)).map(rootOf)).filter(({ isOpaque }) => isOpaque);
  return popups.findLast((popup) => views.some(({ surface }) => surface === popup.id));
}

export function labelToRead(combo: UiNode, choice: Choice): string {
  const { text, index } = parseChoice(choice);
  if (text && index === undefined) return text;
  throw new HandsError(
    'unsupported',
    `The toolkit does not expose the choices of ${describeNode(combo)}, so they are read from the screen. Give the label alone.`,
  );
}

/** Scrolls down the list and then up, until the label shows. Resolves to the text that it has clicked. */
export async function pickPainted(
  { scope }: Target,
  progress: Progress,
  combo: UiNode,
  popup: SeatSurface,
  label: string,
): Promise<UiNode> {
  const { ports } = scope;
  const window: Target = { scope, query: [step('windowWithId', combo.window.id, combo.window.title)] };
  const texts = { scope, query: [...window.query, step('getByScreenText', label, { exact: true })] };
  const view = popup.geometry;
  const stride = Math.max(1, Math.floor(view.height / MAX_PIXELS_PER_NOTCH));
  const look = async (): Promise<Buffer | undefined> => {
    const capture = await ports.pixels.capture(await waitForElement(window, progress));
    return capture && crop(capture.image, intersect(toPixels(capture, view), boundsOf(capture.image))).data;
  };
  for (const direction of [1, -1]) {
    for (let hasMoved = true; hasMoved; ) {
      await ports.pixels.waitUntilStill(combo.window);
      const { matches } = await readQuery(texts, { details: [], freshness: 'cached' });
      const index = matches.findIndex(({ surface }) => surface === popup.id);
      if (index >= 0) return pointAt({ scope, query: [...texts.query, step('nth', index)] }, progress, {}, {});
      progress.throwIfOver();
      const before = await look();
      await turnWheel(ports, progress, combo, { view, point: centre(view) }, { x: 0, y: direction * stride });
      hasMoved = before !== undefined && (await look())?.equals(before) === false;
    }
  }
  throw new HandsError('not_found', `OCR finds no choice ${asLiteral(label)} in the list of ${describeNode(combo)}.`);
}
