// Firefox and Thunderbird. Extents are relative to the window's surface, shadow included, also those in popups.

import type { Detail } from '../../../../model/details.js';
import { add, type Point } from '../../../../model/geometry.js';
import type { SeatSurface } from '../../../../model/window.js';
import { RELATIONS } from '../../constants.js';
import { anchor, hasSize, isAboutSameSize, type Placement } from '../../extents.js';
import { waitForPages } from '../../pages.js';
import { isInPage, type Mapping, outermostPage, type RawNode } from '../../raw-node.js';
import { ariaRole, FIELD_ROLES, RANGE_ROLES } from '../../roles.js';
import { wrapSubmenu } from '../submenus.js';
import type { Classification, StateName, Toolkit } from '../toolkit.js';
import { contentOfField } from '../web/fields.js';
import { classifyWeb, inspectWeb, repairWeb } from '../web/quirks.js';
import { insertRuns, readRuns } from '../web/runs.js';
import { boxesByCharacter } from '../web/text.js';

const MAX_SCALE = 4.1;

/** In pixels, between the items of a menu and the edge of its popup. */
const MAX_MENU_PADDING = 16;

function opensSubmenu({ role, states }: RawNode): boolean {
  return role === 'menu' && states.has('expandable');
}

function classify(raw: RawNode): Classification {
  const { role, parent, states } = raw;
  if (role === 'menu' && parent?.role === 'combo_box' && isInPage(parent)) return { presence: 'hidden' };
  // The list of a select element belongs to a combo box of the browser's own, which has no size.
  if (role === 'combo_box' && states.has('expanded') && !isInPage(parent) && !hasSize(raw.extents))
    return { presence: 'shown' };
  // A long menu scrolls.
  if (
    parent?.role === 'menu' &&
    !isInPage(parent) &&
    states.has('visible') &&
    hasSize(raw.extents) &&
    !opensSubmenu(parent)
  )
    return { presence: 'shown' };
  return classifyWeb(raw);
}

async function inspect(raw: RawNode, details: ReadonlySet<Detail>, toolkit: Toolkit): Promise<void> {
  const wantsText = details.has('text') || details.has('labels');
  const hasRuns = wantsText && raw.presence === 'shown' && isInPage(raw) && !FIELD_ROLES.has(ariaRole(raw.role));
  await Promise.all([inspectWeb(raw, details, toolkit), hasRuns && readRuns(toolkit, raw)]);
  // The dialog of `alert()` is sometimes given as a plain panel.
  const isFramedPanel = raw.role === 'panel' && raw.parent?.role === 'internal_frame' && !isInPage(raw);
  if (isFramedPanel && (await raw.object.attributes()).id === 'commonDialogWindow') raw.role = 'dialog';
  // An editable element takes line breaks, whatever its ARIA attributes say.
  if (raw.role === 'entry' && isInPage(raw) && /^(div|p|pre)$/.test((await raw.object.attributes()).tag ?? ''))
    raw.isMultiline = true;
}

function repair(raw: RawNode): void {
  raw.children.forEach(repair);
  const { children } = raw;
  insertRuns(raw);
  if (opensSubmenu(raw) && !isInPage(raw)) wrapSubmenu(raw);
  // The list of a select element has the id of that element.
  if (raw.role === 'menu' && raw.parent?.role === 'combo_box' && raw.id === raw.parent.id) raw.id = undefined;
  if (raw.role === 'combo_box' && !hasSize(raw.extents) && raw.presence === 'shown') raw.role = 'filler';
  // A dialog such as that of `alert()` lies on a layer over the whole page, which has no node.
  if (raw.role === 'internal_frame' && children[0]?.role === 'dialog' && raw.parent && !isInPage(raw))
    raw.extents = raw.parent.extents;
}

/** Firefox starts to collect each kind of fact about its pages when it is first asked for one, and until then gives none. */
function firstQuestions({ object, role }: RawNode): Promise<unknown>[] {
  if (role !== 'document_web') return [object.property('Value', 'CurrentValue')];
  return [
    object.text(),
    object.attributes(),
    object.related(RELATIONS.labelledBy),
    object.childAt({ x: 0, y: 0 }),
    object.property('Action', 'NActions'),
    object.property('Text', 'CaretOffset'),
    object.call('Text', 'GetRangeExtents', 'iiu', 0, 1, object.dialect.coordinates),
  ];
}

