import { expect, test } from '@playwright/test';
import { textMatcher } from '../../src/model/text-match.js';

test("should match text by Playwright's rules, with either ellipsis", () => {
  const cases = [
    ['save', false, 'Save As…', true],
    ['Save  As...', true, ' Save As… ', true],
    ['Save As…', true, 'Save As...', true],
    ['save as...', true, 'Save As...', false],
    ['Save', true, 'Save As', false],
    ['a.c', false, 'abc', false],
    ['café', true, 'cafe\u0301', true],
    [/As\.\.\.$/, false, 'Save As…', true],
    [/^save/, false, 'Save', false],
  ];
  for (const [pattern, exact, text, matches] of cases)
    expect(textMatcher(pattern, exact)(text), `${pattern}`).toBe(matches);
});
