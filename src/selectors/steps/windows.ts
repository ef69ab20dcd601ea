// The steps that pick among the roots of a tree: an app's windows, or the icons of the tray.

import { validateOptions } from '../../base/validate.js';
import type { UiNode } from '../../model/node.js';
import { asLiteral } from '../../model/text.js';
import { type TextPattern, textMatcher } from '../../model/text-match.js';
import type { TextOptions, WindowOptions } from '../options.js';
import type { Selector } from '../selector.js';

/** Picks among an app's windows. What is inside them does not matter, so a window without a tree is no gap. */
export function pickWindows(pick: (windows: UiNode[]) => UiNode[]): Selector {
  return { details: [], select: (_, { origin }) => pick([...origin.children]) };
}

export function allWindows(): Selector {
  return pickWindows((windows) => windows);
}

export function byWindowId(id: number): Selector {
  return pickWindows((windows) => windows.filter(({ window }) => window.id === id));
}

/** Without a title, the oldest window that is not a dialog. */
export function byWindow(options: WindowOptions = {}): Selector {
  validateOptions('app.window', options, ['title', 'exact']);
  const { title, exact } = options;
  if (title === undefined)
    return pickWindows((windows) => [...windows.filter(({ role }) => role === 'window'), ...windows].slice(0, 1));
  const matches = textMatcher(title, exact);
  return pickWindows((windows) => windows.filter(({ window }) => matches(window.title)));
}

export function byTrayTitle(title?: TextPattern, options: TextOptions = {}): Selector {
  validateOptions('tray.item', options, ['exact']);
  const matches = textMatcher(title ?? '', options.exact && title !== undefined);
  return {
    details: [],
    select(_, { origin, gaps }) {
      const silent = origin.children.filter(({ unread, name }) => unread && (name === '' || matches(name)));
      for (const node of silent) gaps.addUnseen(node, node.unread?.reason ?? '');
      return origin.children.filter(({ name, unread }) => !unread && matches(name));
    },
    explain: (from) =>
      `the tray has: ${from.flatMap(({ children }) => children.map(({ name }) => asLiteral(name))).join(', ') || 'nothing'}`,
  };
}
