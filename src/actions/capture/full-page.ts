// A picture of all of a scrolled view: the wheel takes it to the top, down to the bottom, and back.

import { HandsError } from '../../base/errors.js';
import type { Progress } from '../../base/progress.js';
import { waitForUnblocked } from '../../engine/modality.js';
import { quietPoint, turnWheel } from '../../engine/scroll.js';
import { sameWidget, type Target } from '../../engine/target.js';
import { describeNode } from '../../model/describe-node.js';
import { add, area, type Box, type Point, sameBox, translate } from '../../model/geometry.js';
import { sameImage } from '../../model/image/image.js';
import { stitch } from '../../model/image/stitch.js';
import { isPixelMatch, type UiNode } from '../../model/node.js';
import { visiblePart } from '../../model/placement.js';
import { flatten } from '../../model/traversal.js';
import { findExactShift } from '../../selectors/pixels/landmarks.js';
import { type Framing, findSubjects, type Picture, takePicture } from './picture.js';
import { ScrollMeasurer } from './scroll-measurer.js';

const SCROLLING_ROLES = new Set(['document', 'table', 'tree', 'list', 'listbox']);

/** In logical pixels. No toolkit scrolls much further for one notch. */
const LONG_NOTCH = 130;

const MAX_TRIED_VIEWS = 4;

function mayScroll(node: UiNode): boolean {
  const clips = node.children.some(({ clip, surface }) => surface === node.surface && !sameBox(clip, node.clip));
  return (
    clips ||
    isCutOff(node) ||
    node.isOpaque ||
    node.isTreeless ||
    (node.multiline && node.role === 'textbox') ||
    SCROLLING_ROLES.has(node.role)
  );
}

function isCutOff(view: UiNode): boolean {
  const isCut = ({ box, clip }: UiNode): boolean =>
    !box || box.y < clip.y - 8 || box.y + box.height > clip.y + clip.height + 8;
  return view.children.some((child) => child.visible && child.surface === view.surface && isCut(child));
}

class Scroller {
  /** In the picture's pixels, from where the view was at first. */
  offset = 0;
  #pixelsPerNotch: number | undefined;
  /** A turn that meets an end goes less far, so the rate is only sure once a second turn has gone on from a first. */
  #isRateSure = false;
  #lastDirection = 0;

  constructor(
    private readonly target: Target,
    private readonly progress: Progress,
    private readonly at: { node: UiNode; view: Box; point: Point },
    private readonly shoot: () => Promise<Picture>,
    private readonly measurer: ScrollMeasurer,
    public picture: Picture,
  ) {}

