// org.freedesktop.portal.Desktop: what an app asks of it becomes an event for the test.

import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type dbus from 'dbus-next';
import type { Bus } from '../dbus/bus.js';
import { toVariant } from '../dbus/dbus-next.js';
import type { ColorScheme } from '../settings.js';
import { type NotificationCentre, PORTAL_NOTIFICATION, PORTAL_PATH } from './notifications.js';
import { pidOf } from './peers.js';
import { PortalSettings, SETTINGS } from './portal-settings.js';
import { type Dictionary, type Interface, type Method, refusal, serveObject, unsigned, valueIn } from './serve.js';

const REQUEST = 'org.freedesktop.portal.Request';
const RESPONSES = { done: 0, cancelled: 1 };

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
}

/** It ends with a zero byte. */
function pathOf(bytes: Buffer | undefined): string | undefined {
  return bytes?.toString().split('\0')[0] || undefined;
}

function version(number: number): Pick<Interface, 'properties'> {
  return { properties: () => ({ version: unsigned(number) }) };
}

export class Portal {
  readonly settings: PortalSettings;
  /** By the paths of their requests. */
  readonly #choosers = new Map<string, Choosing>();
  #requests = 0;

  constructor(
    private readonly bus: Bus,
    firstScheme: ColorScheme,
    notifications: NotificationCentre,
    private readonly listener: PortalListener,
  ) {
    this.settings = new PortalSettings(bus, firstScheme);
    const takes = ['s', 's', 'a{sv}'];
    const chooser: Method = {
      takes,
      gives: ['o'],
      run: (call, _: string, title: string, options: Dictionary) => this.#choose(call, title, options),
    };
    const openUri: Method = {
      takes,
      gives: ['o'],
      run: (call, _: string, uri: string, options: Dictionary) => this.#openUri(call, uri, options),
    };
    serveObject(bus, PORTAL_PATH, {
      'org.freedesktop.portal.FileChooser': {
        ...version(3),
        methods: { OpenFile: chooser, SaveFile: chooser, SaveFiles: chooser },
      },
      // Later versions pass file descriptors, which Node's sockets cannot take. Apps then open files as they do links.
      'org.freedesktop.portal.OpenURI': { ...version(1), methods: { OpenURI: openUri } },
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

  #requestPath({ sender }: dbus.Message, options: Dictionary): string {
    const token = valueIn<string>(options, 'handle_token', 's') ?? `t${++this.#requests}`;
    if (!/^\w+$/.test(token)) throw refusal('InvalidArgs', 'handle_token must be an element of an object path.');
    return `${PORTAL_PATH}/request/${sender.slice(1).replaceAll('.', '_')}/${token}`;
  }

  #respond(destination: string, path: string, response: number, results: Dictionary = {}): void {
    this.bus.signal({
      destination,
      path,
      interface: REQUEST,
      member: 'Response',
      signature: 'ua{sv}',
      body: [response, results],
    });
  }

  #openUri(call: dbus.Message, uri: string, options: Dictionary): [string] {
    const path = this.#requestPath(call, options);
    // After the reply, which tells the app what to listen to.
    setImmediate(() => this.#respond(call.sender, path, RESPONSES.done));
    this.listener.onUri(uri);
    return [path];
  }

  #choose(call: dbus.Message, title: string, options: Dictionary): [string] {
    const { sender, member } = call;
    const path = this.#requestPath(call, options);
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
        this.#respond(sender, path, paths ? RESPONSES.done : RESPONSES.cancelled, {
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
