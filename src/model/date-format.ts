// Dates and times as HTML writes them, and as a field with a format of its own does.

export type DateParts = Partial<Record<'year' | 'month' | 'day' | 'hour' | 'minute' | 'second', string>>;

const HTML_VALUE =
  /^(?:(?<year>\d{4,6})-(?<month>\d\d)(?:-(?<day>\d\d))?)?(?:(?:^|T)(?<hour>\d\d):(?<minute>\d\d)(?::(?<second>\d\d))?)?$/;

/** Has no parts unless the value is written as in `2020-02-29T17:45`, or as a part of that. */
export function parseHtmlDate(value: string): DateParts {
  return HTML_VALUE.exec(value)?.groups ?? {};
}

/**
 * Writes the value by a format of QDateTime::toString. Undefined if the format has a part that the value lacks, or the
 * other way round, or names that depend on the app's language.
 */
export function formatDate(value: string, format: string): string | undefined {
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
    if (unit === 'year') return token.length === 4 ? digits : digits?.slice(-2);
    return token.length > 2 ? undefined : digits && String(Number(digits)).padStart(token.length, '0');
  });
  return pieces.includes(undefined) || unused.size > 0 || value === '' ? undefined : pieces.join('');
}
