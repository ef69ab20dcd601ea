// The one model of a widget that everything above the tree sources works with.
import type { Box } from '../base/geometry.js';
import type { SeatWindow } from '../seat/protocol.js';

/** ARIA's roles, and two that the web has no need of: `window`, and `text` for a plain label. */
export const ROLES = [
  ...(['alert', 'article', 'blockquote', 'button', 'caption', 'cell', 'checkbox', 'columnheader'] as const),
  ...(['combobox', 'dialog', 'document', 'form', 'generic', 'group', 'heading', 'img', 'link', 'list'] as const),
  ...(['listbox', 'listitem', 'log', 'marquee', 'math', 'menu', 'menubar', 'menuitem', 'menuitemcheckbox'] as const),
  ...(['menuitemradio', 'meter', 'option', 'paragraph', 'progressbar', 'radio', 'row', 'rowheader'] as const),
  ...(['scrollbar', 'separator', 'slider', 'spinbutton', 'status', 'switch', 'tab', 'table', 'tablist'] as const),
  ...(['tabpanel', 'text', 'textbox', 'timer', 'toolbar', 'tooltip', 'tree', 'treeitem', 'window'] as const),
] as const;

export type Role = (typeof ROLES)[number];

/** What costs extra calls to read, so it is read only for the locators that need it. */
export type Detail = 'text' | 'labels' | 'placeholder' | 'id' | 'description' | 'hidden';

/** The content of a text field, as it is now. */
export interface Field {
  text: string;
  caret: number;
  /** How many characters are selected. */
  selected: number;
}

/** The live widget behind a node. */
export interface Widget {
  /** When, by performance.now(), it was first seen with its present bounds. */
  readonly placedAt: number;
  /** Whether it was ever seen with other bounds. */
  readonly hasMoved: boolean;
  /** Reads it again, with its descendants if `deep`, and says whether the node still holds. */
  isUnchanged(deep: boolean): Promise<boolean>;
  isFocused(): Promise<boolean>;
  /** False where the toolkit has no way to be asked. */
  requestFocus(): Promise<boolean>;
  /** These two give undefined once the widget has gone. */
  readField(): Promise<Field | undefined>;
  readChecked(): Promise<boolean | 'mixed' | undefined>;
  /** Does nothing where the toolkit has no way to be asked. */
  setCaret(offset: number): Promise<void>;
}

/** Says that a node has descendants which are not in the snapshot. */
export interface Unread {
  reason: string;
  /** They can only be the rows, cells or items of a list or a table. */
  itemsOnly?: boolean;
}

export interface UiNode {
  role: Role;
  name: string;
  /** Its own text, without that of its children. A password has a bullet for each character. */
  text: string;
  /** Of a field or a range. */
  value?: string;
  description: string;
  placeholder: string;
  /** All that `getByLabel` finds it by. */
  labels: string[];
  /** All that `getByTestId` finds it by. */
  ids: string[];

  visible: boolean;
  /** The toolkit does not tell whether it is hidden or only scrolled away. `visible` is then false. */
  mayBeVisible: boolean;
  enabled: boolean;
  focused: boolean;
  focusable: boolean;
  editable: boolean;
  multiline: boolean;
  password: boolean;
  /** It draws content of which the toolkit tells nothing. */
  isOpaque: boolean;
  /** `unknown` for a dialog whose toolkit does not say. */
  modal: boolean | 'unknown';
  /** These four are undefined where they do not apply. */
  checked?: boolean | 'mixed';
  pressed?: boolean;
  expanded?: boolean;
  selected?: boolean;

  /** On the screen. Undefined if it is hidden, or if the toolkit does not say where it has been scrolled to. */
  box?: Box;
  /** The part of the screen through which it can be seen. */
  clip: Box;
  window: SeatWindow;
  surface: number;
  /** Among its siblings. Later ones are painted over earlier ones. */
  paintOrder: number;

  parent?: UiNode;
  /** In reading order. */
  children: UiNode[];
  unread?: Unread;
  /** Undefined for a window that has no tree. */
  widget?: Widget;
}

export interface Snapshot {
  /** A node for each window, oldest first. */
  windows: UiNode[];
  /** Nothing in it came from a cache. */
  isFresh: boolean;
  /** No change was noticed while it was being read. */
  isSettled: boolean;
  /** The toolkits in it that give their widgets no ids. Known only when ids were asked for. */
  withoutIds: string[];
}

export interface Tree {
  read(windows: SeatWindow[], details: ReadonlySet<Detail>, fresh: boolean): Promise<Snapshot>;
  /** Whether the window's tree can be read yet. */
  covers(window: SeatWindow): Promise<boolean>;
}

export function blankNode(role: Role, window: SeatWindow, surface: number, clip: Box): UiNode {
  return {
    role,
    name: '',
    text: '',
    description: '',
    placeholder: '',
    labels: [],
    ids: [],
    visible: true,
    mayBeVisible: false,
    enabled: true,
    focused: false,
    focusable: false,
    editable: false,
    multiline: false,
    password: false,
    isOpaque: false,
    modal: false,
    clip,
    window,
    surface,
    paintOrder: 0,
    children: [],
  };
}

/** The nodes and all their descendants, in tree order. */
export function flatten(nodes: UiNode[], into: UiNode[] = []): UiNode[] {
  for (const node of nodes) {
    into.push(node);
    flatten(node.children, into);
  }
  return into;
}

/** The node and its ancestors, innermost first. */
export function ancestry(node: UiNode): UiNode[] {
  const line: UiNode[] = [];
  for (let next: UiNode | undefined = node; next; next = next.parent) line.push(next);
  return line;
}

/** The text that shows in a node and its descendants, but not that of a menu which it has opened. */
export function textOf(node: UiNode): string {
  if (node.value !== undefined && node.role !== 'progressbar') return node.text;
  const inside = node.children.filter((child) => child.surface === node.surface && child.visible === node.visible);
  return [node.text, ...inside.map(textOf)].filter(Boolean).join(' ');
}

export function isMenuItem(node: UiNode): boolean {
  return node.role.startsWith('menuitem');
}
