// A picture of an element, a window or an app, with its masks and without its caret.

import colorString from 'color-string';
import { HandsError } from '../../base/errors.js';
import { saveFile } from '../../base/files.js';
import type { Progress } from '../../base/progress.js';
import type { CaptureSubject, SeatPort } from '../../engine/ports.js';
import type { QueryResult } from '../../engine/read-query.js';
import type { Target } from '../../engine/target.js';
import { waitUntil } from '../../engine/wait.js';
import type { Field } from '../../model/driver.js';
import {
  type Box,
  enclose,
  grow,
  intersect,
  isEmpty,
  type Point,
  scaleBox,
  subtract,
  translate,
} from '../../model/geometry.js';
import { eraseCaret } from '../../model/image/caret.js';
import { blankImage, draw, fillBox, type Image, type Rgb } from '../../model/image/image.js';
import { encodePng } from '../../model/image/png.js';
import { isField, type UiNode } from '../../model/node.js';
import { visiblePart } from '../../model/placement.js';
import { refuseWindowless } from '../../model/states.js';
import { flatten } from '../../model/traversal.js';
import { findEnclosingPart, findMaskedPart } from '../../selectors/pixels/landmarks.js';
import type { Container } from '../../selectors/selector.js';
import type { PictureOptions, ScreenCaptureOptions } from '../options.js';
import { scrollIntoView } from '../scroll-into-view.js';

/** In a text with these, the caret need not be beside the characters that come before and after it. */
const MIXED_CONTENT = /[\ufffc\p{sc=Arabic}\p{sc=Hebrew}]/u;

/** Besides `timeout` and `path`. */
export const PICTURE_OPTIONS = ['scale', 'clip', 'mask', 'maskColor', 'caret', 'fullPage', 'animations'];

/** The options as a user gave them. A mask that was no locator is undefined. */
export type PictureRequest = PictureOptions & { mask?: (Target | undefined)[] };

/** With `byContentBoxes`, elements and masks are framed as in the first format of baselines. See `contentBox` of UiNode. */
export type Framing = PictureOptions & { masks: Target[]; byContentBoxes?: boolean };

export function framingOf({ scope }: Target, { mask = [], ...options }: PictureRequest): Framing {
  if (!Array.isArray(mask) || !mask.every((each): each is Target => each?.scope.ports === scope.ports))
    throw new HandsError('invalid_argument', 'mask must be a list of locators of the same desktop.');
  return { ...options, masks: mask };
}

export interface Picture {
  image: Image;
  /** Another form in which a baseline may have it. See `eraseCaret`. */
  asStored?: Image;
  /** It would differ with `byContentBoxes`. */
  hasContentBoxes?: boolean;
  /** Pixels for each logical one. */
  scale: number;
  /** What it is of. */
  subjects: UiNode[];
  /** The elements in it, outer ones first, with their places in the image and the snapshots that they are from. */
  widgets: { node: UiNode; box: Box; top: Container }[];
}

function scaleOf(seat: Pick<SeatPort, 'scale' | 'capture'>, { scale = 'device' }: ScreenCaptureOptions): number {
  if (scale !== 'css' && scale !== 'device')
    throw new HandsError('invalid_argument', `scale must be 'css' or 'device', not ${JSON.stringify(scale)}.`);
  return scale === 'css' ? 1 : seat.scale;
}

function colourOf({ maskColor = '#FF00FF' }: Framing): Rgb {
  const [red, green = 0, blue = 0] = colorString.get.rgb(String(maskColor)) ?? [];
  if (red === undefined)
    throw new HandsError(
      'invalid_argument',
      `maskColor must be a CSS colour, such as '#FF00FF', not ${JSON.stringify(maskColor)}.`,
    );
  return [red, green, blue];
}

function clipped(area: Box, clip: Box | undefined): Box {
  const part = clip ? intersect(translate(clip, area), area) : area;
  if (isEmpty(part) || Number.isNaN(part.width + part.height))
    throw new HandsError(
      'invalid_argument',
      `clip must be a box of which some lies in the picture of ${area.width}x${area.height}.`,
    );
  return part;
}

/** The windows, bottom first, as they lie on the screen; `undefined` stands for all of it. */
export async function captureWindows(
  seat: Pick<SeatPort, 'scale' | 'capture'>,
  windows: CaptureSubject[],
  options: ScreenCaptureOptions,
  area?: Box,
): Promise<{ image: Image; origin: Point }> {
  const scale = scaleOf(seat, options);
  const frames = await Promise.all(windows.map((window) => seat.capture(window, scale)));
  const origin = scaleBox(clipped(area ?? enclose(frames.map(({ bounds }) => bounds)), options.clip), scale);
  const image = blankImage(origin);
  for (const frame of frames) draw(image, frame, subtract(scaleBox(frame.bounds, scale), origin));
  return { image, origin };
}

