// Qt marks the current item of each view, and the current tab of each bar, as focused wherever the keyboard is.
// Qt 5 never marks a view itself, and no release has a node for the editor inside a cell.

import { flattenRaw, forgetSubtree, type RawNode, rootOfRaw } from '../../raw-node.js';
import { Walk } from '../../walk.js';

/** A list, a table or a tree. */
export function isView({ states }: RawNode): boolean {
  return states.has('managesDescendants');
}

export function isItem({ role, parent }: RawNode): boolean {
  return role === 'page_tab' || (parent !== undefined && isView(parent) && /^(table_cell|list_item)$/.test(role));
}

/** The list of a combo box or of a completer takes the keys for as long as it shows. */
function isPopupList(raw: RawNode): boolean {
  return isView(raw) && (!raw.parent || raw.parent.role === 'combo_box');
}

function claimsFocus(raw: RawNode): boolean {
  return raw.states.has('focused') && (!isItem(raw) || (raw.parent !== undefined && isPopupList(raw.parent)));
}

/** A container claims the focus of its proxy, which may be a view inside it. */
function viewsBehind(claimant: RawNode): RawNode[] {
  if (!/^(filler|panel)$/.test(claimant.role)) return [];
  const inside = flattenRaw(claimant).filter((raw) => raw !== claimant && raw.presence === 'shown');
  return inside.some(claimsFocus) ? [] : inside.filter(isView);
}

/** The widgets that have the focus, or if that is not known, those among which it lies. */
function findFocus(frame: RawNode): { holders: RawNode[]; isKnown: boolean } {
  const shown = flattenRaw(frame).filter(({ presence }) => presence === 'shown');
  if (frame.widget) return { holders: shown.filter(({ widget }) => widget?.hasFocus), isKnown: true };
  const claimants = shown.filter(claimsFocus);
  const proxies = claimants.flatMap(viewsBehind);
  if (claimants.length > 0 && proxies.length === 0) return { holders: claimants, isKnown: true };
  const candidates = claimants.length > 0 ? [...claimants, ...proxies] : shown.filter(isView);
  const [latest] = candidates
    .filter(({ object }) => object.focusedAt !== undefined)
    .sort((a, b) => (b.object.focusedAt ?? 0) - (a.object.focusedAt ?? 0));
  return latest ? { holders: [latest], isKnown: true } : { holders: candidates, isKnown: candidates.length < 2 };
}

export function repairFocus(frame: RawNode): void {
  const { holders, isKnown } = findFocus(frame);
  for (const raw of flattenRaw(frame)) {
    const isCurrent = isItem(raw) && raw.states.has('focused');
    // Before 6.5 nothing else marks the current tab.
    if (isCurrent && raw.role === 'page_tab') raw.states = raw.states.with('selected');
    const owner = isCurrent ? raw.parent : isView(raw) ? raw : undefined;
    if (!owner || isPopupList(owner)) continue;
    raw.states = raw.states.with('focused', isKnown && holders.includes(owner));
    raw.isFocusUnknown = !isKnown && holders.includes(owner);
  }
}

export async function holdsFocus(raw: RawNode): Promise<boolean> {
  const nodes = flattenRaw(raw);
  if (nodes.some((each) => claimsFocus(each) || each.widget?.hasFocus)) return true;
  const owners = isItem(raw) && raw.states.has('focused') ? [raw.parent] : nodes.filter(isView);
  if (owners.every((owner) => owner?.presence !== 'shown')) return false;
  if (raw.widget) {
    const owner = isItem(raw) ? raw.parent?.object : undefined;
    owner?.forget('widget');
    return (await owner?.widget())?.hasFocus === true;
  }
  const frame = rootOfRaw(raw);
  forgetSubtree(frame);
  const again = await new Walk(new Set()).read(frame.object);
  const { holders = [], isKnown } = again ? findFocus(again) : {};
  return isKnown === true && holders.some(({ object }) => owners.some((owner) => owner?.object === object));
}

/** Before 6.3 GrabFocus does nothing, but a widget that takes the focus has an action for it. Views have none. */
export async function requestFocus(raw: RawNode): Promise<boolean> {
  const { object } = raw.role === 'page_tab' ? (raw.parent ?? raw) : raw;
  if (!(await object.implements('Action'))) return false;
  const actions = await object.call<[string, string, string][]>('Action', 'GetActions');
  const index = actions.findIndex(([name]) => name === 'SetFocus');
  return index >= 0 && object.call<boolean>('Action', 'DoAction', 'i', index);
}
