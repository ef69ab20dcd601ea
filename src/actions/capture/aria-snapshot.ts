import { HandsError } from '../../base/errors.js';
import type { Progress } from '../../base/progress.js';
import type { Ports } from '../../engine/ports.js';
import type { Target } from '../../engine/target.js';
import { waitUntil } from '../../engine/wait.js';
import { type AriaNode, ariaOutline, maskOutline, renderAria } from '../../model/aria/outline.js';
import { describeNode } from '../../model/describe-node.js';
import type { Detail } from '../../model/details.js';
import { isPixelMatch, type UiNode } from '../../model/node.js';
import { flatten } from '../../model/traversal.js';
import { hideAllCollapsed } from '../../selectors/pages/clipping.js';

export const ARIA_DETAILS: Detail[] = ['text', 'placeholder'];

export const EXACT_ARIA_DETAILS: Detail[] = [...ARIA_DETAILS, 'marks', 'roles'];

/** An error if there is no tree at all, since an empty snapshot would match for ever. */
export function outlineOrRefuse(nodes: UiNode[]): Omit<AriaNode, 'node'> {
  const [first] = nodes;
  if (first && nodes.every((node) => node.isTreeless || isPixelMatch(node))) {
    throw new HandsError(
      'unsupported',
      `The ${describeNode(first)} has no accessibility tree. Use toHaveScreenshot or getByText.`,
    );
  }
  return ariaOutline(nodes);
}

/** As YAML, without passwords. */
export function showOutline(
  { secrets }: Pick<Ports, 'secrets'>,
  outline: Omit<AriaNode, 'node'>,
  isExact = false,
): string {
  return renderAria(
    maskOutline(outline, (text) => secrets.mask(text)),
    isExact,
  );
}

/** Why a snapshot that is taken now would lack something that a later one has. */
export function awaitedPart(nodes: UiNode[]): string | undefined {
  const isComing = ({ unread }: UiNode): boolean =>
    !!unread && (unread.deferred ? unread.deferred === 'content' : !unread.itemsOnly);
  return flatten(nodes).find(isComing)?.unread?.reason;
}

export function ariaSnapshot(target: Target, progress: Progress, isExact = false): Promise<string> {
  return waitUntil<string>(target, progress, {
    handlesInterruptions: true,
    isStrict: !target.isApp,
    details: isExact ? EXACT_ARIA_DETAILS : ARIA_DETAILS,
    inspect: (matches, gaps) => hideAllCollapsed(isExact ? flatten(matches) : [], gaps),
    judge({ matches }) {
      if (matches.length === 0) return { waitingFor: 'element(s) not found' };
      const late = awaitedPart(matches);
      if (late) return { waitingFor: late };
      return { value: showOutline(target.scope.ports, outlineOrRefuse(matches), isExact) };
    },
  });
}
