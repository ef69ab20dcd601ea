// Chromium and Electron. Extents are relative to the surface, shadow included.

import type { Detail } from '../../../../model/details.js';
import { subtract } from '../../../../model/geometry.js';
import { withoutImageHint } from '../../../../model/image-hint.js';
import type { Role } from '../../../../model/roles.js';
import type { SeatWindow } from '../../../../model/window.js';
import type { Accessible } from '../../accessible.js';
import { RELATIONS } from '../../constants.js';
import { anchor, fills, hasSize, mapBox } from '../../extents.js';
import { waitForPages, waitUntilIdle } from '../../pages.js';
import { flattenRaw, isInPage, type Mapping, outermostPage, type RawNode } from '../../raw-node.js';
import type { Classification, Toolkit } from '../toolkit.js';
import { classifyWeb, inspectWeb, isSelectList, repairWeb } from '../web/quirks.js';
import { boxesByLine, findRunsOutOfFlow } from '../web/text.js';
import { hasBorrowedBox } from './boxes.js';
import { KnownPages } from './known-pages.js';
import { classifyBarButton, classifyMisplacedView, inspectView } from './views.js';

/** The suggestions for a field ignore clicks for 500 ms from their first paint. */
const SUGGESTION_CLICK_DELAY = 550;

const SHORTCUT = / ((Ctrl|Alt|Shift|Super|Meta)\+\S.*|F\d{1,2})$/;

/** The text inside these has no node, and a hit test on it gets no answer, so the one before it stands. */
const WITHOUT_INNER_NODES = /^(page_tab|.*menu_item|check_box|radio_button|toggle_button|switch|list_item|slider)$/;

const ROLES_IN_A_TABLE: Record<string, Role> = { table: 'table', tr: 'row', td: 'cell' };

/** The extents of a page's characters are from its own corner, and not from that of the window. */
function textMapping(raw: RawNode): Mapping | undefined {
  const page = outermostPage(raw);
  return page && { scale: page.mapping?.scale ?? 1, x: page.extents.x, y: page.extents.y };
}

/** A page has its extents in the screen's own pixels, and the browser's widgets in logical ones. */
function classify(raw: RawNode): Classification {
  const { parent, extents } = raw;
  const isPage =
    raw.role === 'document_web' && parent && !isInPage(parent) && hasSize(extents) && hasSize(parent.extents);
  const scale = isPage ? extents.width / parent.extents.width : 1;
  const isScaled = isPage && scale > 1.05 && Math.abs(extents.height / scale - parent.extents.height) < 2;
  const mapping = isScaled
    ? { scale, ...subtract(parent.extents, { x: extents.x / scale, y: extents.y / scale }) }
    : parent?.mapping;
  return {
    ...classifyWeb(raw),
    ...classifyBarButton(raw),
    mapping,
    extents: mapBox(extents, mapping),
    isPopup: isSelectList(raw),
  };
}

/** A select element's list has the extents of the element, and its options those of a list that opens downwards. */
function repairSelectLists(raw: RawNode, window: SeatWindow): void {
  for (const child of raw.children) repairSelectLists(child, window);
  if (isSelectList(raw) && raw.parent) {
    const { x, y, height } = raw.parent.extents;
    raw.extents = { ...raw.extents, x, y: y + height };
    // Their extents do not follow the list's scrolling.
    const popup = window.surfaces.findLast(({ kind }) => kind === 'popup');
    const bottom = Math.max(...raw.children.map(({ extents }) => extents.y + extents.height));
    if (popup && bottom - raw.extents.y > popup.geometry.height)
      for (const option of flattenRaw(raw).slice(1)) if (option.presence === 'shown') option.presence = 'away';
  }
}

/** While a dialog such as that of `alert()` blocks the page, it is all that the window has, but it is not MODAL. */
function markBlockingDialog({ children: [only, second] }: RawNode): void {
  if (only?.role === 'dialog' && !second) only.states = only.states.with('modal');
}

/** It converts a field's selection from UTF-16 units to characters twice. The caret is right, and is one of the ends. */
function repairSelection(ends: number[], text: string, caret: number): number[] {
  const characters = [...text];
  const repaired = ends.map((end) => characters.slice(0, end).join('').length);
  const nearest = repaired.map((end) =>
    Math.abs(end - caret) === 1 && !ends.includes(caret) && !repaired.includes(caret) ? caret : end,
  );
  return nearest.includes(caret) && nearest.every((end) => end <= characters.length) ? nearest : ends;
}

/** A control with only text inside it has no children. If the page has named it, only a button tells what it shows. */
async function readInnerText(raw: RawNode): Promise<void> {
  const { role, children, name, object } = raw;
  const isLeafControl = children.length === 0 && (role === 'button' || WITHOUT_INNER_NODES.test(role));
  if (!isLeafControl || !name || !isInPage(raw)) return;
  const attributes = await object.attributes();
  if (attributes.tag === 'input') raw.hasLabelNode = (await object.related(RELATIONS.labelledBy)).length > 0;
  if (attributes['name-from'] === 'contents' || (attributes.tag === 'input' && role !== 'button')) return;
  raw.content = (await object.text())?.trim() || undefined;
  raw.mayShowOtherText = raw.content === undefined;
}

