// Dates and times as HTML writes them, and as a field with a format of its own does.

export type DateParts = Partial<Record<'year' | 'month' | 'day' | 'hour' | 'minute' | 'second', string>>;

const HTML_VALUE =
  /^(?:(?<year>\d{4,6})-(?<month>\d\d)(?:-(?<day>\d\d))?)?(?:(?:^|T)(?<hour>\d\d):(?<minute>\d\d)(?::(?<second>\d\d))?)?$/;

/** Has no parts unless the value is written as in `2020-02-29T17:45`, or as a part of that. */
export function parseHtmlDate(value: string): DateParts {
  return HTML_VALUE.exec(value)?.groups ?? {};
}

const ENGLISH_MONTHS = Array.from({ length: 12 }, (_, month) =>
  new Date(Date.UTC(2000, month)).toLocaleString('en-US', { month: 'short', timeZone: 'UTC' }),
);

/** The texts that can be read in only one way, and their formats. */
const EVIDENT_FORMATS: [RegExp, string][] = [
  [/^\d\d?:\d\d$/, 'HH:mm'],
  [/^\d\d?:\d\d:\d\d$/, 'HH:mm:ss'],
  [/^\d\d?:\d\d\s[AP]M$/, 'h:mm AP'],
  [/^\d\d?:\d\d:\d\d\s[AP]M$/, 'h:mm:ss AP'],
  [new RegExp(`^(${ENGLISH_MONTHS.join('|')}) \\d\\d?, \\d{4}$`), 'MMM d, yyyy'],
  [/^\d\d?\.\d\d?\.\d{4}$/, 'dd.MM.yyyy'],
];

/** The format of a date or a time that a field shows. Undefined for one such as 01/02/2020, whose order is not evident. */
export function inferDateFormat(shown: string): string | undefined {
  return EVIDENT_FORMATS.find(([pattern]) => pattern.test(shown))?.[1];
}

/** How locales write a date in digits. */
export const SHORT_DATE_FORMATS = [
  ...['yyyy-MM-dd', 'MM/dd/yyyy', 'dd/MM/yyyy', 'dd.MM.yyyy', 'dd-MM-yyyy', 'yyyy/MM/dd', 'yyyy.MM.dd'],
  ...['MM/dd/yy', 'dd/MM/yy', 'dd.MM.yy', 'dd-MM-yy'],
];

/** Whether one of those formats can have written the text. */
export function fitsShortDate(shown: string, format: string): boolean {
  const month = format.indexOf('MM');
  return shown.replace(/\d/g, '0') === format.replace(/\w/g, '0') && Number(shown.slice(month, month + 2)) <= 12;
}

/**
 * Writes the value by a format of QDateTime::toString. Undefined if the format has a part that the value lacks, or the
 * other way round, or names in a language that is not known.
 */
export function formatDate(value: string, format: string, isEnglish = false): string | undefined {
  const parts = parseHtmlDate(value);
  const unused = new Set(Object.keys(parts).filter((unit) => parts[unit as keyof DateParts] !== undefined));
  const hasPeriod = /a/i.test(format.replace(/'[^']*'/g, ''));
  const hour = Number(parts.hour);
  const units = { y: 'year', M: 'month', d: 'day', h: 'hour', H: 'hour', m: 'minute', s: 'second' } as const;
  const pieces = (format.match(/'[^']*'|[aA][pP]?|([yMdhHmszt])\1*|./gs) ?? []).map((token) => {
    if (token.startsWith("'")) return token.slice(1, -1) || "'";
    if (/^ap?$/i.test(token)) return (hour < 12 ? ['AM', 'am'] : ['PM', 'pm'])[token.startsWith('a') ? 1 : 0];
    const unit = units[token[0] as keyof typeof units];
    if (!unit) return /^[zt]/.test(token) ? undefined : token;
    unused.delete(unit);
    const digits = token.startsWith('h') && hasPeriod && parts.hour ? String(hour % 12 || 12) : parts[unit];
    if (token === 'MMM' && isEnglish) return ENGLISH_MONTHS[Number(digits) - 1];
    if (unit === 'year') return token.length === 4 ? digits : digits?.slice(-2);
    return token.length > 2 ? undefined : digits && String(Number(digits)).padStart(token.length, '0');
  });
  return pieces.includes(undefined) || unused.size > 0 || value === '' ? undefined : pieces.join('');
}
