import type { TimeoutOptions } from '../../actions/options.js';
import { HandsError } from '../../base/errors.js';
import { describeNode } from '../../model/describe-node.js';
import { area, type Box, intersect } from '../../model/geometry.js';
import type { UiNode } from '../../model/node.js';
import { visiblePart } from '../../model/placement.js';
import { refuseWindowless } from '../../model/states.js';
import { pageOf } from '../../model/traversal.js';
import type { Lookups } from '../../selectors/gaps.js';
import { findClippings, withFrames } from '../../selectors/pages/clipping.js';
import { fillsOnScreen, isPartOnScreen } from '../../selectors/pages/on-screen.js';
import { type Condition, type Finding, ofElement } from '../condition.js';
import { stateMatcher } from '../matcher.js';

/** The options of `toBeInViewport`. */
export interface ToBeInViewportOptions extends TimeoutOptions {
  /** The least share of the element's area that has to show, from 0 to 1. By default any part will do. */
  ratio?: number;
}

/** The part of an element that is taken to show. */
interface Sighting {
  part: Box | undefined;
  /** Neither its page nor the screen bears out what that part would mean for the assertion. */
  isGuess?: boolean;
}

function shareOf({ box }: UiNode, part: Box | undefined): number {
  return part && box ? area(part) / area(box) : 0;
}

/** A page has lengths in fractions of a pixel, which may leave a hair of an element outside its container. */
function rounded(share: number): number {
  return Number(share.toFixed(3));
}

function reaches(share: number, ratio: number): boolean {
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
  if (!parts.includes(undefined) || isTooFarOut) return { part: most };
  const part = visiblePart(node);
  // The browser itself has it as off the screen.
  if (!part && node.inferred.collapse) return { part };
  const isEnough = part && reaches(shareOf(node, part), ratio);
  const isSeen = isEnough && (await (ratio > 0 ? fillsOnScreen(node, part) : isPartOnScreen(node, pixels)));
  return { part, isGuess: !isSeen };
}

function inViewport(ratio = 0): Condition {
  if (!(ratio >= 0 && ratio <= 1))
    throw new HandsError('invalid_argument', `The ratio must be from 0 to 1, not ${ratio}.`);
  const sightings = new WeakMap<UiNode, Sighting>();
  const test = (node: UiNode): Finding => {
    refuseWindowless(node);
    if (node.driver.host && node.visible && !node.box)
      throw new HandsError('unsupported', `The host gives no bounds for ${describeNode(node)}.`);
    const { part, isGuess } = sightings.get(node) ?? { part: visiblePart(node) };
    if (isGuess)
      throw new HandsError(
        'unknown_state',
        `The page does not tell how much of the ${describeNode(node)} it cuts off.`,
      );
    const share = shareOf(node, part);
    return { holds: reaches(share, ratio), received: `viewport ratio ${rounded(share)}` };
  };
  const expected = ratio > 0 ? `at least ${ratio} of it in the viewport` : 'in the viewport';
  return {
    ...ofElement(expected, test, { whenAbsent: false }),
    inspect([node], gaps) {
      if (node?.isInPage && node.box && !sightings.has(node))
        gaps.tasks.set(sightings, async (lookups) => void sightings.set(node, await lookInPage(node, ratio, lookups)));
    },
  };
}

/**
 * Ensures that at least a part of the element is on the screen, and is neither scrolled out of view nor cut off by a
 * container.
 *
 * @example
 * ```ts
 * await expect(app.getByText('Row 500')).toBeInViewport({ ratio: 1 });
 * ```
 */
export const toBeInViewport = stateMatcher<ToBeInViewportOptions>({
  options: ['ratio'],
  condition: ({ ratio }) => inViewport(ratio),
  agent: null,
  inspector: null,
});
