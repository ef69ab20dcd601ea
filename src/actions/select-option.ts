// selectOption: clicks the choices of a combo box or a list, and makes sure that they were taken.

import { HandsError } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import { PROBE_TIME, takesEffect } from '../engine/effect.js';
import { cleanUpAfterFailure } from '../engine/menu-path.js';
import { waitForUnblocked } from '../engine/modality.js';
import { sameWidget, type Target } from '../engine/target.js';
import { currentMatches, matchesAtHand, waitForElement } from '../engine/wait.js';
import { describeNode } from '../model/describe-node.js';
import type { UiNode } from '../model/node.js';
import { hasRole } from '../model/roles.js';
import { asLiteral } from '../model/text.js';
import { textMatcher } from '../model/text-match.js';
import { ancestry, flatten } from '../model/traversal.js';
import { compile } from '../selectors/evaluate.js';
import type { Choice } from '../selectors/options.js';
import { step } from '../selectors/query.js';
import { choicesIn, listsOf, openLists } from '../selectors/steps/choices.js';
import type { PointerOptions } from './options.js';
import { pointAt } from './pointer/point-at.js';
import { chooseInList } from './select-in-list.js';
import { findPaintedList, labelToRead, pickPainted } from './select-painted-option.js';

/** The arrow of a combo box, which also opens an editable one, lies this far from its end. */
const ARROW_INSET = 10;

/** Clicks a choice, or goes to it by the arrow keys where a browser does not say where it is. */
async function pick(option: Target, progress: Progress): Promise<UiNode> {
  const { input } = option.scope.ports;
  const node = await waitForUnblocked(option, progress, {
    obstacle: ({ enabled }) => (enabled !== false ? undefined : 'element is not enabled'),
  });
  if (node.box || !node.isInPage) return pointAt(option, progress, {}, {});
  const list = ancestry(node).find(({ role }) => role === 'listbox');
  const all = choicesIn(list?.children ?? []).filter(({ enabled }) => enabled !== false);
  const to = { progress, window: node.window.id };
  const isNearerEnd = all.indexOf(node) > all.length / 2;
  await input.press(to, isNearerEnd ? 'End' : 'Home');
  await input.pressRepeatedly(
    to,
    isNearerEnd ? 'ArrowUp' : 'ArrowDown',
    (isNearerEnd ? all.toReversed() : all).indexOf(node),
  );
  await input.press(to, 'Enter');
  return node;
}

