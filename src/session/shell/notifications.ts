// The three ways to send a notification: freedesktop's, GTK's and the portal's. None expires, so no test races one.
import type dbus from 'dbus-next';
import type { Bus } from '../dbus/bus.js';
import { deliver, findObjects } from './peers.js';
import { type Dictionary, type Interface, serveObject, valueIn } from './serve.js';

const FREEDESKTOP = { path: '/org/freedesktop/Notifications', interface: 'org.freedesktop.Notifications' };
const GTK = 'org.gtk.Notifications';
const APPLICATION = 'org.freedesktop.Application';

export const NOTIFICATION_NAMES = [FREEDESKTOP.interface, GTK];
export const PORTAL_PATH = '/org/freedesktop/portal/desktop';
export const PORTAL_NOTIFICATION = 'org.freedesktop.portal.Notification';

const REASONS = { dismissed: 2, withdrawn: 3 };

/** An app that never stops sending must not use up the memory. */
const MAX_OPEN = 1000;

export interface Notice {
  /** Its sender's name on the bus. */
  sender: string;
  appName: string;
  title: string;
  body: string;
  buttons: { label: string; invoke(): Promise<void> }[];
  /** What a click on the notification itself does, if anything. */
  invokeDefault?(): Promise<void>;
  onClose?(reason: number): void;
}

export class NotificationCentre {
  /** By what their senders know them as; oldest first. */
  readonly #open = new Map<string, Notice>();
  #lastId = 0;

  constructor(
    private readonly bus: Bus,
    private readonly onShow: (notice: Notice) => void,
  ) {
    serveObject(bus, FREEDESKTOP.path, { [FREEDESKTOP.interface]: this.#freedesktop() });
    serveObject(bus, '/org/gtk/Notifications', { [GTK]: this.#gtk() });
  }

  get open(): Notice[] {
    return [...this.#open.values()];
  }

  dismiss(notice: Notice): void {
    for (const [key, each] of this.#open) if (each === notice) this.#close(key, REASONS.dismissed);
  }

  /** For the portal's object. */
  portalInterface(): Omit<Interface, 'properties'> {
    return {
      methods: {
        AddNotification: {
          takes: ['s', 'a{sv}'],
          run: ({ sender }, id: string, content: Dictionary) =>
            this.#showSerialized(`${sender} ${id}`, { sender, id }, content),
        },
        RemoveNotification: {
          takes: ['s'],
          run: ({ sender }, id: string) => this.#close(`${sender} ${id}`, REASONS.withdrawn),
        },
      },
      signals: { ActionInvoked: ['s', 's', 'av'] },
    };
  }

  #gtk(): Interface {
    return {
      methods: {
        AddNotification: {
          takes: ['s', 's', 'a{sv}'],
          run: ({ sender }, appId: string, id: string, content: Dictionary) =>
            this.#showSerialized(`gtk ${appId} ${id}`, { sender, id, appId }, content),
        },
        RemoveNotification: {
          takes: ['s', 's'],
          run: (_, appId: string, id: string) => this.#close(`gtk ${appId} ${id}`, REASONS.withdrawn),
        },
      },
    };
  }

  #freedesktop(): Interface {
    const notify = (
      { sender }: dbus.Message,
      appName: string,
      replaces: number,
      _: string,
      title: string,
      body: string,
      actions: string[],
    ): [number] => {
      const id = replaces || this.#lastId + 1;
      this.#lastId = Math.max(this.#lastId, Math.min(id, 2 ** 31));
      const invoke = async (key: string): Promise<void> =>
        this.bus.signal({ ...FREEDESKTOP, member: 'ActionInvoked', signature: 'us', body: [id, key] });
      // Keys and labels alternate.
      const pairs = actions.flatMap((key, index) => (index % 2 === 0 ? { key, label: actions[index + 1] ?? key } : []));
      this.#show(String(id), {
        sender,
        appName,
        title,
        body,
        buttons: pairs
          .filter(({ key }) => key !== 'default')
          .map(({ key, label }) => ({ label, invoke: () => invoke(key) })),
        invokeDefault: pairs.some(({ key }) => key === 'default') ? () => invoke('default') : undefined,
        onClose: (reason) =>
          this.bus.signal({ ...FREEDESKTOP, member: 'NotificationClosed', signature: 'uu', body: [id, reason] }),
      });
      return [id];
    };
    return {
      methods: {
        Notify: { takes: ['s', 'u', 's', 's', 's', 'as', 'a{sv}', 'i'], gives: ['u'], run: notify },
        CloseNotification: { takes: ['u'], run: (_, id: number) => this.#close(String(id), REASONS.withdrawn) },
        // Without body-markup, a body is plain text.
        GetCapabilities: { gives: ['as'], run: () => [['actions', 'body', 'persistence']] },
        GetServerInformation: { gives: ['s', 's', 's', 's'], run: () => ['hands', 'hands', '1', '1.2'] },
      },
      signals: { NotificationClosed: ['u', 'u'], ActionInvoked: ['u', 's'] },
    };
  }

  /** GTK's and the portal's have one format, that of a GNotification. */
  #showSerialized(
    key: string,
    { sender, id, appId }: { sender: string; id: string; appId?: string },
    content: Dictionary,
  ): undefined {
    const invoke = async (action: string | undefined, target: dbus.Variant | undefined): Promise<void> => {
      const targets = target ? [target] : [];
      if (action !== undefined && !action.startsWith('app.')) {
        const signal = {
          path: PORTAL_PATH,
          interface: PORTAL_NOTIFICATION,
          member: 'ActionInvoked',
          signature: 'ssav',
        };
        return this.bus.signal({ ...signal, destination: sender, body: [id, action, targets] });
      }
      const [path] = await findObjects(this.bus, sender, APPLICATION);
      if (!path && action) throw new Error(`The app that sent the notification does not export the action ${action}.`);
      if (!path) return;
      const call = action
        ? { member: 'ActivateAction', signature: 'sava{sv}', body: [action.slice('app.'.length), targets, {}] }
        : { member: 'Activate', signature: 'a{sv}', body: [{}] };
      const app = { destination: sender, path };
      await deliver(
        this.bus,
        { ...app, interface: APPLICATION, ...call },
        { ...app, interface: 'org.gtk.Actions', member: 'List' },
      );
    };
    this.#show(key, {
      sender,
      appName: appId ?? '',
      title: valueIn(content, 'title', 's') ?? '',
      body: valueIn(content, 'body', 's') ?? '',
      buttons: (valueIn<Dictionary[]>(content, 'buttons', 'aa{sv}') ?? []).map((button) => ({
        label: valueIn(button, 'label', 's') ?? '',
        invoke: () => invoke(valueIn(button, 'action', 's') ?? '', button.target),
      })),
      invokeDefault: () => invoke(valueIn(content, 'default-action', 's'), content['default-action-target']),
    });
  }

  #show(key: string, notice: Notice): void {
    this.#open.set(key, notice);
    const [oldest] = this.#open.keys();
    if (oldest && this.#open.size > MAX_OPEN) this.#close(oldest, REASONS.dismissed);
    this.onShow(notice);
  }

  #close(key: string, reason: number): undefined {
    this.#open.get(key)?.onClose?.(reason);
    this.#open.delete(key);
  }
}
