/** AtspiRole, in the order of its numbers. GetRoleName is not used: GTK 4 answers it with names of its own. */
const ROLES = `
  invalid accelerator_label alert animation arrow calendar canvas check_box check_menu_item color_chooser
  column_header combo_box date_editor desktop_icon desktop_frame dial dialog directory_pane drawing_area file_chooser
  filler focus_traversable font_chooser frame glass_pane html_container icon image internal_frame label layered_pane
  list list_item menu menu_bar menu_item option_pane page_tab page_tab_list panel password_text popup_menu
  progress_bar button radio_button radio_menu_item root_pane row_header scroll_bar scroll_pane separator slider
  spin_button split_pane status_bar table table_cell table_column_header table_row_header tearoff_menu_item terminal
  text toggle_button tool_bar tool_tip tree tree_table unknown viewport window extended header footer paragraph ruler
  application autocomplete editbar embedded entry chart caption document_frame heading page section redundant_object
  form link input_method_window table_row tree_item document_spreadsheet document_presentation document_text
  document_web document_email comment list_box grouping image_map notification info_bar level_bar title_bar
  block_quote audio video definition article landmark log marquee math rating timer static math_fraction math_root
  subscript superscript description_list description_term description_value footnote content_deletion
  content_insertion mark suggestion push_button_menu switch`
  .trim()
  .split(/\s+/);

export function roleName(number: number): string {
  return ROLES[number] ?? 'unknown';
}

/** Bit numbers, from AtspiStateType. */
const STATES = {
  invalid: 0,
  active: 1,
  busy: 3,
  checked: 4,
  collapsed: 5,
  defunct: 6,
  editable: 7,
  enabled: 8,
  expandable: 9,
  expanded: 10,
  focusable: 11,
  focused: 12,
  modal: 16,
  multiLine: 17,
  pressed: 20,
  selectable: 22,
  selected: 23,
  sensitive: 24,
  showing: 25,
  vertical: 29,
  visible: 30,
  managesDescendants: 31,
  indeterminate: 32,
  required: 33,
  invalidEntry: 36,
  checkable: 41,
  hasPopup: 42,
  readOnly: 43,
} as const;

export class States {
  constructor(private readonly words: number[]) {}

  get isEmpty(): boolean {
    return this.words.every((word) => word === 0);
  }

  has(state: keyof typeof STATES): boolean {
    const bit = STATES[state];
    return (((this.words[bit >> 5] ?? 0) >>> (bit & 31)) & 1) === 1;
  }

  with(state: keyof typeof STATES, isSet = true): States {
    const bit = STATES[state];
    const flip = this.has(state) === isSet ? 0 : 1 << (bit & 31);
    return new States(this.words.map((word, index) => (index === bit >> 5 ? (word ^ flip) >>> 0 : word)));
  }

  equals(other: States): boolean {
    return this.words.every((word, index) => word === other.words[index]);
  }
}

/** From AtspiRelationType. */
export const RELATIONS = {
  labelledBy: 2,
  memberOf: 5,
  flowsTo: 10,
  flowsFrom: 11,
  popupFor: 15,
  describedBy: 18,
} as const;

/** From AtspiCoordType. */
export const COORDINATES = { screen: 0, window: 1, parent: 2 } as const;

/** From AtspiScrollType. */
export const SCROLL_ANYWHERE = 6;

/** The two ways to ask for the line at an offset. The units are from AtspiTextGranularity and AtspiTextBoundaryType. */
export const LINE_QUERIES = {
  current: { method: 'GetStringAtOffset', unit: 3 },
  deprecated: { method: 'GetTextAtOffset', unit: 5 },
} as const;

export const ROOT_PATH = '/org/a11y/atspi/accessible/root';
export const NULL_PATH = '/org/a11y/atspi/null';

/** An object on the accessibility bus: its owner's name and its path. */
export type Reference = [string, string];

/** Stands for a child in its parent's text. */
export const EMBEDDED = '\ufffc';
