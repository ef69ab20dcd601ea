// What Qt's text areas tell of where their text is drawn.

import { centre, scaleBox } from '../../../../model/geometry.js';
import { orWhenRefused } from '../../../../session/dbus/bus-errors.js';
import type { Accessible } from '../../accessible.js';
import { COORDINATES } from '../../constants.js';
import { flattenRaw, type RawNode } from '../../raw-node.js';
import type { ScrolledLines } from '../toolkit.js';

/**
 * QPlainTextEdit gives places within a paragraph, and apps' own editors and terminals often give rough ones. None of
 * those finds the character again at the place that it gave.
 */
export async function misplacesCharacter(object: Accessible, offset: number): Promise<boolean> {
  const { x, y } = centre(scaleBox(await object.characterExtents(offset), 1 / object.app.zoom));
  const found = object.call<number>('Text', 'GetOffsetAtPoint', 'iiu', x, y, COORDINATES.screen);
  // It gives the nearest place for a caret, which may be the one after a character of two units.
  return Math.abs((await orWhenRefused(found, -1)) - offset) > 2;
}

/** A QPlainTextEdit scrolls by lines. Undefined if it shows no scroll bar. */
export async function scrolledLines(raw: RawNode): Promise<ScrolledLines | undefined> {
  const isVerticalBar = ({ role, presence, extents }: RawNode): boolean =>
    role === 'scroll_bar' && presence === 'shown' && extents.height > extents.width;
  const bar = flattenRaw(raw).find(isVerticalBar)?.object;
  const range = bar && Promise.all([bar.readNumber(), bar.property<number>('Value', 'MaximumValue')]);
  const [above, maximum = 0] = range ? await orWhenRefused(range, []) : [];
  return above === undefined ? undefined : { above, below: maximum - above };
}
