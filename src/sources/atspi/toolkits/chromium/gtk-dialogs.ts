// Chromium puts its own root in the place of GTK's, so no list has its GTK dialogs. Their widgets still send events.

import type { Accessible } from '../../accessible.js';

async function topOf(object: Accessible): Promise<Accessible> {
  const parent = await object.other(object.property('Accessible', 'Parent'));
  return parent && (await parent.role()) !== 'application' ? topOf(parent) : object;
}

/** The window of GTK that an object lies in, if it does. */
export async function findGtkWindow(object: Accessible): Promise<Accessible | undefined> {
  if ((await object.attributes()).toolkit !== 'gtk') return undefined;
  const top = await topOf(object);
  return 'window-type' in (await top.attributes()) ? top : undefined;
}