export async function savePng(image: Image, path: string | undefined): Promise<Buffer> {
  if (/\.(jpe?g|webp)$/i.test(path ?? ''))
    throw new HandsError('invalid_argument', `A screenshot is a PNG, so its path cannot be ${path}.`);
  const png = encodePng(image);
  if (path) await saveFile(path, png);
  return png;
}

/** What is not on the screen does not matter to a picture. */
function whatShows(target: Target, progress: Progress, isNeeded: boolean): Promise<QueryResult> {
  return waitUntil<QueryResult>(target, progress, {
    isStrict: false,
    ignoresUnseen: true,
    handlesInterruptions: isNeeded,
    judge: (view) =>
      isNeeded && view.matches.every(({ window }) => window.minimized)
        ? { waitingFor: 'the app has no window that shows' }
        : { value: { ...view, matches: view.matches.filter(({ window }) => !window.minimized) } },
  });
}

/** The windows of an app, or the one element of a locator, which is scrolled into view. */
export async function findSubjects(target: Target, progress: Progress): Promise<QueryResult> {
  if (target.isApp) return whatShows(target, progress, true);
  const { node, view } = await scrollIntoView(target, progress);
  return { ...view, matches: [node] };
}

/** Undefined where that is not sure. */
async function surroundingsOfCaret({ driver }: UiNode, { text, caret }: Field): Promise<Box | undefined> {
  if (MIXED_CONTENT.test(text)) return undefined;
  const neighbours = [caret - 1, caret].filter((index) => /[^\n]/.test(text[index] ?? ''));
  const boxes = await Promise.all(neighbours.map((index) => driver.locateText(index)));
  const [first] = boxes;
  return first && boxes.every((box) => box !== undefined) ? grow(enclose(boxes), first.height / 2) : undefined;
}

/** `area` is on the screen, and defaults to the element, or to all of the windows with their popups. */
export async function takePicture(target: Target, progress: Progress, framing: Framing, area?: Box): Promise<Picture> {
  const { seat, pixels } = target.scope.ports;
  const { caret = 'hide' } = framing;
  if (caret !== 'hide' && caret !== 'initial')
    throw new HandsError('invalid_argument', `caret must be 'hide' or 'initial', not ${JSON.stringify(caret)}.`);
  const [scale, colour] = [scaleOf(seat, framing), colourOf(framing)];
  const { matches: subjects, top } = await findSubjects(target, progress);
  subjects.forEach(refuseWindowless);
  const masked = await Promise.all(framing.masks.map((mask) => whatShows(mask, progress, false)));
  const windows = seat.windows.map(({ id }) => id).filter((id) => subjects.some(({ window }) => window.id === id));
  if (windows.length === 0) return takePicture(target, progress, framing, area);
  const [first] = subjects;
  const masks = masked.flatMap(({ matches }) => matches);
  const foundParts = new Map<UiNode, Box | undefined>();
  if (first?.unknown.drift && !area) foundParts.set(first, await findEnclosingPart(pixels, first));
  for (const mask of masks) if (mask.unknown.drift) foundParts.set(mask, await findMaskedPart(pixels, mask, masks));
  const partOf = (node: UiNode): Box | undefined =>
    foundParts.has(node)
      ? foundParts.get(node)
      : visiblePart(framing.byContentBoxes && node.contentBox ? { ...node, box: node.contentBox } : node);
  const { image, origin } = await captureWindows(seat, windows, framing, area ?? (first?.parent && partOf(first)));

  const place = (nodes: UiNode[]): Picture['widgets'] =>
    nodes.flatMap((node) => {
      const part = node.visible && windows.includes(node.window.id) && (node.parent ? partOf(node) : node.box);
      return part ? { node, top, box: translate(scaleBox(part, scale), { x: -origin.x, y: -origin.y }) } : [];
    });
  const widgets = place(flatten(windows.flatMap((id) => top.children.filter(({ window }) => window.id === id))));
  const field = widgets.findLast(({ node }) => node.focused === true && node.editable !== false && node.window.active);
  // Beside a selection, most toolkits draw no caret, and the edge of the selection would be taken for one.
  const content = caret === 'hide' && field && isField(field.node) ? await field.node.driver.readField() : undefined;
  let asStored: Image | undefined;
  if (caret === 'hide' && field && content?.start === content?.end) {
    const controls = place(
      flatten(field.node.children).filter(({ role }) => role === 'scrollbar' || role === 'button'),
    );
    const near = content && (await surroundingsOfCaret(field.node, content));
    asStored = eraseCaret(image, scale, {
      field: field.box,
      controls: controls.map(({ box }) => box),
      near: near && translate(scaleBox(near, scale), { x: -origin.x, y: -origin.y }),
    });
  }
  for (const { box } of place(masks)) for (const each of [image, asStored ?? []].flat()) fillBox(each, box, colour);
  const hasContentBoxes = [...subjects, ...masks].some(({ contentBox }) => contentBox);
  return { image, asStored, hasContentBoxes, scale, subjects, widgets };
}
