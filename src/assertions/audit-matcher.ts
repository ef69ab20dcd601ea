import type { ExpectMatcherState, MatcherReturnType } from '@playwright/test';
import { messageOf } from '../base/errors.js';
import { validateOptions } from '../base/options.js';
import { Progress } from '../base/progress.js';
import { type Allowance, AUDIT_RULES, type AuditRule, audit, type Violation } from '../conditions/audit.js';
import type { App } from '../desktop/app.js';
import { Locator } from '../locators/locator.js';
import { formatCallLog } from '../locators/operation.js';
import type { TimeoutOptions } from '../locators/pointer.js';
import { encodePng } from '../vision/png.js';
import { callOf, failed, headline, PASSED, targetOf } from './baselines.js';

const MAX_PICTURES = 100;

export interface AuditOptions extends TimeoutOptions {
  /** What is not reported: a rule, what a locator matches with all that is inside it, or one rule for one locator. */
  allow?: (AuditRule | Locator | { rule: AuditRule; locator: Locator })[];
}

function toAllowance(entry: NonNullable<AuditOptions['allow']>[number]): Allowance {
  if (entry instanceof Locator) return { target: Locator.targetOf(entry) };
  const { rule, locator } = typeof entry === 'string' ? { rule: entry, locator: undefined } : { ...entry };
  if (!AUDIT_RULES.includes(rule))
    throw new Error(`allow: there is no rule "${rule}". There are: ${AUDIT_RULES.join(', ')}.`);
  if (typeof entry !== 'string' && !(locator instanceof Locator))
    throw new Error('allow: an entry is a rule, a locator, or { rule, locator }.');
  return { rule, target: locator && Locator.targetOf(locator) };
}

export async function toPassAccessibilityAudit(
  this: ExpectMatcherState,
  receiver: Locator | App,
  options: AuditOptions = {},
): Promise<MatcherReturnType> {
  const { isNot } = this;
  validateOptions('toPassAccessibilityAudit', options, ['allow', 'timeout']);
  const { allow = [], timeout = this.timeout } = options;
  if (!Array.isArray(allow)) throw new Error('allow must be a list.');
  const allowances = allow.map(toAllowance);
  const target = targetOf(receiver);
  const head = headline(receiver, isNot, 'toPassAccessibilityAudit()');
  const progress = new Progress(timeout);
  let violations: Violation[];
  try {
    violations = await audit(target, allowances, {
      progress,
      wantsFaults: isNot,
      call: callOf('toPassAccessibilityAudit', receiver),
    });
  } catch (error) {
    return failed(isNot, [...head, `Error: ${messageOf(error)}`, formatCallLog(progress)]);
  }
  if (violations.length > 0 === isNot) return { ...PASSED, pass: !isNot };
  const lines = violations.map(({ rule, locator, detail }, index) => `  ${index + 1}) ${rule}: ${locator} ${detail}`);
  for (const [index, { rule, picture }] of violations.slice(0, MAX_PICTURES).entries()) {
    if (picture) await target.scope.context.host.attach(`${index + 1}) ${rule}`, encodePng(picture));
  }
  return failed(isNot, [...head, `Violations: ${violations.length}`, ...lines]);
}
