// The elements that may have a role, as CSS selectors, after "ARIA in HTML". They are for what has no node to tell.

/** Of an `input` that takes no text. */
const OTHER_TYPES = 'button checkbox color file hidden image number radio range reset submit'.split(' ');

const IMPLICIT: Record<string, string> = {
  article: 'article',
  blockquote: 'blockquote',
  button: 'button, summary, input:is([type=button], [type=file], [type=image], [type=reset], [type=submit])',
  caption: 'caption, figcaption',
  cell: 'td, [role~=gridcell]',
  checkbox: 'input[type=checkbox]',
  code: 'code',
  columnheader: 'th',
  combobox: 'select, input[list]',
  definition: 'dd',
  deletion: 'del',
  dialog: 'dialog, [role~=alertdialog]',
  emphasis: 'em',
  figure: 'figure',
  form: 'form',
  group: 'fieldset, details',
  heading: 'h1, h2, h3, h4, h5, h6',
  img: 'img:not([alt=""])',
  insertion: 'ins',
  link: 'a[href]',
  list: 'ul, ol, menu',
  listbox: 'select:is([multiple], [size])',
  listitem: 'li',
  main: 'main',
  meter: 'meter',
  navigation: 'nav',
  option: 'option',
  paragraph: 'p',
  progressbar: 'progress',
  radio: 'input[type=radio]',
  row: 'tr',
  rowgroup: 'thead, tbody, tfoot',
  rowheader: 'th',
  search: 'search',
  searchbox: 'input[type=search]',
  separator: 'hr',
  slider: 'input[type=range]',
  spinbutton: 'input[type=number]',
  status: 'output',
  strong: 'strong',
  subscript: 'sub',
  superscript: 'sup',
  table: 'table, [role~=grid], [role~=treegrid]',
  textbox: `textarea, [contenteditable], [role~=searchbox], input:not(${OTHER_TYPES.map((type) => `[type=${type}]`)})`,
  term: 'dfn, dt',
  time: 'time',
};

export function selectorOfRole(role: string): string {
  return [`[role~=${role}]`, IMPLICIT[role]].filter(Boolean).join(', ');
}

export const LABELLED_ELEMENTS = 'input, textarea, select, meter, progress, [aria-label], [aria-labelledby]';
