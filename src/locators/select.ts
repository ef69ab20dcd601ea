// selectOption: clicks the choices of a combo box or a list, and makes sure that they were taken.

import { vetOptions } from '../base/options.js';
import type { Progress } from '../base/progress.js';
import { asLiteral } from '../base/text.js';
import { ancestry, flatten, hasRole, rootOf, type UiNode } from '../tree/node.js';
import { PROBE_TIME, takesEffect } from './effect.js';
import { waitForUnblocked } from './modality.js';
import { type PointerOptions, pointAt } from './pointer.js';
import type { Selector } from './query.js';
import { sameWidget } from './refiners.js';
import { describeNode } from './suggest.js';
import { textMatcher } from './text-match.js';
import { currentMatches, type Target, tidyUp, waitForElement } from './watch.js';

/** A desktop's choices have no values apart from their labels, so `value` is the same as `label`. */
export type Choice = string | { label?: string; value?: string; index?: number };

/** The arrow of a combo box, which also opens an editable one, lies this far from its end. */
const ARROW_INSET = 10;

const MAX_LISTED = 20;

function isChoice(node: UiNode): boolean {
  return (
    node.visible &&
    (hasRole(node, 'option') || hasRole(node, 'treeitem') || node.role === 'menuitem' || node.role === 'cell')
  );
}

function choicesIn(nodes: UiNode[]): UiNode[] {
  return nodes.flatMap((node) => (isChoice(node) ? [node] : node.visible ? choicesIn(node.children) : []));
}

/** Where a combo box's list is: inside it, or else wherever something new has come up. */
function listsOf(owner: UiNode, openBefore: Set<string | undefined>): UiNode[] {
  if (owner.role !== 'combobox' || choicesIn(owner.children).length > 0) return [owner];
  return openLists(owner).filter(({ widget }) => !openBefore.has(widget?.key));
}

function openLists(node: UiNode): UiNode[] {
  const isList = (each: UiNode): boolean =>
    each.visible && (each.role === 'menu' || hasRole(each, 'listbox') || each.role === 'table');
  return flatten([rootOf(node)]).filter(isList);
}

function choiceSelector(choice: Choice, lists: (owner: UiNode) => UiNode[]): Selector {
  if (typeof choice !== 'string') vetOptions('selectOption', choice ?? {}, ['label', 'value', 'index']);
  const { label, value, index } =
    typeof choice === 'string' ? ({ label: choice } as Exclude<Choice, string>) : (choice ?? {});
  const text = label ?? value;
  if (text === undefined && !(Number.isInteger(index) && (index ?? -1) >= 0))
    throw new Error('A choice is a label, { label } or { index }.');
  const hasLabel = textMatcher(text ?? '', text !== undefined);
  const all = (from: object[]): UiNode[] => [
    ...new Set((from as UiNode[]).flatMap(lists).flatMap((list) => choicesIn(list.children))),
  ];
  return {
    code: `option(${text === undefined ? index : asLiteral(text)})`,
    details: ['items'],
    select(from, { gaps }) {
      for (const each of flatten((from as UiNode[]).flatMap(lists))) {
        if (each.unread && index !== undefined && !each.unread.startsAtTop)
          gaps.add(`${each.unread.reason}, so an index tells nothing: give the label`);
        else if (each.unread) gaps.addUnread(each);
      }
      return all(from)
        .filter((each, position) => hasLabel(each.name) && (index ?? position) === position)
        .slice(0, 1);
    },
    explain(from) {
      const names = all(from).map(({ name }) => asLiteral(name));
      return `the choices are: ${names.slice(0, MAX_LISTED).join(', ') || 'none'}${names.length > MAX_LISTED ? ', ...' : ''}`;
    },
  };
}

