import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { addLateFacts } from '../../src/model/draft.js';
import { copyLazily, findNodes, nodeTest, originalOf } from '../../src/model/lazy-tree.js';
import { flatten } from '../../src/model/traversal.js';
import { widget, windowOf } from './fakes/widgets.js';
import { anyWindow, forAll, WORDS } from './support/arbitraries.js';

const named = (name) => nodeTest(['named', name], (node) => node.name === name);

function rows(count) {
  const row = (_, index) =>
    widget('group', '', ...[...'abcdefghijklmnopqrst'].map((letter) => widget('button', `${letter}${index}`)));
  return windowOf('Main', ...Array.from({ length: count }, row));
}

test('should find in a copy what a walk through all of it finds, as the same nodes', () =>
  forAll([anyWindow(), fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 3 })], (window, names) => {
    const copy = copyLazily(window);
    const found = names.map((name) => findNodes([copy], named(name)));
    const all = flatten([copy]);
    expect(all.map(originalOf).every((node, index) => node === flatten([window])[index])).toBe(true);
    expect(all.every((node) => node.children.every(({ parent }) => parent === node))).toBe(true);
    for (const [index, name] of names.entries())
      expect(found[index].map((node) => all.indexOf(node))).toEqual(
        all.flatMap((node, at) => (node.name === name ? at : [])),
      );
  }));

test('should keep what is added to a copy from other copies, and find it in that one', () => {
  const window = rows(3);
  const [first, second] = [copyLazily(window), copyLazily(window)];
  const isHidden = nodeTest(['hidden'], ({ visible }) => visible === false);
  expect(findNodes([first], isHidden)).toEqual([]);
  addLateFacts(findNodes([first], named('c1'))[0], { visible: false });
  expect(findNodes([first], isHidden).map(({ name }) => name)).toEqual(['c1']);
  expect(findNodes([second, window], isHidden)).toEqual([]);
});

test('should ask only about the way to a match once it has searched an original', () => {
  const window = rows(100);
  let questions = 0;
  const counting = nodeTest(['counting'], ({ name }) => ++questions > 0 && name === 'c50');
  expect(findNodes([copyLazily(window)], counting)).toHaveLength(1);
  expect(questions).toBeGreaterThan(2000);
  questions = 0;
  expect(findNodes([copyLazily(window)], counting)).toHaveLength(1);
  expect(questions).toBe(3);
});

test('should tell tests apart by their expressions, and an expression from its text', () => {
  const keys = [/a/, /a/i, /b/, '/a/'].map((pattern) => nodeTest(['named', pattern], () => true).key);
  expect(new Set(keys).size).toBe(4);
});

test('should give its children to a spread', () => {
  expect({ ...copyLazily(rows(2)) }.children).toHaveLength(2);
});
