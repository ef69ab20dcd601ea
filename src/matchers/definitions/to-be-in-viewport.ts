import type { TimeoutOptions } from '../../actions/options.js';
import { HandsError } from '../../base/errors.js';
import { describeNode } from '../../model/describe-node.js';
import { area, type Box, intersect } from '../../model/geometry.js';
import type { UiNode } from '../../model/node.js';
import type { PageQuestions } from '../../model/page-questions.js';
import { visiblePart } from '../../model/placement.js';
import { refuseWindowless } from '../../model/states.js';
import { pageOf } from '../../model/traversal.js';
import { findClippings, withFrames } from '../../selectors/pages/clipping.js';
import { type Condition, type Finding, ofElement } from '../condition.js';
import { stateMatcher } from '../matcher.js';

/** The options of `toBeInViewport`. */
export interface ToBeInViewportOptions extends TimeoutOptions {
  /** The least share of the element's area that has to show, from 0 to 1. By default any part will do. */
  ratio?: number;
}

/** A tree only guesses which elements of a page cut off their content. Undefined if the page does not tell either. */
async function findPartInPage(node: UiNode, pages: PageQuestions | undefined): Promise<Box | undefined> {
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
  return parts[0] && [...parts.filter((part) => part !== undefined), ...viewports].reduce(intersect);
}

function inViewport(ratio = 0): Condition {
  if (!(ratio >= 0 && ratio <= 1))
    throw new HandsError('invalid_argument', `The ratio must be from 0 to 1, not ${ratio}.`);
  const partsInPages = new WeakMap<UiNode, Box | undefined>();
  const test = (node: UiNode): Finding => {
    refuseWindowless(node);
    if (node.driver.host && node.visible && !node.box)
      throw new HandsError('unsupported', `The host gives no bounds for ${describeNode(node)}.`);
    const part = partsInPages.get(node) ?? (node.isCutOff ? undefined : visiblePart(node));
    const share = part && node.box ? area(part) / area(node.box) : 0;
    // A page has lengths in fractions of a pixel, which may leave a hair of an element outside its container.
    const rounded = Number(share.toFixed(3));
    return { holds: share > 0 && Math.max(share, rounded) >= ratio, received: `viewport ratio ${rounded}` };
  };
  const expected = ratio > 0 ? `at least ${ratio} of it in the viewport` : 'in the viewport';
  return {
    ...ofElement(expected, test, { whenAbsent: false }),
    inspect([node], gaps) {
      if (node?.isInPage && node.box && !partsInPages.has(node))
        gaps.tasks.set(partsInPages, async ({ pages }) => {
          partsInPages.set(node, await findPartInPage(node, pages));
        });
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
