// Qt Quick Controls 2. Menus, lists of choices and dialogs lie inside the window.
import { overlaps } from '../../../../model/geometry.js';
import { hasSize } from '../../extents.js';
import { hasFocusedNode, type RawNode } from '../../raw-node.js';
import type { Classification, Toolkit } from '../toolkit.js';
import { doubtQuickItems } from './doubts.js';
import { restoreLostRows } from './lost-rows.js';
import { cleanQuickName } from './names.js';
import { markVirtualisedRows, wrapViews } from './views.js';

/** What is hidden is left out of the tree. What lies outside the window is not SHOWING. */
function classify({ extents, states, parent, place }: RawNode): Classification {
  if (place?.isMapped !== undefined) {
    const { box = extents, isMapped } = place;
    return { presence: isMapped && hasSize(box) ? 'shown' : 'hidden', extents: box };
  }
  let frame = parent;
  while (frame?.parent) frame = frame.parent;
  const isScrolledAway = frame !== undefined && !overlaps(frame.extents, extents);
  return { presence: hasSize(extents) && (states.has('showing') || isScrolledAway) ? 'shown' : 'hidden' };
}

/** A whole Page has the role of a tab. */
function isPage({ widget, children }: RawNode): boolean {
  return widget
    ? widget.is.QQuickPage !== undefined
    : children.some(({ role }) => !/^(label|image|filler)$/.test(role));
}

function repair(raw: RawNode): RawNode {
  const { role, parent, states } = raw;
  wrapViews(raw);
  raw.children.forEach(repair);
  if (role === 'menu_bar' && parent?.role === 'menu_bar') raw.role = 'menu_item';
  if (role === 'page_tab' && isPage(raw)) raw.role = 'panel';
  if (role === 'page_tab' && states.has('checked')) raw.states = states.with('selected');
  if (role === 'text' && parent?.role === 'combo_box' && !parent.states.has('editable'))
    raw.states = states.with('readOnly');
  // The list of a combo box is a dialog too.
  if (role === 'dialog' && parent && raw.children.some((child) => child.role === 'menu_item')) raw.role = 'popup_menu';
  if (/^(list|popup_menu)$/.test(raw.role)) markVirtualisedRows(raw);
  return raw;
}

export function qtQuick(qt: Toolkit, major: number, minor: number): Toolkit {
  return {
    ...qt,
    mayIgnoreActions: major === 5 || minor < 8,
    wheelStyle: major === 5 || minor < 6 ? 'flick' : 'plain',
    // An app may have combo boxes of Qt Widgets too, which hold their lists.
    namesComboByChoice: ({ children }) => children.some(({ states }) => states.has('managesDescendants')),
    inspect: restoreLostRows,
    reactsOnlyOnTitle: undefined,
    opensMenu: undefined,
    unreportedRoles(raw) {
      if (raw.role === 'check_box') return raw.widget ? [] : ['switch', 'button'];
      // From 6.2 links have nodes.
      return raw.role === 'label' && major > 5 ? [] : (qt.unreportedRoles?.(raw) ?? []);
    },
    unknownStates: ({ role, widget }) =>
      widget
        ? []
        : [
            ...(major === 5 || minor < 5 ? ['enabled' as const] : []),
            ...(role === 'check_box' ? ['mixed' as const] : []),
          ],
    holdsFocus: hasFocusedNode,
    cleanName: (raw, content) => cleanQuickName({ ...raw, name: qt.cleanName(raw, content) }),
    classify: (raw) => (raw.parent?.states.has('managesDescendants') ? qt.classify(raw) : classify(raw)),
    repair(root) {
      repair(root);
      if (!root.place) doubtQuickItems(root);
      return root;
    },
    cleanText: (text) => text.replace(/[\u2028\u2029]/g, '\n'),
    // From 6.8 a popup may have a surface of its own.
    placePopup: (raw, free) => qt.placePopup({ ...raw, isPopup: raw.role === 'popup_menu' }, free),
    role: (raw) => (raw.role === 'dialog' ? 'dialog' : qt.role(raw)),
  };
}
