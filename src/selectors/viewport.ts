// How much of an element is on the screen, for `toBeInViewport` and the filter `inViewport`.

import { HandsError } from '../base/errors.js';
import { describeNode } from '../model/describe-node.js';
import { type Landmark, sharesInView, shiftOf } from '../model/drift.js';
import { area, type Box, intersect } from '../model/geometry.js';
import type { UiNode } from '../model/node.js';
import { visiblePart } from '../model/placement.js';
import { refuseWindowless } from '../model/states.js';
import { ancestry, pageOf } from '../model/traversal.js';
import type { Gaps, Lookups } from './gaps.js';
import { findClippings, withFrames } from './pages/clipping.js';
import { fillsOnScreen, isPartOnScreen } from './pages/on-screen.js';
import { findLandmarks, unknownPlace } from './pixels/landmarks.js';

/** The share of an element that is taken to show, or else why that is not known well enough. */
type Sighting = number | HandsError;

function shareOf({ box }: UiNode, part: Box | undefined): number {
  return part && box ? area(part) / area(box) : 0;
}

/** A page has lengths in fractions of a pixel, which may leave a hair of an element outside its container. */
export function rounded(share: number): number {
  return Number(share.toFixed(3));
}

export function reaches(share: number, ratio: number): boolean {
  return share > 0 && Math.max(share, rounded(share)) >= ratio;
}

/** A tree only guesses which elements of a page cut off their content, so the page is asked, or else the screen. */
async function lookInPage(node: UiNode, ratio: number, { pages, pixels }: Lookups): Promise<Sighting> {
  const line = withFrames(node);
  const parts = await Promise.all(
    line.map(async (each) => {
      const [part, box] = [(await findClippings([each], pages)).get(each)?.part, each.box];
      if (!part || !box) return undefined;
      const [x, y] = [box.x + part.x * box.width, box.y + part.y * box.height];
      return { x, y, width: part.width * box.width, height: part.height * box.height };
    }),
  );
  const viewports = line.flatMap((each) => [pageOf(each)?.box ?? [], pageOf(each)?.clip ?? []].flat());
  const most = [...parts.filter((part) => part !== undefined), ...viewports, node.box ?? []].flat().reduce(intersect);
  // The list of a select element has a surface of its own, and may reach beyond the page.
  const isTooFarOut = node.surface === pageOf(node)?.surface && !reaches(shareOf(node, most), ratio);
  if (!parts.includes(undefined) || isTooFarOut) return shareOf(node, most);
  const part = visiblePart(node);
  // The browser itself has it as off the screen.
  if (!part && node.inferred.collapse) return 0;
  const isEnough = part && reaches(shareOf(node, part), ratio);
  const isSeen = isEnough && (await (ratio > 0 ? fillsOnScreen(node, part) : isPartOnScreen(node, pixels)));
  return isSeen
    ? shareOf(node, part)
    : new HandsError('unknown_state', `The page does not tell how much of the ${describeNode(node)} it cuts off.`);
}

/** For an element that may lie beside its box. The verdict has to be the same wherever it is. */
async function lookAtDrifting(node: UiNode, box: Box, ratio: number, { pixels }: Lookups): Promise<Sighting> {
  const judge = (landmarks: Landmark[]): number | undefined => {
    const [least, most] = sharesInView(box, node.clip, shiftOf(node, landmarks));
    const ownInk = landmarks.find((each) => ancestry(each.node).includes(node))?.ink;
    const sure = Math.max(least, shareOf(node, ownInk));
    return reaches(sure, ratio) ? sure : reaches(most, ratio) ? undefined : most;
  };
  return judge([]) ?? judge(await findLandmarks(pixels, node)) ?? unknownPlace(node);
}

/** Each share is known just well enough to tell whether it reaches `ratio`. */
export class ViewportShares {
  readonly #sightings = new WeakMap<UiNode, Sighting>();

  constructor(private readonly ratio: number) {}

  /** Queues a task for the elements whose share the tree does not tell. */
  ask(nodes: UiNode[], gaps: Gaps): void {
    const unknown = nodes.filter((node) => (node.isInPage || node.unknown.drift) && !this.#sightings.has(node));
    for (const node of unknown) {
      const { box } = node;
      if (!box) continue;
      gaps.tasks.set(box, async (lookups) => {
        const { ratio } = this;
        const sighting = node.isInPage ? lookInPage(node, ratio, lookups) : lookAtDrifting(node, box, ratio, lookups);
        this.#sightings.set(node, await sighting);
      });
    }
  }

  get(node: UiNode): Sighting {
    refuseWindowless(node);
    if (node.driver.host && node.visible && !node.box)
      throw new HandsError('unsupported', `The host gives no bounds for ${describeNode(node)}.`);
    return this.#sightings.get(node) ?? shareOf(node, visiblePart(node));
  }
}
