// What a desktop's shell offers on the session bus. It all runs in this process, on the seat's own connection.
import { EventEmitter } from 'node:events';
import type { Session } from '../session.js';
import { NOTIFICATION_NAMES, type Notice, NotificationCentre } from './notifications.js';
import { type Choosing, Portal } from './portal.js';
import type { PrintJob } from './portal-files.js';
import { REGISTRAR, Registrar } from './registrar.js';
import { TRAY_WATCHER, TrayWatcher } from './tray-watcher.js';

const PORTAL = 'org.freedesktop.portal.Desktop';

export interface ShellEvents {
  notification: [Notice];
  filechooser: [Choosing];
  openuri: [string];
  print: [PrintJob];
}

export class Shell extends EventEmitter<ShellEvents> {
  readonly tray: TrayWatcher;
  readonly notifications: NotificationCentre;
  /** These two are there only with their options. */
  readonly registrar: Registrar | undefined;
  readonly portal: Portal | undefined;

  static async start(seat: Session): Promise<Shell> {
    const shell = new Shell(seat);
    const names = [TRAY_WATCHER, ...NOTIFICATION_NAMES, shell.registrar ? REGISTRAR : [], shell.portal ? PORTAL : []];
    await Promise.all([
      seat.sessionBus.callDaemon('AddMatch', 's', "type=signal,member=NameOwnerChanged,arg2=''"),
      ...names.flat().map((name) => seat.sessionBus.callDaemon('RequestName', 'su', name, 0)),
    ]);
    return shell;
  }

  private constructor(session: Session) {
    super();
    const { sessionBus: bus, changes, settings } = session;
    this.setMaxListeners(0);
    this.tray = new TrayWatcher(bus, changes);
    this.notifications = new NotificationCentre(bus, (notice) => this.emit('notification', notice));
    this.registrar = settings.globalMenu ? new Registrar(bus) : undefined;
    this.portal = settings.portals
      ? new Portal(bus, session, this.notifications, {
          onChooser: (chooser) => this.emit('filechooser', chooser),
          onUri: (uri) => this.emit('openuri', uri),
          onPrint: (job) => this.emit('print', job),
        })
      : undefined;
  }
}