  /** Turns as far as leaves half of the view in sight, or to `goal` if that is nearer. False if nothing moved. */
  async step(direction: 1 | -1, goal?: number): Promise<boolean> {
    const { image, scale } = this.picture;
    const rate = this.#pixelsPerNotch;
    const stride = image.height / 2 / (rate && this.#isRateSure ? rate : LONG_NOTCH * scale);
    const usual = stride < 1 ? stride : Math.floor(stride);
    const notches = goal === undefined || !rate ? usual : Math.min(usual, Math.abs(goal - this.offset) / rate);
    const { node, view } = this.at;
    this.progress.throwIfOver();
    await turnWheel(this.target.scope.ports, this.progress, node, this.at, { x: 0, y: direction * notches });
    const next = await this.shoot();

    const part = next.subjects[0] && visiblePart(next.subjects[0]);
    if (part?.y !== view.y || part.height !== view.height)
      throw new HandsError(
        'unsupported',
        `fullPage: the wheel moved a view around ${describeNode(node)}. Take the picture of that one.`,
      );
    const shift = await this.measurer.measure(this.picture, next, direction * notches);
    if (shift > 0 && (notches === usual || !this.#isRateSure))
      this.#pixelsPerNotch = Math.max(rate ?? 0, shift / notches);
    this.#isRateSure ||= shift > 0 && this.#lastDirection === direction;
    this.#lastDirection = shift > 0 ? direction : 0;
    this.offset += direction * shift;
    this.picture = next;
    return shift > 0;
  }

  /** In one turn, which may go too far. */
  async jumpToTop(top: Picture, offset: number): Promise<void> {
    const notches = Math.ceil((this.offset - offset) / (this.#pixelsPerNotch ?? 1));
    await turnWheel(this.target.scope.ports, this.progress, this.at.node, this.at, { x: 0, y: -notches });
    this.picture = await this.shoot();
    await this.measurer.reset();
    // A toolkit that flicks has stopped short.
    if (!sameImage(top.image, this.picture.image)) while (await this.step(-1));
    this.offset = offset;
  }

  async returnToStart(first: Picture): Promise<void> {
    // A list that scrolls by rows adds up small turns.
    for (let fruitless = 0; this.offset !== 0 && fruitless < 8; ) {
      const distance = Math.abs(this.offset);
      await this.step(this.offset > 0 ? -1 : 1, 0);
      if (Math.abs(this.offset) >= distance) fruitless++;
    }
    if (Math.abs(this.offset) > this.picture.scale && !sameImage(first.image, this.picture.image))
      throw new HandsError(
        'no_effect',
        `fullPage: the wheel could not bring the view back: it is ${this.offset} pixels off.`,
      );
  }
}

/** Undefined if it does not scroll. */
async function joinView(target: Target, progress: Progress, framing: Framing): Promise<Picture | undefined> {
  const { ports } = target.scope;
  const node = await waitForUnblocked(target, progress);
  const view = visiblePart(node);
  const quiet = view && quietPoint(view, node);
  if (!view || !quiet) return undefined;
  const shift = await findExactShift(ports.pixels, node);
  const point = { ...quiet, ...add(quiet, shift) };
  const shoot = async (): Promise<Picture> => {
    // Or the row under it would be lit in each part.
    await ports.input.leave({ progress });
    ports.activity.expectPaint(node.window.pid);
    await ports.activity.settle([node.window]);
    return takePicture(target, progress, framing, translate(view, shift));
  };
  const first = await shoot();
  const measurer = new ScrollMeasurer(node, view);
  await measurer.reset();
  const scroller = new Scroller(target, progress, { node, view, point }, shoot, measurer, first);
  while (await scroller.step(-1));
  const { offset: start, picture: top } = scroller;
  const parts = [{ ...top, offset: 0 }];
  // GTK stretches beyond an end, and the next turns only undo that.
  for (let tries = 0; tries < 3 && parts.length === 1; tries++) {
    while (await scroller.step(1)) parts.push({ ...scroller.picture, offset: scroller.offset - start });
  }
  if (parts.length === 1) return undefined;
  if (-start < scroller.offset) await scroller.jumpToTop(top, start);
  await scroller.returnToStart(first);
  const { image, left } = stitch(parts, scroller.picture.scale);
  const widgets = parts.flatMap((part) =>
    part.widgets.map((each) => ({ ...each, box: translate(each.box, { x: -left, y: part.offset }) })),
  );
  return { ...scroller.picture, image, widgets };
}

export async function takeFullPage(target: Target, progress: Progress, framing: Framing): Promise<Picture> {
  if (framing.clip) throw new HandsError('invalid_argument', 'fullPage cannot be used with clip.');
  const { scope } = target;
  const { input } = scope.ports;
  const { matches } = await findSubjects(target, progress);
  const size = (node: UiNode): number => area(visiblePart(node) ?? { width: 0, height: 0 });

  const views = flatten(matches)
    .filter((node) => size(node) > 0 && (mayScroll(node) || (matches.includes(node) && node.parent)))
    .sort((a, b) => size(b) - size(a));
  const pointer = input.position;
  try {
    for (const view of views.slice(0, MAX_TRIED_VIEWS)) {
      const itself = isPixelMatch(view) ? target : sameWidget(target, view);
      const picture = await joinView(itself, progress, framing);
      if (picture) return picture;
    }
  } finally {
    if (pointer && progress.remaining > 0) await input.move({ progress }, pointer);
  }
  const stuck = views.find(isCutOff);
  if (stuck)
    throw new HandsError(
      'unsupported',
      `fullPage: ${describeNode(stuck)} has more than it shows, but the wheel does not scroll it.`,
    );
  return takePicture(target, progress, framing);
}

/** What `screenshot` gives: the picture once the windows have stopped painting, or have gone on for too long. */
export async function takeScreenshot(target: Target, progress: Progress, framing: Framing): Promise<Picture> {
  await findSubjects(target, progress);
  await target.scope.ports.activity.quiet(target.scope.windows());
  return (framing.fullPage ? takeFullPage : takePicture)(target, progress, framing);
}
