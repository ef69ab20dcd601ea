import { expect, test } from '@playwright/test';
import { fitsShortDate, formatDate, inferDateFormat, SHORT_DATE_FORMATS } from '../../src/model/date-format.js';
import { seeded } from '../support/seeded.js';

test('should write a date and a time by the format of a field', () => {
  for (const [value, format, text] of [
    ['2020-02-09', 'M/d/yy', '2/9/20'],
    ['2020-02-09', 'dd.MM.yyyy', '09.02.2020'],
    ['00:05', 'h:mm AP', '12:05 AM'],
    ['12:05', 'hh:mm ap', '12:05 pm'],
    ['2020-02-09T17:45:01', "yyyy-MM-dd 'at' hh:mm:ss", '2020-02-09 at 17:45:01'],
  ])
    expect(formatDate(value, format)).toBe(text);
});

test('should give nothing where a part would be lost, made up or in an unknown language', () => {
  for (const [value, format] of [
    ['2020-02-09T17:45', 'yyyy-MM-dd'],
    ['17:45', 'hh:mm:ss'],
    ['2020-02-09', 'd MMMM yyyy'],
    ['9.2.2020', 'd.M.yyyy'],
    ['', ''],
  ])
    expect(formatDate(value, format)).toBeUndefined();
});

test('should write any moment as Intl does in the United States', () => {
  const random = seeded(3);
  const intl = new Intl.DateTimeFormat('en-US', { dateStyle: 'short', timeStyle: 'short', timeZone: 'UTC' });
  for (let round = 0; round < 500; round++) {
    const date = new Date(random(2_000_000_000) * 1000);
    expect(formatDate(date.toISOString().slice(0, 16), 'M/d/yy, h:mm AP')).toBe(intl.format(date).replace(/\s/g, ' '));
  }
});

test('should infer no format where the day and the month could be swapped', () => {
  for (const shown of ['01/02/2020', '1-2-20', 'Mai 1, 2020', '12.5', ''])
    expect(inferDateFormat(shown)).toBeUndefined();
});

test('should infer the format in which Intl has written any day or time', () => {
  const random = seeded(4);
  const styles = [
    ['en-US', { dateStyle: 'medium' }, [0, 10]],
    ['de-DE', { dateStyle: 'medium' }, [0, 10]],
    ['en-US', { timeStyle: 'short' }, [11, 16]],
    ['en-US', { timeStyle: 'medium' }, [11, 19]],
    ['de-DE', { timeStyle: 'short' }, [11, 16]],
  ];
  for (let round = 0; round < 500; round++) {
    const [locale, style, range] = styles[round % styles.length];
    const [before, wanted] = [0, 1].map(() => new Date(random(2_000_000_000) * 1000));
    const write = (date) => date.toLocaleString(locale, { ...style, timeZone: 'UTC' }).replace(/\s/g, ' ');
    const value = wanted.toISOString().slice(...range);
    expect(formatDate(value, inferDateFormat(write(before)), true)).toBe(write(wanted));
  }
});

test('should keep the format that has written a short date among those that fit it', () => {
  const random = seeded(5);
  const formatsOf = (shown) => SHORT_DATE_FORMATS.filter((format) => fitsShortDate(shown, format));
  for (let round = 0; round < 500; round++) {
    const format = SHORT_DATE_FORMATS[round % SHORT_DATE_FORMATS.length];
    const day = new Date(random(2_000_000_000) * 1000).toISOString().slice(0, 10);
    expect(formatsOf(formatDate(day, format))).toContain(format);
  }
  expect(formatsOf('01/02/2020')).toEqual(['MM/dd/yyyy', 'dd/MM/yyyy']);
  expect(formatsOf('13/02/2020')).toEqual(['dd/MM/yyyy']);
  expect(formatsOf('Tuesday')).toEqual([]);
});
