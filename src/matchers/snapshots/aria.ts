import { awaitedPart, EXACT_ARIA_DETAILS, outlineOrRefuse } from '../../actions/capture/aria-snapshot.js';
import { readQuery } from '../../engine/read-query.js';
import type { Target } from '../../engine/target.js';
import { ariaOutline, maskOutline, renderAria } from '../../model/aria/outline.js';
import { type AriaTemplate, firstGap, listsAllOf, matchesTemplate, rolesIn } from '../../model/aria/template.js';
import type { UiNode } from '../../model/node.js';
import { flatten } from '../../model/traversal.js';
import { hideAllCollapsed } from '../../selectors/pages/clipping.js';
import { type Condition, type Finding, NOT_FOUND } from '../condition.js';

/** An outline counts as a baseline once it has stayed the same for this long. */
const STILL_TIME = 150;

/** With `isExact`, `snapshot` is as a baseline has it. Without a template it holds for any outline that stays the same. */
export function matchesAria(
  target: Target,
  template: AriaTemplate | undefined,
  isExact: boolean,
): Condition & { snapshot?: string } {
  const { isApp, scope } = target;
  const { clock } = scope.ports;
  let unchangedSince = 0;
  const withParkedDocks = new WeakMap<UiNode, UiNode[]>();
  // The first format ran the words on both sides of a line break together.
  const matchesFirstFormat = (wanted: AriaTemplate, nodes: UiNode[], first: UiNode): boolean =>
    !wanted.isExact &&
    (matchesTemplate(ariaOutline(nodes, { atBreak: '' }), wanted) ||
      listsAllOf(ariaOutline(withParkedDocks.get(first) ?? []), wanted));
  const condition: Condition & { snapshot?: string } = {
    expected: 'the aria snapshot',
    isStrict: !isApp,
    details: EXACT_ARIA_DETAILS,
    // The first format also listed the docks behind other tabs. Such a baseline has the whole subject, with the tab that is
    // selected, so it says nothing untrue. A partial snapshot that names something in such a dock does not match.
    inspect([first, ...others], gaps) {
      if (first && isExact) hideAllCollapsed(flatten([first, ...others]), gaps);
      if (!first || !template || template.isExact || withParkedDocks.has(first)) return;
      if (!flatten([first, ...others]).some(({ isParked }) => isParked)) return;
      gaps.tasks.set(withParkedDocks, async () => {
        const { matches } = await readQuery(target, { details: [...EXACT_ARIA_DETAILS, 'parked'], freshness: 'fresh' });
        withParkedDocks.set(first, matches);
      });
    },
    test(matches): Finding {
      const before = condition.snapshot;
      condition.snapshot = undefined;
      const [first] = matches;
      if (!first) return { holds: undefined, received: NOT_FOUND };
      const outline = outlineOrRefuse(matches);
      const masked = maskOutline(outline, (text) => scope.ports.secrets.mask(text));
      const isLate = awaitedPart(matches) !== undefined;
      condition.snapshot = isLate ? undefined : renderAria(masked, isExact);
      if (condition.snapshot !== before) unchangedSince = clock.now();
      const holds = template
        ? [outline, masked, ariaOutline(matches, { keeps: rolesIn(template) })].some((each) =>
            matchesTemplate(each, template),
          ) || matchesFirstFormat(template, matches, first)
        : !isLate && clock.now() - unchangedSince > STILL_TIME;
      // What is missing from a part of a tree may be in the rest.
      const gap = holds ? undefined : firstGap(outline);
      if (gap && template) return { holds: undefined, received: `no match so far, but ${gap}` };
      return { holds, received: holds ? 'a match' : template ? 'no match' : 'a tree that is changing' };
    },
  };
  return condition;
}
