// The selectors that go by where an element lies beside another.

import { validateOptions } from '../../base/validate.js';
import { describeNode } from '../../model/describe-node.js';
import { type Box, overlaps } from '../../model/geometry.js';
import type { UiNode } from '../../model/node.js';
import { visiblePart } from '../../model/placement.js';
import { gapBetween, gapTowards, type Side } from '../../model/sides.js';
import { ancestry } from '../../model/traversal.js';
import type { DistanceOptions } from '../options.js';
import { type CompiledStep, isNode, runSteps, type Selector } from '../selector.js';

const NEAR = 50;

/** What is scrolled out of a view that `other` is not in does not lie where its box is, but in that view. */
function placeBeside(node: UiNode, other: UiNode): Box | undefined {
  const [{ box }, part] = [node, visiblePart(node)];
  if (!box || part) return part && visiblePart(other) ? part : box;
  const shared = ancestry(other);
  return ancestry(node).findLast((each) => !shared.includes(each) && each.box && !overlaps(each.box, box))?.box ?? box;
}

/** Keeps what lies that way from any match of `other` in the same window, nearest first. */
export function beside(relation: Side | 'near', other: CompiledStep[], options: DistanceOptions = {}): Selector {
  validateOptions(relation, options, ['maxDistance']);
  const { maxDistance } = options;
  const limit = maxDistance ?? (relation === 'near' ? NEAR : Number.POSITIVE_INFINITY);
  const distance = (node: UiNode, anchor: UiNode): number => {
    const isRelated = ancestry(anchor).includes(node) || ancestry(node).includes(anchor);
    const [own, other] = [placeBeside(node, anchor), placeBeside(anchor, node)];
    if (!own || !other || node.surface !== anchor.surface || isRelated) return Number.NaN;
    return relation === 'near' ? gapBetween(own, other) : (gapTowards(relation, own, other) ?? Number.NaN);
  };
  return {
    details: other.flatMap(({ details }) => details),
    isExhaustive: true,
    select(from, { origin, gaps }) {
      const anchors = runSteps(other, origin, gaps);
      const candidates = from.filter(isNode);
      const placeless = [...anchors, ...(anchors.length > 0 && /above|below/.test(relation) ? candidates : [])].find(
        ({ box, visible }) => visible && !box,
      );
      if (placeless)
        gaps.addUnseen(placeless, `${describeNode(placeless)} is scrolled away, and its toolkit does not say where to`);
      return candidates
        .map((node) => ({
          node,
          gap: Math.min(...anchors.map((anchor) => distance(node, anchor)).filter((gap) => gap <= limit)),
        }))
        .filter(({ gap }) => Number.isFinite(gap))
        .sort((a, b) => a.gap - b.gap)
        .map(({ node }) => node);
    },
  };
}
