// The editor of a cell is not among its table's children. Without the probe, it is known only from its focus event.

import { centre, containsPoint } from '../../model/geometry.js';
import { orWhenRefusedOrGone } from '../../session/dbus/bus-errors.js';
import type { Accessible } from './accessible.js';
import { flattenRaw, type RawNode } from './raw-node.js';
import type { Walk } from './walk.js';

const EDITOR_ROLES = /^(text|entry|spin_button|combo_box)$/;

/** `focused` is the last object of the app to have announced the focus. */
export async function readCellEditor(walk: Walk, frame: RawNode, focused?: Accessible): Promise<RawNode | undefined> {
  if (!focused || frame.widget || !frame.states.has('active')) return undefined;
  const all = flattenRaw(frame);
  if (all.some(({ object }) => object === focused) || !all.some(({ role }) => role === 'table_cell')) return undefined;
  const read = async (): Promise<RawNode | undefined> => {
    focused.forget();
    const isEditor = EDITOR_ROLES.test(await focused.role()) && (await focused.states()).has('focused');
    return isEditor ? walk.read(focused, frame) : undefined;
  };
  const editor = await orWhenRefusedOrGone(read(), undefined);
  return editor?.presence === 'shown' ? editor : undefined;
}

export function insertCellEditor(root: RawNode, editor: RawNode): void {
  const cell = flattenRaw(root).find(
    ({ role, presence, extents }) =>
      role === 'table_cell' && presence === 'shown' && containsPoint(extents, centre(editor.extents)),
  );
  cell?.children.push({ ...editor, parent: cell });
}
