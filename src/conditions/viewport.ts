import { area } from '../base/geometry.js';
import { visiblePart } from '../locators/actionability.js';
import { refuseWindowless } from '../locators/hosted.js';
import { placeInPage } from '../locators/page-elements.js';
import { describeNode } from '../locators/suggest.js';
import type { UiNode } from '../tree/node.js';
import { type Condition, type Finding, ofElement } from './condition.js';

export function inViewport(ratio = 0): Condition {
  if (!(ratio >= 0 && ratio <= 1)) throw new Error(`The ratio must be from 0 to 1, not ${ratio}.`);
  const sharesInPage = new WeakMap<UiNode, number | undefined>();
  const test = (node: UiNode): Finding => {
    refuseWindowless(node);
    if (node.hosted && node.visible && !node.box)
      throw new Error(`The host gives no bounds for ${describeNode(node)}.`);
    const part = visiblePart(node);
    const shareInTree = part && node.box && !node.isCutOff ? area(part) / area(node.box) : 0;
    // A page has lengths in fractions of a pixel, which may leave a hair of an element outside its container.
    const share = Math.min(shareInTree, Number((sharesInPage.get(node) ?? 1).toFixed(3)));
    return { holds: share > 0 && share >= ratio, received: `viewport ratio ${Number(share.toFixed(3))}` };
  };
  const expected = ratio > 0 ? `at least ${ratio} of it in the viewport` : 'in the viewport';
  return {
    ...ofElement(expected, test, { whenAbsent: false }),
    inspect([node], gaps) {
      const place = node && !sharesInPage.has(node) && visiblePart(node) && placeInPage(node);
      if (place)
        gaps.tasks.set(sharesInPage, async (_, { pages }) => {
          sharesInPage.set(node, (await pages?.findClipping(place))?.share);
        });
    },
  };
}
