import { HandsError } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import type { Target } from '../engine/target.js';
import { waitUntil } from '../engine/wait.js';
import { describeNode } from '../model/describe-node.js';
import { explainUnknownFold, isVisible } from '../model/states.js';
import { confirmVisible } from '../selectors/confirm-visible.js';
import { printQuery } from '../selectors/print.js';
import type { ElementState } from './options.js';

export function waitForState(target: Target, progress: Progress, state: ElementState): Promise<void> {
  if (!['attached', 'detached', 'visible', 'hidden'].includes(state)) {
    throw new HandsError(
      'invalid_argument',
      `state: expected one of (attached|detached|visible|hidden), not "${state}".`,
    );
  }
  progress.log(`waiting for ${printQuery(target.query)} to be ${state}`);
  return waitUntil(target, progress, {
    handlesInterruptions: true,
    isStrict: true,
    expectsNone: state === 'hidden' || state === 'detached',
    inspect: state === 'visible' || state === 'hidden' ? confirmVisible : undefined,
    judge({ matches: [node] }) {
      // It may yet slide or scroll into view.
      if (node?.visible && node.unknown.isFolded) return { waitingFor: explainUnknownFold(node) };
      const isThere = state === 'attached' || state === 'detached' ? node !== undefined : isVisible(node);
      if (isThere === (state === 'attached' || state === 'visible')) return { value: undefined };
      if (!node) return { waitingFor: 'element(s) not found' };
      return { waitingFor: `locator resolved to ${node.visible ? 'visible' : 'hidden'} ${describeNode(node)}` };
    },
  });
}
