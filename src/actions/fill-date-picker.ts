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

/** A date whose text is valid in no other order of its parts. It is near the wanted one, as the field may have limits. */
function telltaleFor(value: string, format: string): string {
  const { year, month, day } = parseHtmlDate(value);
  return `${format.includes('yyyy') ? year : 1999}-${month}-${Math.max(13, Number(day))}`;
}

/** `fillText` replaces the text of the field. */
export async function fillDatePicker(
  self: Target,
  progress: Progress,
  field: { node: UiNode; formats: string[]; fillText(text: string): Promise<void> },
  value: string,
): Promise<void> {
  const { node, formats, fillText } = field;
  let held: string | undefined;
  const keeps = async (date: string, format: string): Promise<boolean> => {
    const text = formatDate(date, format) ?? '';
    await fillText(text);
    await blur(self, progress, {});
    await self.scope.ports.activity.acknowledge(node.window.pid);
    held = (await node.driver.readField())?.text;
    return held === text;
  };
  const year = Number(parseHtmlDate(value).year);
  for (const format of formats) {
    const hasCentury = format.includes('yyyy');
    if (!hasCentury && (year < FIRST_SHORT_YEAR || year > LAST_SHORT_YEAR)) continue;
    const isEvident = hasCentury && (formats.length === 1 || !/^(MM\/dd|dd\/MM)/.test(format));
    const telltale = isEvident ? value : telltaleFor(value, format);
    if (!(await keeps(telltale, format))) continue;
    if (telltale === value || (await keeps(value, format))) return;
    break;
  }
  throw new HandsError(
    'no_effect',
    held === undefined
      ? `The ${describeNode(node)} shows no century, and so takes only the years ${FIRST_SHORT_YEAR} to ${LAST_SHORT_YEAR}.`
      : `The ${describeNode(node)} holds ${asLiteral(held)} in place of the date ${asLiteral(value)}.`,
  );
}
