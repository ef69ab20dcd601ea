// What has changed between two views of an app, in a few lines.

import { compareViews, contentOf, stateWordsOf, type ViewChanges } from '../codegen/changes.js';
import { type AppView, asShown, shownNodesOf } from '../codegen/view.js';
import { keyOf, labelsOf, type UiNode } from '../model/node.js';
import { isPlain } from '../model/roles.js';
import { quote, type StateWriter } from './state.js';

const MAX_LINES = 8;

/** In characters: how much is shown of a window or a popup that has opened, of new elements, and of any other list. */
const BUDGETS = { opened: 1500, added: 800, other: 130 };

export interface Cause {
  /** The element that was acted on. That it has the focus is no news. */
  node?: UiNode;
  /** Whether the action may well have opened a window with this title. */
  expects(title: string): boolean;
}

function windowLines({ windows }: ViewChanges, after: AppView, writer: StateWriter, cause: Cause): string[] {
  const { opened, closed, retitled } = windows;
  const next = after.children.find(({ window }) => window.active) ?? after.children.at(-1);
  return [
    ...closed.map(({ role, window }) => `Closed: ${role} ${quote(window.title)}`),
    ...retitled.map(({ now }) => `Title: ${quote(now.window.title, 120)}`),
    ...opened.flatMap((root) => [
      ...(cause.expects(root.window.title)
        ? []
        : ['Warning: this action would not be expected to open a window. Read it before you go on.']),
      `Opened; go on in it:\n${writer.outline([asShown(root, after)], BUDGETS.opened)}`,
    ]),
    ...(closed.length > 0 && next && !opened.includes(next) ? [`Go on in: ${writer.describe(next)}`] : []),
  ];
}

function several(heading: string, nodes: UiNode[], budget: number, describe: (node: UiNode) => string): string[] {
  const named = nodes.filter((node) => node.name || node.text || labelsOf(node)[0]);
  const shown: string[] = [];
  for (const node of named) if (shown.join(', ').length < budget) shown.push(describe(node));
  const more = named.length > shown.length ? `, and ${named.length - shown.length} more` : '';
  return named.length === 0 ? [] : [`${heading}: ${shown.join(', ')}${more}`];
}

function focusIn(view: AppView): UiNode | undefined {
  return shownNodesOf(view).findLast((node) => node.parent && node.focused === true && node.window.active);
}

/** No lines if nothing has changed. */
export function changesBetween(before: AppView, after: AppView, writer: StateWriter, cause: Cause): string[] {
  const changes = compareViews(before, after);
  const { windows, popups, kept, added, removed, moved } = changes;
  // Values are what an agent is most often after.
  const changed = changes.changed.toSorted(
    (a, b) => Number(contentOf(b.now) !== undefined) - Number(contentOf(a.now) !== undefined),
  );
  const told = changed.slice(0, MAX_LINES);
  const focus = focusIn(after);
  const focusWas = kept.find(({ now }) => now === focus)?.old;
  const isFocusNews =
    focus &&
    !(isPlain(focus) && focus.text === '') &&
    !windows.opened.some(({ window }) => window.id === focus.window.id) &&
    !(focusWas && [focusIn(before), cause.node].some((each) => each && keyOf(each) === keyOf(focusWas))) &&
    !told.some(({ now }) => now === focus);
  const excerpt = (node: UiNode): string => quote(node.name || node.text || (labelsOf(node)[0] ?? ''), 30);
  return [
    ...windowLines(changes, after, writer, cause),
    ...(popups.opened.length > 0
      ? [`Opened:\n${writer.outline(popups.opened, BUDGETS.opened)}`]
      : popups.closed.length > 0
        ? ['A popup closed.']
        : []),
    ...told.map(({ old, now }) => {
      const lost = stateWordsOf(old).filter((word) => !stateWordsOf(now).includes(word));
      return [writer.describe(now), ...lost.map((word) => `no longer ${word}`)].join(', ');
    }),
    ...(changed.length > MAX_LINES ? [`${changed.length - MAX_LINES} more changed`] : []),
    ...several('New', added, BUDGETS.added, (node) => writer.describe(node)),
    ...several('Gone', removed, BUDGETS.other, excerpt),
    ...several('In a new order', moved, BUDGETS.other, excerpt),
    ...(isFocusNews ? [`Focus: ${writer.describe({ ...focus, focused: false })}`] : []),
  ];
}