/** Its hit test counts the pixels that it paints, at a scale that only the place of the page's far corner tells. */
async function hitTestScale({ object, extents: { x, y, width, height } }: RawNode): Promise<number> {
  const hasCorner = async (scale: number): Promise<boolean> =>
    (await object.childAt({ x: (x + width - 2) * scale, y: (y + height - 2) * scale })) !== undefined;
  let [low, high] = [1, MAX_SCALE];
  if (!(await hasCorner(1.02))) return 1;
  while (high - low > 0.002) {
    const middle = (low + high) / 2;
    if (await hasCorner(middle)) low = middle;
    else high = middle;
  }
  return Math.floor(low * 120) / 120;
}

const scales = new WeakMap<RawNode, Promise<number>>();

/** The extents of characters count those pixels too. */
async function textMapping(raw: RawNode): Promise<Mapping | undefined> {
  const page = outermostPage(raw);
  if (!page) return undefined;
  const scale = scales.get(page) ?? hitTestScale(page);
  scales.set(page, scale);
  return { scale: await scale, x: 0, y: 0 };
}

/** A `tr` in a grid has no state for its `aria-selected`, unless it is given the role that it has anyway. */
function hidesSelection({ role, states, children }: RawNode): boolean {
  return role === 'table_row' && !states.has('selectable') && children.some((cell) => cell.states.has('selectable'));
}

/** Its items lie within an even padding, or fill the popup from the top if they are too many. */
function placeSubmenu({ extents }: RawNode, free: SeatSurface[]): Placement | undefined {
  const paddingIn = ({ bounds }: SeatSurface): Point => ({
    x: (bounds.width - extents.width) / 2,
    y: (bounds.height - extents.height) / 2,
  });
  const fits = ({ x, y }: Point): boolean => x >= 0 && Math.max(x, y) <= MAX_MENU_PADDING;
  const surface = free.find((each) => each.kind === 'popup' && fits(paddingIn(each)));
  if (!surface) return undefined;
  const { x, y } = paddingIn(surface);
  return anchor(surface, add(surface.bounds, { x: Math.floor(x), y: Math.floor(y < 0 ? x : y) }), extents);
}

export function firefox(base: Toolkit): Toolkit {
  const warmUps = new Map<boolean, Promise<void>>();
  const warmUp = async (raw: RawNode): Promise<void> => {
    await Promise.allSettled(firstQuestions(raw));
    await waitForPages(raw.object.app.process);
    raw.object.app.forgetAll();
    // What has been read so far is out of date.
    raw.object.app.reshapes++;
  };
  return {
    ...base,
    async classify(raw) {
      const isPage = raw.role === 'document_web';
      if ((isPage || (RANGE_ROLES.has(ariaRole(raw.role)) && isInPage(raw))) && !warmUps.has(isPage))
        warmUps.set(isPage, warmUp(raw));
      if (isPage || RANGE_ROLES.has(ariaRole(raw.role))) await warmUps.get(isPage);
      return classify(raw);
    },
    inspect,
    expandText: (field, text) => contentOfField(field, text, true),
    hitTestScale: async (page) => (await textMapping(page))?.scale ?? 1,
    hitTestSkipsHidden: true,
    unknownStates: (raw): StateName[] => (hidesSelection(raw) ? ['selected'] : (base.unknownStates?.(raw) ?? [])),
    textMapping,
    textBoxes: (run) => boxesByCharacter({ textMapping }, run),
    frameBox: (surface) => surface.geometry,
    // It pads a character beyond U+FFFF, so that offsets count UTF-16 units.
    countsUtf16: true,
    // A placeholder that serves as the name is given as nothing else.
    async placeholder(object) {
      const [own, labels] = await Promise.all([base.placeholder(object), object.related(RELATIONS.labelledBy)]);
      return own || (labels.length > 0 ? '' : object.name());
    },
    cleanText: (text) => text.replace(/(?<=[\u{10000}-\u{10ffff}])\ufeff/gu, ''),
    repair(root) {
      repair(root);
      return repairWeb(root);
    },
    // Each window and popup is painted on a subsurface of its own size.
    placePopup(raw, free) {
      if (raw.isSynthetic && raw.isPopup) return placeSubmenu(raw, free);
      const mayBePopup =
        !raw.isInPage &&
        raw.parent &&
        !opensSubmenu(raw) &&
        /^(menu|panel|alert|tool_tip|dialog|window|popup_menu)$/.test(raw.role);
      // It rounds a popup's size one way for its surface, and another for its extents.
      const surface = mayBePopup ? free.find(({ bounds }) => isAboutSameSize(bounds, raw.extents)) : undefined;
      return surface && anchor(surface, surface.bounds, raw.extents);
    },
    role: (raw) => (opensSubmenu(raw) ? 'menuitem' : base.role(raw)),
  };
}
