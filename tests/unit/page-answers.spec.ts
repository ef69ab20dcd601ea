import { expect, test } from '@playwright/test';
import { AppPages } from '../../src/desktop/process/pages.js';

const QUESTION = {
  title: 'Help',
  aspectRatio: 1.5,
  places: [{ box: { x: 0, y: 0, width: 0.1, height: 0.1 }, text: 'Because', isRun: false }],
  wantsOnlyFolded: true,
};

/** A frame without folds, in which a search of the whole page gives `found`. */
const unfolded = (found) => ({
  evaluate: async (source) => (source.includes('"wantsOnlyFolded":true') ? '0 0' : found),
});
const folded = { evaluate: async () => '1 0 0 0 0 0' };
const elsewhere = { evaluate: async () => '' };
const refusing = { evaluate: () => Promise.reject(new Error('The tab has refused.')) };

async function isFolded(frames) {
  const pages = new AppPages({});
  pages.frameSource = { frames: async () => frames };
  return (await pages.findClippings(QUESTION))[0]?.isFolded;
}

test('should go by the frame that has the element in a fold, whatever a similar one says', async () => {
  expect(await isFolded([unfolded(''), elsewhere, folded])).toBe(true);
  expect(await isFolded([unfolded(''), elsewhere])).toBe(false);
});

test('should not take silence to mean that nothing is folded', async () => {
  for (const frames of [undefined, [], [elsewhere], [refusing]]) expect(await isFolded(frames)).toBeUndefined();
});

test('should believe a frame beside a silent one only if it finds the element', async () => {
  expect(await isFolded([refusing, unfolded('')])).toBeUndefined();
  expect(await isFolded([refusing, unfolded('0 0 0 0 1 1')])).toBe(false);
});
