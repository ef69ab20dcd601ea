// LibreOffice with its GTK 3 plugin. Its own widgets and GTK's lie inside each other.
import { subtract } from '../../../base/geometry.js';
import type { RawNode } from '../walk.js';
import { type Classification, hasSize, mapBox, type Toolkit } from './toolkit.js';

function isWrapper({ role, name, mapping }: RawNode): boolean {
  return mapping !== undefined && name === '' && (role === 'panel' || role === 'filler');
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
    return {
      presence: isShown ? 'shown' : isTableCell ? 'away' : 'hidden',
      mapping,
      extents: mapBox(extents, mapping),
    };
  }

  return {
    ...gtk,
    announcesChanges: false,
    labelsHaveText: false,
    // It asks for the language of an HTML table.
    tableFormat: 'text/rtf',
    classify,
    repair(root, window) {
      repairWrappers(root);
      return gtk.repair(root, window);
    },
    clips: (raw) => gtk.clips(raw) || raw.role === 'table' || raw.role.startsWith('document'),
    role: (raw) => (raw.role === 'document_text' ? 'document' : gtk.role(raw)),
    // A spreadsheet's cell is named after its address.
    cleanName: (raw, content) =>
      raw.role === 'table_cell' && raw.mapping ? (raw.text ?? '') : gtk.cleanName(raw, content),
    // In 7.4 only that name says where it is.
    async position(cell) {
      const [, letters, row] = /\b([A-Z]+)(\d+)\b/.exec(await cell.name()) ?? [];
      const column = [...(letters ?? '')].reduce((number, letter) => number * 26 + Number.parseInt(letter, 36) - 9, 0);
      return letters ? [Number(row) - 1, column - 1] : gtk.position(cell);
    },
    needsText: (raw) => raw.role === 'table_cell',
  };
}
