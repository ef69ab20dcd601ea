// org.freedesktop.portal.Desktop: what an app asks of it becomes an event for the test.

import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type dbus from 'dbus-next';
import type { Bus } from '../dbus/bus.js';
import { toVariant } from '../dbus/dbus-next.js';
import { dataHome } from '../environment.js';
import type { Session } from '../session.js';
import { type NotificationCentre, PORTAL_NOTIFICATION, PORTAL_PATH } from './notifications.js';
import { pidOf } from './peers.js';
import { type PrintJob, pathOfDescriptor, printInterface, trashInterface } from './portal-files.js';
import { PortalRequests, REQUEST, RESPONSES, version } from './portal-requests.js';
import { PortalSettings, SETTINGS } from './portal-settings.js';
import { GLOBAL_SHORTCUTS, PortalShortcuts } from './portal-shortcuts.js';
import { type Dictionary, type Method, serveObject, valueIn } from './serve.js';

/** Its name, and its globs and MIME types, each after a number that says which it is. */
export type Filter = [string, [number, string][]];
type Choice = [id: string, label: string, options: [string, string][], initial: string];

/** A file chooser that waits for its answer. */
export interface Choosing {
  sender: string;
  pid?: number;
  title: string;
  kind: 'open' | 'save' | 'folder';
  isMultiple: boolean;
  isModal: boolean;
  filters: Filter[];
  currentFilter?: Filter;
  name?: string;
  /** The folder or the file that it starts at. */
  folder?: string;
  file?: string;
  /** Without paths, it is cancelled. */
  answer(paths?: string[], filter?: Filter): void;
}

export interface PortalListener {
  onChooser(chooser: Choosing): void;
  onUri(uri: string): void;
  onPrint(job: PrintJob): void;
}

/** It ends with a zero byte. */
function pathOf(bytes: Buffer | undefined): string | undefined {
  return bytes?.toString().split('\0')[0] || undefined;
}

export class Portal {
  readonly settings: PortalSettings;
  readonly shortcuts: PortalShortcuts;
  /** By the paths of their requests. */
  readonly #choosers = new Map<string, Choosing>();
  readonly #requests: PortalRequests;

  constructor(
    private readonly bus: Bus,
    { settings, env, scratch }: Pick<Session, 'settings' | 'env' | 'scratch'>,
    notifications: NotificationCentre,
    private readonly listener: PortalListener,
  ) {
    this.settings = new PortalSettings(bus, settings.colorScheme);
    this.#requests = new PortalRequests(bus);
    this.shortcuts = new PortalShortcuts(bus, this.#requests);
    const takes = ['s', 's', 'a{sv}'];
    const chooser: Method = {
      takes,
      gives: ['o'],
      run: (call, _: string, title: string, options: Dictionary) => this.#choose(call, title, options),
    };
    const opener = <T>(type: string, uriOf: (subject: T) => string): Method => ({
      takes: ['s', type, 'a{sv}'],
      gives: ['o'],
      run: (call, _: string, subject: T, options: Dictionary) => {
        const uri = uriOf(subject);
        const reply = this.#requests.grant(call, options);
        listener.onUri(uri);
        return reply;
      },
    });
    serveObject(bus, PORTAL_PATH, {
      'org.freedesktop.portal.FileChooser': {
        ...version(3),
        methods: { OpenFile: chooser, SaveFile: chooser, SaveFiles: chooser },
      },
      'org.freedesktop.portal.OpenURI': {
        ...version(3),
        methods: {
          OpenURI: opener('s', String),
          OpenFile: opener('h', (file?: number) => pathToFileURL(pathOfDescriptor(file)).href),
          OpenDirectory: opener('h', (file?: number) => pathToFileURL(dirname(pathOfDescriptor(file))).href),
        },
      },
      'org.freedesktop.portal.Trash': trashInterface(dataHome(env)),
      'org.freedesktop.portal.Print': printInterface(this.#requests, scratch, listener.onPrint),
      [GLOBAL_SHORTCUTS]: this.shortcuts.portalInterface(),
      // For the seat's xdg-open, as dbus-send cannot write a dictionary of variants.
      'hands.Opener': {
        methods: {
          Open: {
            takes: ['s', 's'],
            run: (_, what: string, cwd: string) =>
              void listener.onUri(/^[a-z][\w+.-]*:/i.test(what) ? what : pathToFileURL(resolve(cwd, what)).href),
          },
        },
      },
      [SETTINGS]: { ...version(2), ...this.settings.portalInterface() },
      [PORTAL_NOTIFICATION]: { ...version(1), ...notifications.portalInterface() },
    });
    serveObject(bus, new RegExp(`^${PORTAL_PATH}/request/`), {
      [REQUEST]: {
        methods: { Close: { run: ({ path }) => void this.#choosers.delete(path) } },
        signals: { Response: ['u', 'a{sv}'] },
      },
    });
    bus.onDeparture((name) => {
      for (const [path, { sender }] of this.#choosers) if (sender === name) this.#choosers.delete(path);
    });
  }

  get choosers(): Choosing[] {
    return [...this.#choosers.values()];
  }

  #choose(call: dbus.Message, title: string, options: Dictionary): [string] {
    const { sender, member } = call;
    const path = this.#requests.pathFor(call, options);
    const isFolder = member === 'SaveFiles' || valueIn(options, 'directory', 'b');
    const names = member === 'SaveFiles' ? (valueIn<Buffer[]>(options, 'files', 'aay') ?? []).map(pathOf) : undefined;
    const choices = (valueIn<Choice[]>(options, 'choices', 'a(ssa(ss)s)') ?? []).map(([id, , all, initial]) => [
      id,
      initial || (all[0]?.[0] ?? 'false'),
    ]);
    const chooser: Choosing = {
      sender,
      title,
      kind: isFolder ? 'folder' : member === 'SaveFile' ? 'save' : 'open',
      isMultiple: member === 'OpenFile' && valueIn(options, 'multiple', 'b') === true,
      isModal: valueIn(options, 'modal', 'b') ?? true,
      filters: valueIn(options, 'filters', 'a(sa(us))') ?? [],
      currentFilter: valueIn(options, 'current_filter', '(sa(us))'),
      name: valueIn(options, 'current_name', 's'),
      folder: pathOf(valueIn(options, 'current_folder', 'ay')),
      file: pathOf(valueIn(options, 'current_file', 'ay')),
      answer: (paths, filter) => {
        this.#choosers.delete(path);
        const files = paths?.flatMap((each) => names?.map((name = '') => join(each, name)) ?? each) ?? [];
        this.#requests.respond(sender, path, paths ? RESPONSES.done : RESPONSES.cancelled, {
          uris: toVariant(
            'as',
            files.map((file) => pathToFileURL(file).href),
          ),
          choices: toVariant('a(ss)', choices),
          ...(filter && { current_filter: toVariant('(sa(us))', filter) }),
        });
      },
    };
    this.#choosers.set(path, chooser);
    // A bus that has failed is reported by whatever uses it next.
    pidOf(this.bus, sender).then(
      (pid) => this.listener.onChooser(Object.assign(chooser, { pid })),
      () => {},
    );
    return [path];
  }
}
