// LibreOffice with its GTK 3 plugin. Its own widgets and GTK's lie inside each other.

import { USUAL_FIELD_KEYS } from '../../../../model/field-keys.js';
import { subtract } from '../../../../model/geometry.js';
import { RELATIONS } from '../../constants.js';
import { hasSize, mapBox } from '../../extents.js';
import { flattenRaw, type RawNode } from '../../raw-node.js';
import type { Classification, Toolkit } from '../toolkit.js';
import { cellText, formulaStart } from './cells.js';

function isWrapper({ role, name, mapping }: RawNode): boolean {
  return mapping !== undefined && name === '' && (role === 'panel' || role === 'filler');
}

function isSheetCell({ role, parent }: RawNode): boolean {
  return role === 'table_cell' && parent?.parent?.role === 'document_spreadsheet';
}

/** Writer lists only the paragraphs on the screen. Each says whether its text flows on to another. */
async function findUnseenText(raw: RawNode): Promise<void> {
  if (raw.role !== 'document_text') return;
  const paragraphs = flattenRaw(raw).filter(({ role }) => role === 'paragraph' || role === 'heading');
  const listed = new Set(paragraphs.map(({ object }) => object));
  const leadsOut = async (relation: number): Promise<boolean> => {
    const others = await Promise.all(paragraphs.map(({ object }) => object.related(relation)));
    return others.flat().some((other) => !listed.has(other));
  };
  const [hasBefore, hasAfter] = await Promise.all([RELATIONS.flowsFrom, RELATIONS.flowsTo].map(leadsOut));
  raw.deferred = hasBefore || hasAfter ? { startsAtTop: !hasBefore } : undefined;
}

/** A combo box is a field, which shows if it is editable, and a button, with a hidden GtkComboBox between them. */
function repairCombos(root: RawNode): void {
  for (const raw of flattenRaw(root)) {
    if (raw.children.map(({ role }) => role).join() !== 'text,combo_box,toggle_button') continue;
    const [field, , button] = raw.children;
    raw.role = 'combo_box';
    raw.choice = field?.presence === 'shown' ? undefined : button?.widget?.cellText;
    raw.children.splice(1, 1);
  }
}

/** The wrappers around a GTK widget count their offset twice. */
function repairWrappers(raw: RawNode): void {
  raw.children.forEach(repairWrappers);
  const [only, ...others] = raw.children.filter(({ presence }) => presence === 'shown');
  if (only && others.length === 0 && isWrapper(raw)) raw.extents = only.extents;
}

export function libreOffice(gtk: Toolkit): Toolkit {
  /** In 7.4 its own widgets have extents relative to the root pane that holds them, which fills its parent. */
  async function classify(raw: RawNode): Promise<Classification> {
    const { parent, states, extents } = raw;
    let pane: RawNode | undefined = raw;
    while (pane && pane.role !== 'root_pane') pane = pane.parent;
    const isTableCell = parent?.role === 'table' && parent.mapping !== undefined;
    if (!pane?.parent || (!isTableCell && (await raw.object.attributes()).toolkit === 'gtk')) return gtk.classify(raw);
    const mapping = pane.mapping ?? { scale: 1, ...subtract(pane.parent.extents, pane.extents) };
    const isShown = states.has('showing') && hasSize(extents);
    // Its row or its column is hidden, or filtered out.
    const isCollapsed = isSheetCell(raw) && !states.has('visible');
    return {
      presence: isShown ? 'shown' : isTableCell && !isCollapsed ? 'away' : 'hidden',
      mapping,
      extents: mapBox(extents, mapping),
    };
  }

  return {
    ...gtk,
    announcesChanges: false,
    labelsHaveText: false,
    fieldKeys: USUAL_FIELD_KEYS,
    unknownStates: (raw) => (isSheetCell(raw) ? [] : (gtk.unknownStates?.(raw) ?? [])),
    isCheckable(raw) {
      // The items of its menus get their roles only as they are checked, and its own lists tell nothing.
      const isUnreported = raw.role === 'menu_item' || (raw.role === 'table_cell' && raw.mapping && raw.name === '');
      return !isSheetCell(raw) && (isUnreported ? undefined : gtk.isCheckable(raw));
    },
    // It asks for the language of an HTML table.
    tableFormat: 'text/rtf',
    classify,
    repair(root, window) {
      repairWrappers(root);
      repairCombos(root);
      return gtk.repair(root, window);
    },
    clips: (raw) => gtk.clips(raw) || raw.role === 'table' || raw.role.startsWith('document'),

    // A cell is named after its address.
    cleanName: (raw, content) =>
      raw.role === 'table_cell' && raw.mapping ? (raw.text ?? '') : gtk.cleanName(raw, content),
    isLeaf: (raw) => (raw.mapping ? isSheetCell(raw) : gtk.isLeaf?.(raw) === true),
    inspect: async (raw, details, toolkit) =>
      raw.mapping ? findUnseenText(raw) : gtk.inspect?.(raw, details, toolkit),
    // In 7.4 only that name says where it is.
    async position(cell) {
      const [, letters, row] = /\b([A-Z]+)(\d+)\b/.exec(await cell.name()) ?? [];
      const column = [...(letters ?? '')].reduce((number, letter) => number * 26 + Number.parseInt(letter, 36) - 9, 0);
      return letters ? [Number(row) - 1, column - 1] : gtk.position(cell);
    },
    formulaStart,
    namingText: (raw) => (isSheetCell(raw) ? cellText(raw) : undefined),
  };
}
