// Fills a date field that takes any text, and that puts back its last date as it is left, unless the text has its format.

import { HandsError } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import type { Target } from '../engine/target.js';
import { fitsShortDate, formatDate, parseHtmlDate, SHORT_DATE_FORMATS } from '../model/date-format.js';
import { describeNode } from '../model/describe-node.js';
import type { UiNode } from '../model/node.js';
import { asLiteral } from '../model/text.js';
import { blur } from './keyboard/blur.js';

/** What wxDateTime makes of a year that has two digits. */
const [FIRST_SHORT_YEAR, LAST_SHORT_YEAR] = [1931, 2030];

/** The formats that the field may have. There are none if it is no date picker, or if the value is no date. */
export function formatsOfPicker({ mayBeDatePicker }: UiNode, shown: string, value: string): string[] {
  if (!mayBeDatePicker || formatDate(value, 'yyyy-MM-dd') === undefined) return [];
  return SHORT_DATE_FORMATS.filter((format) => shown === '' || fitsShortDate(shown, format));
}

/** Dates whose texts are valid in no other order of their parts. There are two, as the field may have a limit. */
function telltalesFor(value: string, format: string): string[] {
  if (!format.includes('yyyy')) return ['2030-02-13', '1999-01-13'];
  const { year, month, day } = parseHtmlDate(value);
  if (Number(day) > 12) return [value];
  const endOfLastMonth = new Date(Date.UTC(Number(year), Number(month) - 1, 0));
  return [`${year}-${month}-13`, endOfLastMonth.toISOString().slice(0, 10)];
}

/** `fillText` replaces the text of the field. */
export async function fillDatePicker(
  self: Target,
  progress: Progress,
  field: { node: UiNode; shown: string; formats: string[]; fillText(text: string): Promise<void> },
  value: string,
): Promise<void> {
  const { node, shown, formats, fillText } = field;
  const holds = async (text: string): Promise<boolean> => {
    await fillText(text);
    await blur(self, progress, {});
    await self.scope.ports.activity.acknowledge(node.window.pid);
    return (await node.driver.readField())?.text === text;
  };
  const keeps = (date: string, format: string): Promise<boolean> => holds(formatDate(date, format) ?? '');
  const year = Number(parseHtmlDate(value).year);
  const trials = formats.flatMap((format) => {
    const hasCentury = format.includes('yyyy');
    if (!hasCentury && (year < FIRST_SHORT_YEAR || year > LAST_SHORT_YEAR)) return [];
    const isEvident = hasCentury && (formats.length === 1 || !/^(MM\/dd|dd\/MM)/.test(format));
    return (isEvident ? [value] : telltalesFor(value, format)).map((date) => ({ date, format }));
  });
  for (const { date, format } of trials) {
    if (!(await keeps(date, format))) continue;
    if (date === value || (await keeps(value, format))) return;
    break;
  }
  if (trials.length === 0)
    throw new HandsError(
      'invalid_argument',
      `The ${describeNode(node)} shows no century, and so takes only the years ${FIRST_SHORT_YEAR} to ${LAST_SHORT_YEAR}.`,
    );
  // It has kept a trial, or what had been typed of one.
  await holds(shown);
  throw new HandsError('no_effect', `The ${describeNode(node)} does not take the date ${asLiteral(value)}.`);
}
