// Fills a date or time field of a page, which has a spin button for each of its parts.

import { HandsError } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import { takesEffect } from '../engine/effect.js';
import { sameWidget, type Target } from '../engine/target.js';
import { currentMatches } from '../engine/wait.js';
import { parseHtmlDate } from '../model/date-format.js';
import type { DateUnit } from '../model/driver.js';
import type { Delivery } from '../model/input.js';
import type { UiNode } from '../model/node.js';
import { asLiteral } from '../model/text.js';
import { flatten } from '../model/traversal.js';
import { focus } from './keyboard/focus.js';

/** What to type into each part. */
function keysFor(value: string): Partial<Record<DateUnit, string>> {
  const parts: Partial<Record<DateUnit, string>> = parseHtmlDate(value);
  if (parts.hour === undefined) return parts;
  const hour = Number(parts.hour);
  return { ...parts, hour12: String(hour % 12 || 12).padStart(2, '0'), period: hour < 12 ? 'A' : 'P' };
}

/** A field shows the 30th of February as it was typed, but then has no value. */
function isOnCalendar({ year, month, day }: Partial<Record<DateUnit, string>>): boolean {
  return (
    day === undefined || new Date(Date.UTC(Number(year), Number(month) - 1, Number(day))).getUTCDate() === Number(day)
  );
}

async function focusPart(
  target: Target,
  progress: Progress,
  field: UiNode,
  parts: UiNode[],
  part: UiNode,
): Promise<Delivery> {
  const { focusesWholeDates } = field.driver.conventions;
  const { to } = await focus(sameWidget(target, focusesWholeDates ? field : part), progress, { dropsCaret: true });
  if (!focusesWholeDates) return to;
  const { input } = target.scope.ports;
  // A part that is full may have handed the focus on.
  await input.pressRepeatedly(to, 'ArrowLeft', parts.length - 1);
  await input.pressRepeatedly(to, 'ArrowRight', parts.indexOf(part));
  return to;
}

export async function fillDate(target: Target, progress: Progress, field: UiNode, value: string): Promise<void> {
  const { ports } = target.scope;
  const { dateParts = [] } = field;
  const keys = keysFor(value);
  if (value !== '' && dateParts.some((unit) => keys[unit] === undefined))
    throw new HandsError(
      'invalid_argument',
      `A date or a time is written as in HTML, such as '2020-02-29', '17:45' or '2020-02-29T17:45', with all the parts that its field has.`,
    );
  if (!isOnCalendar(keys)) throw new HandsError('invalid_argument', `There is no such day as ${asLiteral(value)}.`);
  // An opaque field reads as zero where it is empty. If it seems to hold the value, only a change shows that it takes keys.
  const fits = ({ value: held = '', isOpaque }: UiNode): boolean =>
    held === value || (value === '' && isOpaque && /^[0:]+$/.test(held));
  if (field.isOpaque && fits(field))
    await fillDate(target, progress, field, (field.value ?? '').replace(/(?<=^|[T:])00/g, '01'));
  const spinners = flatten(field.children).filter(({ role }) => role === 'spinbutton' || role === 'textbox');
  const inPageOrder = spinners.toSorted((a, b) => (a.parent === b.parent ? a.paintOrder - b.paintOrder : 0));
  // Chromium disables a part that the limits of the field leave one value for.
  const enabled = inPageOrder.filter((spinner) => spinner.enabled !== false);
  for (const spinner of enabled) {
    const to = await focusPart(target, progress, field, enabled, spinner);
    const text = keys[dateParts[inPageOrder.indexOf(spinner)] ?? 'year'];
    await (text === undefined ? ports.input.press(to, 'Backspace') : ports.input.type(to, text));
  }
  let held: string | undefined;
  const holds = async (): Promise<boolean> => {
    const [now] = await currentMatches(sameWidget(target, field), progress, true);
    held = now?.value;
    return now?.value !== undefined && fits(now);
  };
  if (!(await takesEffect(ports, progress, holds)))
    throw new HandsError(
      'no_effect',
      `The date field ${asLiteral(field.name)} holds ${asLiteral(held ?? '')} in place of ${asLiteral(value)}.`,
    );
}
