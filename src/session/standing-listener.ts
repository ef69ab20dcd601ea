// GTK 3 crashes if the accessibility bus loses its last listener while the app is handling a key: it waits for the
// registry in the middle of a list that the bridge then frees. So a live desktop keeps a listener after hands has left.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Bus } from './dbus/bus.js';
import { registerEvent } from './dbus/buses.js';
import { dbusNext } from './dbus/dbus-next.js';

const NAME = 'hands.StandingListener';

/** Makes sure that there is one on the same bus as `bus`. It ends when that bus does. */
export async function leaveListenerOn(bus: Bus): Promise<void> {
  const own = await Bus.connect(bus.socketPath, async () => new Error('The accessibility bus has gone.'));
  try {
    const [answer] = await own.callDaemon<[number]>('RequestName', 'su', NAME, dbusNext().NameFlag.DO_NOT_QUEUE);
    if (answer !== dbusNext().RequestNameReply.PRIMARY_OWNER) return;
    await own.call(registerEvent('window:restyle'));
    const holder = spawn('cat', { stdio: [own.socket, 'ignore', 'ignore'], cwd: '/', detached: true });
    await once(holder, 'spawn');
    holder.unref();
  } finally {
    own.close(new Error('It has been handed on.'));
  }
}