async function chooseInCombo(
  target: Target,
  progress: Progress,
  combo: UiNode,
  choice: Choice,
  options: PointerOptions,
): Promise<string> {
  const { ports } = target.scope;
  const self = sameWidget(target, combo);
  const before = openLists(combo).map(({ driver }) => driver.key ?? '');
  const option: Target = {
    scope: target.scope,
    query: [...self.query, step('option', choice, before)],
  };
  // A choice that is not valid fails before anything is clicked.
  compile(option.query);
  if (combo.hidesChoices) labelToRead(combo, choice);
  const hasListedChoices = async (): Promise<boolean> =>
    (await currentMatches(self, progress, true)).some((owner) =>
      listsOf(owner, before).some((list) => choicesIn(list.children).length > 0),
    );
  const isOpen = async (): Promise<boolean> =>
    (await findPaintedList(self, progress, combo)) !== undefined || hasListedChoices();
  const choose = async (): Promise<UiNode> => {
    // Only the list of a field with suggestions, or of such a combo box, may lack its choices.
    const mayBePainted = combo.hidesChoices || combo.editable !== false;
    if (mayBePainted && !(await takesEffect(ports, progress, isOpen)) && combo.hidesChoices)
      throw new HandsError('no_effect', `The ${describeNode(combo)} did not open a list of choices.`);
    const popup = await findPaintedList(self, progress, combo);
    // The list of a web view may be painted by the toolkit around it, while the page has nodes for its choices.
    if (!popup || (combo.isInPage && (await hasListedChoices()))) return pick(option, progress);
    return pickPainted(target, progress, combo, popup, labelToRead(combo, choice));
  };
  const to = { progress, window: combo.window.id };

  if (!(await isOpen())) {
    const { box } = combo;
    const isReversed = combo.isRightToLeft;
    const position =
      box && combo.editable !== false
        ? { x: isReversed ? ARROW_INSET : box.width - ARROW_INSET, y: box.height >> 1 }
        : undefined;
    await pointAt(self, progress, { force: options.force, position }, {});
    // One that is only a field with suggestions has no arrow.
    if (combo.editable !== false && !(await takesEffect(ports, progress, isOpen, PROBE_TIME)))
      await ports.input.press(to, 'Alt+ArrowDown');
  }
  const { name, driver, parent } = await choose().catch(async (error) => {
    await cleanUpAfterFailure(target.scope, async (rest) => {
      const hasList = (owner: UiNode): boolean => listsOf(owner, before).length > 0;
      if ((await findPaintedList(self, rest, combo)) || (await currentMatches(self, rest, true)).some(hasList))
        await ports.input.press({ ...to, progress: rest }, 'Escape');
    });
    throw error;
  });
  let shown: string | undefined;
  const hasLabel = textMatcher(name, true);
  const hasNamesake = choicesIn(parent?.children ?? []).filter((each) => hasLabel(each.name)).length > 1;
  const isConfirmed = async (shown: string): Promise<boolean> => {
    const [now] = await currentMatches(self, progress, true, ['hidden', 'items']);
    const options = flatten(now?.children ?? []).filter((each) => hasRole(each, 'option') && each.name);
    const selected = options.filter((each) => each.selected === true && hasLabel(each.name));
    // Of several choices with one label, only the list tells which has been taken.
    const picked = options.find((each) => each.driver.key === driver.key);
    if (hasLabel(shown)) return !picked || selected.length === 0 || selected.includes(picked);
    // A combo box may show its choice in a longer or a shorter form than its list does, and a field in any.
    const words = shown.match(/[\p{L}\p{N}]{2,}/gu) ?? [];
    const isRewritten = combo.editable !== false && shown !== '';
    const isRelated = isRewritten || textMatcher(name)(shown) || words.some((word) => textMatcher(word)(name));
    const isAnother = options.some((each) => textMatcher(each.name, true)(shown));
    return !isAnother && isRelated && shown !== combo.text && selected.length > 0;
  };
  const wasTaken = await takesEffect(ports, progress, async () => {
    // The choice may have made the app build the combo box anew, or close it.
    const [same] = await currentMatches(self, progress, true, ['text']);
    const [now] = same ? [same] : await matchesAtHand(target, progress, true, ['text']);
    shown = now?.text;
    if (same?.isOpaque || (same?.hidesChoices && same.editable === false)) {
      const painted = { ...self, query: [...self.query, step('getByScreenText', name, { exact: true })] };
      return (await currentMatches(painted, progress, true)).length > 0 && listsOf(same, before).length === 0;
    }
    return shown === undefined || (hasLabel(shown) && !hasNamesake) || (await isConfirmed(shown));
  });
  if (!wasTaken)
    throw new HandsError(
      'no_effect',
      `${asLiteral(name)} was clicked, but ${describeNode(combo)} shows ${hasLabel(shown ?? '') ? 'another choice of that label' : asLiteral(shown ?? '')}.`,
    );
  return name;
}

/** Resolves to the labels of the choices. */
export async function selectOption(
  target: Target,
  progress: Progress,
  values: Choice | readonly Choice[] | null,
  options: PointerOptions,
): Promise<string[]> {
  if (values === undefined)
    throw new HandsError('invalid_argument', 'A choice is a label, { label } or { index }. [] selects nothing.');
  const choices = [values ?? []].flat();
  const node = await waitForElement(target, progress, {
    details: ['text'],
    obstacle: ({ visible }) => (visible ? undefined : 'element is not visible'),
  });
  const [first] = choices;
  if (node.role === 'combobox') {
    if (first === undefined || choices.length > 1)
      throw new HandsError('invalid_argument', `A combo box takes one choice, not ${choices.length}.`);
    return [await chooseInCombo(target, progress, node, first, options)];
  }
  if (!(['listbox', 'list', 'table', 'tree'] as const).some((role) => hasRole(node, role))) {
    throw new HandsError(
      'unsupported',
      `Cannot select an option of ${describeNode(node)}: it is not a combo box or a list.`,
    );
  }
  return chooseInList(target, progress, node, choices, options);
}
