import assert from 'node:assert/strict';
import { expect, test } from '@playwright/test';
import { fromShares, toShares } from '../../src/model/geometry.js';
import { blankImage, fillBox } from '../../src/model/image/image.js';
import { mayBeLink } from '../../src/model/image/link-style.js';
import { placeText } from '../../src/model/image/place-text.js';
import { withoutImageHint } from '../../src/model/image-hint.js';
import { asExpression, textMatcher, withoutAnchors } from '../../src/model/text-match.js';
import { findMatches } from '../../src/selectors/pages/page-texts.js';
import { parseClippings } from '../../src/sources/pages/clipping.js';
import { parseTexts } from '../../src/sources/pages/texts.js';
import { seeded } from '../support/seeded.js';

test('should match the same texts with an expression as with the string that it is made of', () => {
  const random = seeded(7);
  const pieces = ['a', 'A', 'é', 'e\u0301', '…', '(', '|', '$', '\\', 'b c'];
  const textOf = (length) => Array.from({ length }, () => pieces[random(pieces.length)]).join('');
  for (let round = 0; round < 2000; round++) {
    const [wanted, exact] = [textOf(1 + random(2)), random(2) === 0];
    const text = textOf(random(2)) + (random(2) ? wanted : textOf(1)) + textOf(random(2));
    const shown = text.normalize().replaceAll('…', random(2) ? '…' : '...');
    assert.equal(asExpression(wanted, exact).test(shown), textMatcher(wanted, exact)(shown), `${wanted} in ${shown}`);
  }
  expect(asExpression('Café', true).test('Cafe\u0301')).toBe(true);
});

test('should take only the anchors out of an expression', () => {
  for (const [anchored, loose] of [
    [/^a$|^b$/i, /a|b/i],
    [/\bError\b/, /Error/],
    [/^\$[^$\]]\^[\b]$/, /\$[^$\]]\^[\b]/],
    [/\\b\\$/, /\\b\\/],
  ])
    expect(withoutAnchors(anchored)).toEqual(loose);
});

test('should find the innermost elements that have a text, and where in them it begins', () => {
  const element = (text, parent) => [text, '', parent, 0, 0, 1, 1].join('\t');
  const node = (text, parent) => `${element(text, parent)}\t0.5\t0.25`;
  // <p>Next: <span><i>× </i><b>step</b> done</span></p>, in capitals.
  const rows = [element('NEXT: × STEP DONE', -1), node('Next: ', 0), element('× STEP DONE', 0)];
  rows.push(element('×', 2), node('× ', 3), element('STEP', 2), node('step', 5), node(' done', 2));
  const texts = parseTexts(rows.join('\n'));
  const find = (pattern) =>
    findMatches(texts, textMatcher(pattern), withoutAnchors(pattern)).map((each) => [
      each.element.text,
      each.first.text,
    ]);
  expect(find(/STEP DONE/)).toEqual([['× STEP DONE', 'step']]);
  expect(find(/^STEP$|×/)).toEqual([
    ['×', '× '],
    ['STEP', 'step'],
  ]);
  expect(find(/^DONE$/)).toEqual([]);
  expect(texts[1].start).toEqual({ x: 0.5, y: 0.25 });
  expect(parseTexts('')).toEqual([]);
});

test('should give a box back from its shares of another', () => {
  const random = seeded(11);
  const anyBox = () => ({
    x: random(4000) - 2000,
    y: random(4000) - 2000,
    width: 1 + random(999),
    height: 1 + random(999),
  });
  for (let round = 0; round < 200; round++) {
    const [box, whole] = [anyBox(), anyBox()];
    assert.deepEqual(fromShares(toShares(box, whole), whole), box);
  }
});

test('should tell coloured and underlined text from grey text on a tint', () => {
  const image = blankImage({ width: 200, height: 20 });
  fillBox(image, { x: 0, y: 0, width: 200, height: 20 }, [255, 240, 170]);
  for (let x = 4; x < 190; x += 10) fillBox(image, { x, y: 3, width: 7, height: 10 }, [40, 40, 40]);
  expect(mayBeLink(image, 1)).toBe(false);
  fillBox(image, { x: 64, y: 3, width: 7, height: 10 }, [0, 0, 255]);
  fillBox(image, { x: 120, y: 14, width: 50, height: 1 }, [40, 40, 40]);
  expect([0, 60, 120].map((x) => mayBeLink(image, 1, { x, y: 3, width: 50, height: 10 }))).toEqual([false, true, true]);
});

const readAs = (text) =>
  text.split(' ').map((word, index) => ({ text: word, box: { x: index * 100, y: 0, width: 80, height: 10 } }));

test('should place a part of a text on what OCR has read, and none on a guess', () => {
  const leftOf = (marked, read) =>
    placeText(marked.replace(/[[\]]/g, ''), marked.indexOf('['), marked.indexOf(']') - 1, readAs(read))?.x;
  expect(leftOf('Delete all | [Delete]', 'Delete all | De1ete')).toBe(300);
  expect(leftOf('Delete all | [Delete]', 'Dxlete all | Delete too')).toBeUndefined();
  expect(leftOf('of our [privacy]', 'ofour privacy')).toBe(100);
  expect(leftOf('go Terms|[Help]', 'go Terms|Help')).toBe(148);
  expect(leftOf('Да или [Нет]', 'Aa nnn Het')).toBe(200);
  expect(leftOf('Да или [Нет]', 'Aannn Het')).toBeUndefined();
  expect(leftOf('[שלום] עולם', 'DIY O1W')).toBeUndefined();
  const random = seeded(3);
  for (let round = 0; round < 100; round++) {
    const words = Array.from({ length: 8 }, () => ['save', 'unsaved', 'open'][random(3)]);
    const at = random(words.length);
    assert.equal(leftOf(words.with(at, `[${words[at]}]`).join(' '), `${words.join(' ')} x`), at * 100);
  }
});

test('should keep the place of each answer about clipping, also of those that are empty', () => {
  expect(parseClippings('\n1 0 0 0.5 1 0\n\n0 1 0.25 0 0.75 1')).toEqual([
    undefined,
    { isFolded: true, holdsSizeless: false, part: { x: 0, y: 0.5, width: 1, height: 0 } },
    undefined,
    { isFolded: false, holdsSizeless: true, part: { x: 0.25, y: 0, width: 0.75, height: 1 } },
  ]);
});

test("should take Chromium's hint out of a name, wherever a picture lies in it", () => {
  const hint = 'To get missing image descriptions, open the context menu.';
  const names = [`Logo. ${hint}`, `Up. ${hint} Next. ${hint}`, hint, 'Done. Open the context menu.'];
  expect(names.map(withoutImageHint)).toEqual(['Logo', 'Up Next', '', 'Done. Open the context menu.']);
});
