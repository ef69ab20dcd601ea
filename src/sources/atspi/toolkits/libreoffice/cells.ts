// The object of Calc's active cell keeps its last text when the cell is emptied. Only the formula bar tells.
import { orWhenRefused } from '../../../../session/dbus/bus-errors.js';
import type { Accessible } from '../../accessible.js';
import type { RawNode } from '../../raw-node.js';

/** The formula bar follows the cursor within this many milliseconds. */
const FOLLOW_TIME = 1000;

/** By table. */
const inputLines = new WeakMap<Accessible, Accessible>();

/** By cell: from when on the formula bar is about it. */
const followedAt = new WeakMap<Accessible, number>();

/** A walk does not reach it, as its parent claims to be defunct. */
async function paragraphIn(objects: Accessible[]): Promise<Accessible | undefined> {
  const search = async (object: Accessible): Promise<Accessible | undefined> => {
    const role = await object.role();
    if (role === 'paragraph') return object;
    return /combo_box|button/.test(role) ? undefined : paragraphIn(await object.children());
  };
  return (await Promise.all(objects.map((object) => orWhenRefused(search(object), undefined)))).find(Boolean);
}

async function inputLineNear(table: RawNode): Promise<Accessible | undefined> {
  for (let above = table.parent; above; above = above.parent) {
    const children = await above.object.children();
    const roles = await Promise.all(children.map((child) => child.role()));
    const line = await paragraphIn(children.filter((_, index) => roles[index] === 'tool_bar'));
    if (line) return line;
  }
  return undefined;
}

async function isInputLineEmpty(table: RawNode): Promise<boolean> {
  const line = inputLines.get(table.object) ?? (await inputLineNear(table));
  if (!line) return false;
  inputLines.set(table.object, line);
  const count = await orWhenRefused(line.property<number>('Text', 'CharacterCount'), undefined);
  if (count === undefined) inputLines.delete(table.object);
  return count === 0;
}

export async function cellText(raw: RawNode): Promise<string | undefined> {
  const { object, parent, states } = raw;
  const text = await object.text();
  if (!text || !parent || !states.has('focused')) return text;
  const isEmpty = await isInputLineEmpty(parent);
  if (!isEmpty || !followedAt.has(object)) followedAt.set(object, performance.now() + (isEmpty ? FOLLOW_TIME : 0));
  // A protected sheet may hide its formulas.
  if (!isEmpty || (await object.attributes()).Formula) return text;
  if (performance.now() < (followedAt.get(object) ?? 0))
    raw.unread = { reason: 'the active cell and the formula bar disagree' };
  return '';
}

/** It escapes the marks that part its attributes, but its bridge still cuts the formula at the first colon or semicolon. */
export async function formulaStart(cell: Accessible): Promise<string | undefined> {
  const { Formula } = await cell.call<Record<string, string>>('Accessible', 'GetAttributes');
  return Formula?.replace(/\\(.|$)/gs, '$1') || undefined;
}
