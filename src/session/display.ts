// The X11 display of a desktop. It costs nothing until a program connects to it.

import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { isRefusal } from '../seat/protocol.js';
import type { Session } from './session.js';

/** A sandbox, or a program without a network, cannot reach the abstract socket. It looks for this file instead. */
export function linkDisplay({ scratch, adopt }: Session, display: string | undefined): void {
  const [socket, link] = [join(scratch, 'x11'), `/tmp/.X11-unix/X${display?.slice(1)}`];
  if (!display || !existsSync(socket) || existsSync(link)) return;
  adopt(link);
  // A keeper that was killed leaves its link, which then leads nowhere.
  rmSync(link, { force: true });
  symlinkSync(socket, link);
}

/** Gives the desktop's programs a DISPLAY, unless they have one. Resolves to the reason if it cannot. */
export async function offerDisplay(session: Session): Promise<string | undefined> {
  if ('DISPLAY' in session.env) return undefined;
  try {
    const { display } = await session.client.request('x11', {});
    if (session.settings.offline && !session.settings.confine) linkDisplay(session, display);
    await session.setVariables({ DISPLAY: display });
    return undefined;
  } catch (error) {
    if (isRefusal(error, 'failed', 'unsupported')) return (error as Error).message;
    throw error;
  }
}