/** It gives plain containers for a table that has neither headers nor borders, and calls an `alertdialog` an alert. */
async function findOtherRole(raw: RawNode, details: ReadonlySet<Detail>): Promise<void> {
  if (!isInPage(raw) || !(raw.role === 'alert' || (raw.role === 'section' && details.has('roles')))) return;
  const attributes = await raw.object.attributes();
  if (attributes['xml-roles'] === 'alertdialog') raw.otherRole = 'dialog';
  if (attributes['layout-guess'] !== 'true') return;
  const sections = flattenRaw(raw).filter(({ role, otherRole }) => role === 'section' && !otherRole);
  for (const part of sections) part.otherRole = ROLES_IN_A_TABLE[(await part.object.attributes()).tag ?? ''];
  // Only their boxes tell which rows and columns its cells span.
  const cells = sections.filter(({ otherRole }) => otherRole === 'cell');
  const [lefts = [], tops = []] = (['x', 'y'] as const).map((axis) => [
    ...new Set(cells.map(({ extents }) => extents[axis])),
  ]);
  const count = (edges: number[], start: number, length: number): number =>
    Math.max(1, edges.filter((edge) => edge >= start && edge < start + length - 1).length);
  for (const cell of cells) {
    const { x, y, width, height } = cell.extents;
    cell.span = { rows: count(tops, y, height), columns: count(lefts, x, width) };
  }
}

/** It keeps a range's value in single precision, but mostly has the exact one as text too. */
async function refineNumber(object: Accessible, number: number): Promise<number> {
  const { valuetext } = await object.call<Record<string, string>>('Accessible', 'GetAttributes');
  const told = Number(valuetext || Number.NaN);
  const roundings = Array.from({ length: 9 }, (_, digits) => Number(number.toPrecision(digits + 1)));
  return [told, ...(Number.isInteger(number) ? [] : roundings)].find((each) => Math.fround(each) === number) ?? number;
}

/** It relates no members to each other. HTML groups those that have one name within a form or a page. */
async function radioGroup({ object, parent }: RawNode): Promise<string | undefined> {
  const name = (await object.attributes())['html-input-name'];
  let owner = parent;
  while (owner && owner.role !== 'form' && owner.role !== 'document_web') owner = owner.parent;
  return name && `${owner?.object.reference.join('')} ${name}`;
}

/** An option that is disabled, or lies in a disabled `select`, is never SELECTED. The `select` tells its position. */
async function findDisabledChoice(combo: Accessible): Promise<string> {
  const optionsIn = async (parent: Accessible): Promise<Accessible[]> => {
    const parts = (await parent.children()).map(async (child) =>
      (await child.role()) === 'menu_item' ? [child] : optionsIn(child),
    );
    return (await Promise.all(parts)).flat();
  };
  const { tag, posinset } = await combo.attributes();
  if (tag !== 'select' || !posinset) return '';
  return (await optionsIn(combo))[Number(posinset) - 1]?.name() ?? '';
}

function repair(root: RawNode, window: SeatWindow): RawNode {
  // What is read-only is given as not ENABLED. What is disabled is never given as read-only.
  for (const raw of flattenRaw(root)) if (raw.states.has('readOnly')) raw.states = raw.states.with('enabled');
  repairWeb(root);
  repairSelectLists(root, window);
  markBlockingDialog(root);
  return root;
}

export function chromium(base: Toolkit): Toolkit {
  const pages = new KnownPages();
  return {
    ...base,
    dropsAstralKeys: true,
    async placeholder(object) {
      const attributes = await object.attributes();
      return attributes['name-from'] === 'placeholder' ? object.name() : (attributes.placeholder ?? '');
    },
    clickDelay: ({ role, isInPage }) => (role === 'list_item' && !isInPage ? SUGGESTION_CLICK_DELAY : 0),
    choice: async (combo) => (await base.choice?.(combo)) || findDisabledChoice(combo),
    repairSelection,
    refineNumber,
    radioGroup,
    textMapping,
    textBoxes: (run) => boxesByLine({ textMapping }, run),
    evadesHitTests: ({ role, children }) => children.length === 0 && WITHOUT_INNER_NODES.test(role),
    classify: (raw) => classifyMisplacedView(raw) ?? pages.note(raw, classify(raw)),
    async inspect(raw, details, toolkit) {
      await inspectView(raw);
      raw.hasBorrowedBox = await hasBorrowedBox(raw);
      await Promise.all([
        inspectWeb(raw, details, toolkit),
        findOtherRole(raw, details),
        ...(details.has('text') ? [readInnerText(raw), findRunsOutOfFlow(toolkit, raw)] : []),
      ]);
      if (`${raw.content}\n` === raw.text) raw.mayLackFinalBreak = (await raw.object.attributes()).tag === 'textarea';
    },
    requestChanges: (frames) => pages.requestChanges(frames),
    async catchUp(process, frames) {
      await waitUntilIdle(process);
      await pages.requestChanges(frames);
      await waitForPages(process);
    },
    hitTestLags: true,
    // Whether a dialog blocks the window depends on what lies beside it.
    repair: Object.assign(repair, {
      isLocal: ({ children }: RawNode) => children.every(({ role }) => role !== 'dialog'),
    }),
    clips: (raw) => !isSelectList(raw) && base.clips(raw),
    placePopup(raw, free) {
      if (isSelectList(raw)) {
        const surface = free.find(({ kind }) => kind === 'popup');
        return surface && anchor(surface, surface.geometry, raw.extents);
      }
      const surface = raw.parent ? undefined : free.find((each) => fills(raw, each.bounds));
      return surface && anchor(surface, surface.bounds, raw.extents);
    },
    // The browser's own menus are wrapped in a menu bar.
    role: (raw) => (raw.role === 'menu_bar' && !raw.isInPage && !raw.parent?.parent ? 'generic' : base.role(raw)),
    cleanName: (raw, content) =>
      /menu_item$/.test(raw.role) && !raw.isInPage
        ? raw.name.replace(SHORTCUT, '')
        : withoutImageHint(base.cleanName(raw, content)),
  };
}
