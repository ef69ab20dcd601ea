import { hasCode, messageOf, TimeoutError } from '../base/errors.js';
import { Progress } from '../base/progress.js';
import type { Call } from '../engine/instrumentation.js';
import { withMenuOpen, withSubmenu } from '../engine/menu-path.js';
import { formatCallLog, supervise } from '../engine/operation.js';
import type { Target } from '../engine/target.js';
import { waitUntil } from '../engine/wait.js';
import { describeNode } from '../model/describe-node.js';
import type { Detail } from '../model/details.js';
import type { UiNode } from '../model/node.js';
import type { Gaps } from '../selectors/gaps.js';
import { printQuery } from '../selectors/print.js';

export interface Finding {
  /** Undefined where the question has no answer, so that neither the condition nor its negation holds. */
  holds: boolean | undefined;
  /** What was seen, ready to print. */
  received: string;
}

/** Something that can be asserted of a locator's matches. */
export interface Condition {
  /** Ready to print. */
  expected: string;
  /** It is about one element, so several matches are an error. */
  isStrict: boolean;
  details?: Detail[];
  /** Its test asks `gaps` for painted text, so the wait loop runs it once beforehand, to have that read. */
  readsPaint?: boolean;
  /** Its answer if there is no match, where it has one. */
  whenAbsent?: boolean;
  /** A match that is scrolled away gives the same answer as none. */
  isAboutViewport?: boolean;
  /** Asks for what else has to be known of the matches before `test` runs. */
  inspect?(matches: UiNode[], gaps: Gaps): void;
  /** `isNot` only lets it spare the work that could stop nothing but a negation. */
  test(matches: UiNode[], gaps: Gaps, isNot: boolean): Finding;
}

export interface Outcome {
  isMet: boolean;
  received?: string;
  /** What ended the wait, unless it simply ran out of time. */
  problem?: string;
  timedOut: boolean;
  callLog: string;
}

export const NOT_FOUND = 'element(s) not found';

/** A condition on one element. `whenAbsent` is its answer if there is none; by default it then has no answer. */
export function ofElement(
  expected: string,
  test: (node: UiNode, gaps: Gaps, isNot: boolean) => Finding,
  needs: Pick<Condition, 'details' | 'readsPaint' | 'whenAbsent'> = {},
): Condition {
  return {
    expected,
    ...needs,
    isStrict: true,
    test: ([node], gaps, isNot) => (node ? test(node, gaps, isNot) : { holds: needs.whenAbsent, received: NOT_FOUND }),
  };
}

function findingOf(condition: Condition, matches: UiNode[], gaps: Gaps, isNot: boolean): Finding {
  try {
    return condition.test(matches, gaps, isNot);
  } catch (error) {
    if (hasCode(error, 'unknown_state')) return { holds: undefined, received: `unknown. ${error.message}` };
    throw error;
  }
}

/** Waits until the condition holds, or with `isNot` until it does not. Never rejects for what the app does. */
export async function waitForCondition(
  subject: Target,
  condition: Condition,
  { isNot, timeout, signal, call }: { isNot: boolean; timeout: number; signal?: AbortSignal; call: Call },
): Promise<Outcome> {
  // A negated text matcher sees all that getByText sees, and that opens a submenu.
  const target = isNot && condition.readsPaint ? withSubmenu(subject) : subject;
  const progress = new Progress(timeout, target.scope.ports.clock, signal);
  const { secrets } = target.scope.ports;
  let received: string | undefined;
  progress.log(`waiting for ${printQuery(target.query)}`);
  try {
    await supervise(target.scope, progress, call, () =>
      withMenuOpen(target, progress, () =>
        waitUntil(target, progress, {
          ...condition,
          handlesInterruptions: true,
          expectsNone: condition.whenAbsent === !isNot,
          inspect: condition.readsPaint ? (matches, gaps) => condition.test(matches, gaps, isNot) : condition.inspect,
          judge({ matches, gaps }) {
            const finding = findingOf(condition, matches, gaps, isNot);
            received = secrets.mask(finding.received);
            if (finding.holds === !isNot) return { value: undefined };
            const [node] = condition.isStrict ? matches : [];
            return {
              waitingFor: node ? `locator resolved to ${describeNode(node)}, which gave ${received}` : received,
            };
          },
        }),
      ),
    );
    return { isMet: true, received, timedOut: false, callLog: '' };
  } catch (error) {
    const problem = hasCode(error, 'timeout') ? undefined : messageOf(error);
    return {
      isMet: false,
      received,
      problem,
      timedOut: error instanceof TimeoutError,
      callLog: formatCallLog(progress),
    };
  }
}
