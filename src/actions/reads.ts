// What a Locator can read of its elements. A read sends no input, apart from opening menus and scrolling for a picture.

import { HandsError } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import type { Target } from '../engine/target.js';
import { currentMatches, waitForElement } from '../engine/wait.js';
import { readAttribute, validateAttributeName } from '../model/attributes.js';
import type { Detail } from '../model/details.js';
import { translate } from '../model/geometry.js';
import type { UiNode } from '../model/node.js';
import { laidOutTextOf, textOf } from '../model/node-text.js';
import { checkedState, fieldValue, isEditable, isEnabled, isVisible } from '../model/states.js';
import { confirmVisible } from '../selectors/confirm-visible.js';
import { findExactShift } from '../selectors/pixels/landmarks.js';
import { mayBeIcon } from '../selectors/pixels/own-text.js';
import { PaintedText, paintedByParent } from '../selectors/pixels/painted-text.js';
import { printQuery } from '../selectors/print.js';
import { type Action, defineAction } from './action.js';
import { ariaSnapshot } from './capture/aria-snapshot.js';
import { takeScreenshot } from './capture/full-page.js';
import { framingOf, PICTURE_OPTIONS, type PictureRequest, savePng } from './capture/picture.js';
import type { TimeoutOptions, WaitForOptions } from './options.js';
import { readSelection } from './select-text.js';
import { waitForState } from './wait-for-state.js';

/** Does not wait for the element. */
async function readVisible(target: Target, progress: Progress): Promise<boolean> {
  return isVisible((await currentMatches(target, progress, true, undefined, confirmVisible))[0]);
}

/** The text of each node, with what is painted in it beyond its tree. A widget that has a text or a name for one is taken to show just that. */
async function readShownTexts({ scope, query }: Target, nodes: UiNode[], read = textOf): Promise<string[]> {
  const { pixels, instrumentation } = scope.ports;
  const withoutFields = nodes.filter(({ value }) => value === undefined);
  const { labels } = await new PaintedText(pixels).read(withoutFields, {
    pattern: '',
    trustsNames: true,
    readsAll: true,
  });
  const painted = paintedByParent({
    labels: labels.filter(({ text, parent }) => !mayBeIcon(text) && !(parent?.parent && parent.text)),
  });
  if (painted.size > 0) instrumentation.remark('pixels', printQuery(query));
  return nodes.map((node) => read(node, painted));
}

async function getAttribute(
  target: Target,
  progress: Progress,
  name: string,
  _: TimeoutOptions,
): Promise<string | null> {
  validateAttributeName(name);
  const attribute = await readAttribute(await waitForElement(target, progress), name);
  if (attribute.problem !== undefined) throw new HandsError('unsupported', attribute.problem);
  return attribute.value;
}

/** A read of the one element that a locator means, which waits for that element. */
export function defineRead<T>(
  name: string,
  read: (node: UiNode, target: Target) => T | Promise<T>,
  details?: Detail[],
): Action<[TimeoutOptions], T> {
  const run = async (target: Target, progress: Progress): Promise<T> =>
    read(await waitForElement(target, progress, { details }), target);
  return { name, title: `Read ${name}`, run };
}

/** A read of the tree as it is now, which takes no options. */
function defineInstantRead<T>(
  name: string,
  run: (target: Target, progress: Progress) => Promise<T>,
): Action<[undefined], T> {
  return { name, title: `Read ${name}`, isInstant: true, run };
}

export const READS = {
  count: defineInstantRead('count', async (target, progress) => (await currentMatches(target, progress, false)).length),
  allTextContents: defineInstantRead('allTextContents', async (target, progress) =>
    readShownTexts(target, await currentMatches(target, progress, false, ['text'])),
  ),
  allInnerTexts: defineInstantRead('allInnerTexts', async (target, progress) =>
    readShownTexts(target, await currentMatches(target, progress, false, ['text']), laidOutTextOf),
  ),
  innerText: defineRead(
    'innerText',
    async (node, target) => (await readShownTexts(target, [node], laidOutTextOf)).join(''),
    ['text'],
  ),
  isVisible: defineInstantRead('isVisible', readVisible),
  isHidden: defineInstantRead('isHidden', async (target, progress) => !(await readVisible(target, progress))),
  textContent: defineRead('textContent', async (node, target) => (await readShownTexts(target, [node])).join(''), [
    'text',
  ]),
  inputValue: defineRead('inputValue', fieldValue, ['text']),
  getAttribute: defineAction('getAttribute', { title: 'Read getAttribute', run: getAttribute }),
  boundingBox: defineRead('boundingBox', async (node, { scope }) =>
    node.box ? translate(node.box, await findExactShift(scope.ports.pixels, node)) : null,
  ),
  isEnabled: defineRead('isEnabled', isEnabled),
  isDisabled: defineRead('isDisabled', (node) => !isEnabled(node)),
  isEditable: defineRead('isEditable', isEditable),
  isChecked: defineRead('isChecked', (node) => checkedState(node) === true),
  shortcut: defineRead('shortcut', async ({ driver }) => (await driver.readShortcut()) ?? null),
  selection: defineRead('selection', readSelection),
  waitFor: defineAction('waitFor', {
    title: 'Wait for',
    options: ['state'],
    run: async (target, progress, { state }: WaitForOptions) => waitForState(target, progress, state ?? 'visible'),
  }),
  screenshot: defineAction('screenshot', {
    title: 'Screenshot',
    options: [...PICTURE_OPTIONS, 'path'],
    run: async (target, progress, options: PictureRequest) =>
      savePng((await takeScreenshot(target, progress, framingOf(target, options))).image, options.path),
  }),
  ariaSnapshot: defineAction('ariaSnapshot', {
    title: 'Aria snapshot',
    run: (target, progress, _: TimeoutOptions) => ariaSnapshot(target, progress),
  }),
};
