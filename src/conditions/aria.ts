import { ARIA_DETAILS, awaitedPart, outlineOrRefuse } from '../locators/aria-snapshot.js';
import type { Target } from '../locators/watch.js';
import { maskOutline, renderAria } from '../tree/aria.js';
import { firstGap, matchesTemplate, type Template } from './aria-template.js';
import { type Condition, type Finding, NOT_FOUND } from './condition.js';

/** An outline counts as a baseline once it has stayed the same for this long. */
const STILL_TIME = 150;

/** With `isExact`, `snapshot` is as a baseline has it. Without a template it holds for any outline that stays the same. */
export function matchesAria(
  { isApp, scope }: Target,
  template: Template | undefined,
  isExact: boolean,
): Condition & { snapshot?: string } {
  let unchangedSince = 0;
  const condition: Condition & { snapshot?: string } = {
    expected: 'the aria snapshot',
    isStrict: !isApp,
    details: ARIA_DETAILS,
    test(matches): Finding {
      const before = condition.snapshot;
      condition.snapshot = undefined;
      if (matches.length === 0) return { holds: undefined, received: NOT_FOUND };
      const outline = outlineOrRefuse(matches);
      const masked = maskOutline(outline, (text) => scope.context.secrets.mask(text));
      const isLate = awaitedPart(matches) !== undefined;
      condition.snapshot = isLate ? undefined : renderAria(masked, isExact);
      if (condition.snapshot !== before) unchangedSince = performance.now();
      const holds = template
        ? [outline, masked].some((each) => matchesTemplate(each, template))
        : !isLate && performance.now() - unchangedSince > STILL_TIME;
      // What is missing from a part of a tree may be in the rest.
      const gap = holds ? undefined : firstGap(outline);
      if (gap && template) return { holds: undefined, received: `no match so far, but ${gap}` };
      return { holds, received: holds ? 'a match' : template ? 'no match' : 'a tree that is changing' };
    },
  };
  return condition;
}
