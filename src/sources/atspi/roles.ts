import type { Role } from '../../model/roles.js';

const ATSPI_ROLES: Partial<Record<Role, string[]>> = {
  alert: ['alert', 'info_bar', 'notification'],
  article: ['article'],
  blockquote: ['block_quote'],
  button: ['button', 'toggle_button', 'push_button_menu'],
  caption: ['caption'],
  cell: ['table_cell'],
  checkbox: ['check_box'],
  columnheader: ['column_header', 'table_column_header'],
  combobox: ['combo_box'],
  document: ['document_frame', 'document_text', 'document_web', 'document_email', 'document_spreadsheet'],
  form: ['form'],
  group: ['grouping'],
  heading: ['heading'],
  img: ['image', 'icon', 'animation'],
  link: ['link'],
  list: ['list'],
  listbox: ['list_box'],
  listitem: ['list_item'],
  log: ['log'],
  marquee: ['marquee'],
  math: ['math'],
  menu: ['menu', 'popup_menu'],
  menubar: ['menu_bar'],
  menuitem: ['menu_item', 'tearoff_menu_item'],
  menuitemcheckbox: ['check_menu_item'],
  menuitemradio: ['radio_menu_item'],
  meter: ['level_bar'],
  paragraph: ['paragraph'],
  progressbar: ['progress_bar'],
  radio: ['radio_button'],
  row: ['table_row'],
  rowheader: ['row_header', 'table_row_header'],
  scrollbar: ['scroll_bar'],
  separator: ['separator'],
  slider: ['slider', 'dial'],
  spinbutton: ['spin_button'],
  status: ['status_bar'],
  switch: ['switch'],
  tab: ['page_tab'],
  table: ['table', 'tree_table'],
  tablist: ['page_tab_list'],
  text: ['label', 'static', 'accelerator_label'],
  textbox: ['text', 'entry', 'password_text', 'editbar', 'terminal'],
  timer: ['timer'],
  toolbar: ['tool_bar'],
  tooltip: ['tool_tip'],
  tree: ['tree'],
  treeitem: ['tree_item'],
};

const ARIA_ROLES = new Map(
  Object.entries(ATSPI_ROLES).flatMap(([role, names]) => names.map((name) => [name, role as Role] as const)),
);

/** Frames and dialogs are `generic` here: only the root of a window is a `window` or a `dialog`. */
export function ariaRole(atspiRole: string): Role {
  return ARIA_ROLES.get(atspiRole) ?? 'generic';
}

/** A window whose frame has one of these roles is a `dialog`. */
export const DIALOG_FRAMES = new Set(['dialog', 'alert', 'file_chooser', 'color_chooser', 'font_chooser']);

/** Their text is their content, never their name. */
export const FIELD_ROLES = new Set<Role>(['textbox', 'spinbutton', 'combobox']);

export const RANGE_ROLES = new Set<Role>(['slider', 'spinbutton', 'progressbar', 'meter', 'scrollbar']);

/** Their text may differ from their name. */
export const TEXT_ROLES = new Set<Role>(['text', 'paragraph', 'heading', 'caption', 'cell']);

/** They are named by the text inside them, unless they have a name of their own. */
export const NAMED_BY_CONTENT = new Set<Role>([
  ...(['button', 'checkbox', 'radio', 'switch', 'link', 'tab', 'option', 'listitem', 'treeitem', 'cell'] as const),
  ...(['columnheader', 'rowheader', 'menuitem', 'menuitemcheckbox', 'menuitemradio', 'tooltip'] as const),
]);

/** What a form has labels for. `getByLabel` also finds these by their own name. */
export const LABELLED_ROLES = new Set<Role>([
  ...FIELD_ROLES,
  ...RANGE_ROLES,
  ...(['checkbox', 'radio', 'switch', 'list', 'listbox', 'table', 'tree'] as const),
]);