/** Clicks a choice, or goes to it by the arrow keys where a browser does not say where it is. */
async function pick(option: Target, progress: Progress): Promise<UiNode> {
  const { input } = option.scope.context;
  const node = await waitForUnblocked(option, progress, {
    obstacle: ({ enabled }) => (enabled ? undefined : 'element is not enabled'),
  });
  if (node.box || !node.isInPage) return pointAt(option, progress, {}, {});
  const list = ancestry(node).find(({ role }) => role === 'listbox');
  const all = choicesIn(list?.children ?? []).filter(({ enabled }) => enabled);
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
  const { context } = target.scope;
  if (combo.hidesChoices) {
    throw new Error(
      `The toolkit does not expose the choices of ${describeNode(combo)}. Click it, and choose with the arrow keys and Enter.`,
    );
  }
  const self = sameWidget(target, combo);
  const before = new Set(openLists(combo).map(({ widget }) => widget?.key));
  const option: Target = {
    scope: target.scope,
    query: [...self.query, choiceSelector(choice, (owner) => listsOf(owner, before))],
  };
  const isOpen = async (): Promise<boolean> =>
    (await currentMatches(self, progress, true)).some((owner) =>
      listsOf(owner, before).some((list) => choicesIn(list.children).length > 0),
    );
  const to = { progress, window: combo.window.id };

  if (!(await isOpen())) {
    const { box } = combo;
    const isReversed = combo.isRightToLeft;
    const position =
      box && combo.editable ? { x: isReversed ? ARROW_INSET : box.width - ARROW_INSET, y: box.height >> 1 } : undefined;
    await pointAt(self, progress, { force: options.force, position }, {});
    // One that is only a field with suggestions has no arrow.
    if (combo.editable && !(await takesEffect(context, progress, isOpen, PROBE_TIME)))
      await context.input.press(to, 'Alt+ArrowDown');
  }
  const { name } = await pick(option, progress).catch(async (error) => {
    await tidyUp(target.scope, async (rest) => {
      if ((await currentMatches(self, rest, true)).some((owner) => listsOf(owner, before).length > 0))
        await context.input.press({ ...to, progress: rest }, 'Escape');
    });
    throw error;
  });
  let shown: string | undefined;
  const hasLabel = textMatcher(name, true);
  // A combo box may show its choice in another form than its list does. Then only the list can confirm it.
  const isSelected = async (): Promise<boolean> => {
    const [now] = await currentMatches(self, progress, true, ['hidden', 'items']);
    const options = flatten(now?.children ?? []).filter((each) => hasRole(each, 'option') && each.name);
    const isAnother = options.some((each) => textMatcher(each.name, true)(shown ?? ''));
    return !isAnother && shown !== combo.text && options.some((each) => each.selected && hasLabel(each.name));
  };
  const wasTaken = await takesEffect(context, progress, async () => {
    // The choice may have made the app build the combo box anew, or close it.
    const [same] = await currentMatches(self, progress, true, ['text']);
    const [now] = same ? [same] : await currentMatches(target, progress, true, ['text']);
    shown = now?.text;
    return shown === undefined || hasLabel(shown) || (await isSelected());
  });
  if (!wasTaken)
    throw new Error(`${asLiteral(name)} was clicked, but ${describeNode(combo)} shows ${asLiteral(shown ?? '')}.`);
  return name;
}

async function chooseInList(
  target: Target,
  progress: Progress,
  list: UiNode,
  choices: Choice[],
  { force }: PointerOptions,
): Promise<string[]> {
  const { scope } = target;
  const self = sameWidget(target, list);
  const itemOf = (choice: Choice): Target => ({
    scope,
    query: [...self.query, choiceSelector(choice, (owner) => [owner])],
  });
  const items = choices.map(itemOf);
  const selected = async (): Promise<UiNode[] | undefined> => {
    const [now] = await currentMatches(self, progress, true, ['items']);
    return now && choicesIn(now.children).filter((each) => each.selected);
  };
  const names: string[] = [];
  for (const item of items) {
    // A plain click drops the rest of the selection in most lists, and Control turns one item on or off in all.
    const [known] = names.length > 0 ? await currentMatches(item, progress, true).catch(() => []) : [];
    const node = known?.selected
      ? known
      : await pointAt(item, progress, { force, modifiers: names.length > 0 ? ['Control'] : [] }, {});
    names.push(node.name);
  }
  // The other cells of a chosen row are selected with it.
  const strays = async (): Promise<UiNode[]> =>
    ((await selected()) ?? []).filter(({ name, role }) => role !== 'cell' && !names.includes(name));
  for (const { name } of await strays()) await pointAt(itemOf(name), progress, { force, modifiers: ['Control'] }, {});
  let missing: string | undefined;
  const wasTaken = await takesEffect(scope.context, progress, async () => {
    const now = await selected();
    missing = now && names.find((name) => !now.some((each) => each.name === name));
    if (names.length === 0) return !now?.length;
    return missing === undefined && (await strays()).length === 0;
  });
  if (wasTaken) return names;
  throw new Error(
    missing === undefined
      ? `${describeNode(list)} keeps other items selected.`
      : `${asLiteral(missing)} was clicked, but is not selected.`,
  );
}

/** Resolves to the labels of the choices. */
export async function selectOption(
  target: Target,
  progress: Progress,
  values: Choice | readonly Choice[] | null,
  options: PointerOptions,
): Promise<string[]> {
  const choices = [values ?? []].flat();
  const node = await waitForElement(target, progress, {
    details: ['text'],
    obstacle: ({ visible }) => (visible ? undefined : 'element is not visible'),
  });
  const [first] = choices;
  if (node.role === 'combobox') {
    if (first === undefined || choices.length > 1)
      throw new Error(`A combo box takes one choice, not ${choices.length}.`);
    return [await chooseInCombo(target, progress, node, first, options)];
  }
  if (!(['listbox', 'list', 'table', 'tree'] as const).some((role) => hasRole(node, role))) {
    throw new Error(`Cannot select an option of ${describeNode(node)}: it is not a combo box or a list.`);
  }
  return chooseInList(target, progress, node, choices, options);
}
