// The toolkits that draw parts of another's windows: the pages of a web view, and whatever lies behind a plug.

import { orWhenRefusedOrGone } from '../../session/dbus/bus-errors.js';
import type { Accessible } from './accessible.js';
import { ROOT_PATH } from './constants.js';
import { behindPlug, isPlug } from './plugs.js';
import type { RawNode } from './raw-node.js';
import { askModules, TOOLKIT_MODULES, toolkitFor } from './toolkits/index.js';
import type { Guest } from './toolkits/module.js';
import { plainToolkit } from './toolkits/plain.js';
import type { Toolkit } from './toolkits/toolkit.js';

/** A plug that no module knows has the toolkit that its own process names. */
async function guestOfProcess({ object }: RawNode): Promise<Guest> {
  const [root] = object.sibling(ROOT_PATH);
  const read = ['ToolkitName', 'Version'].map((name) => root?.property<string>('Application', name));
  const [name = '', version = ''] = await orWhenRefusedOrGone(Promise.all(read), []);
  return { name: `${name} ${version}`, create: () => behindPlug(toolkitFor(name, version, object.app.process)) };
}

async function detectGuest(root: RawNode, host: Toolkit): Promise<Guest | undefined> {
  for (const module of TOOLKIT_MODULES) {
    const guest = await module.detectGuest?.(root, host);
    if (guest) return guest;
  }
  return isPlug(root) ? guestOfProcess(root) : undefined;
}

/** The guests of one app. */
export class Guests {
  readonly toolkits: Toolkit[] = [];
  /** The names on the bus of the other processes that its tree goes on in. */
  readonly owners = new Set<string>();
  readonly #strays = new Set<Accessible>();
  readonly #byRoot = new WeakMap<Accessible, Promise<Toolkit | undefined>>();

  /** Gives the app's toolkit the means to find them. */
  addTo(host: Toolkit): Toolkit {
    return {
      ...host,
      findGuest: (raw) => this.#find(raw, host),
      listChildren: (raw) => host.listChildren?.(raw) ?? askModules((module) => module.findLostPlugs?.(raw)),
    };
  }

  /** Whether one of the frames that `findStrayFrames` has given may still be open. */
  get hasStrayFrames(): boolean {
    return this.#strays.size > 0;
  }

  /** The frames that the app's root leaves out, and that are open. `shown` have lately announced that they show. */
  async findStrayFrames({ strayFrames }: Toolkit, shown: Accessible[]): Promise<Accessible[]> {
    if (!strayFrames) return [];
    const found = await Promise.all(shown.map((object) => orWhenRefusedOrGone(strayFrames.find(object), undefined)));
    for (const frame of new Set([...this.#strays, ...found.filter((each) => each !== undefined)])) {
      frame.guest = strayFrames.toolkit;
      if ((await orWhenRefusedOrGone(frame.states(), undefined))?.has('showing')) this.#strays.add(frame);
      else this.#strays.delete(frame);
    }
    return [...this.#strays];
  }

  #find(raw: RawNode, host: Toolkit): Promise<Toolkit | undefined> | undefined {
    const { object, role } = raw;
    if (host.isBrowser || !(role === 'document_web' || isPlug(raw))) return undefined;
    const known = this.#byRoot.get(object) ?? this.#admit(raw, host);
    this.#byRoot.set(object, known);
    known.catch(() => this.#byRoot.delete(object));
    return known;
  }

  async #admit(root: RawNode, host: Toolkit): Promise<Toolkit | undefined> {
    const guest = await detectGuest(root, host);
    if (!guest) return undefined;
    // Its events come from the unique name, which its children have.
    for (const { reference } of [root.object, ...(await root.object.children())]) this.owners.add(reference[0]);
    const known = this.toolkits.find(({ name }) => name === guest.name);
    const toolkit = known ?? { ...guest.create(plainToolkit(guest.name)), name: guest.name };
    if (!known) this.toolkits.push(toolkit);
    return toolkit;
  }
}
