// The key combinations that the desktop takes for the apps that have registered them, in place of the focused app.

import { makeUpChord } from '../model/triggers.js';

export interface GlobalShortcut {
  /** As `keyboard.press` takes them. Undefined if the app has proposed none. */
  keys: string | undefined;
  pid: number | undefined;
  /** Tells the app that its keys have gone down, or come up. */
  signal(isDown: boolean): Promise<void>;
}

export class GlobalShortcuts {
  /** By the key that has completed each. */
  readonly #held = new Map<string, GlobalShortcut>();

  constructor(
    private readonly registered: () => GlobalShortcut[],
    private readonly sendCommand: (pid: number | undefined, send: () => Promise<void>) => Promise<void>,
  ) {}

  /** Resolves to whether the keys, of which the last is going down, make up a shortcut. */
  async press(keys: string[]): Promise<boolean> {
    const shortcut = this.registered().find((each) => each.keys && makeUpChord(keys, each.keys));
    if (!shortcut) return false;
    await this.sendCommand(shortcut.pid, () => shortcut.signal(true));
    this.#held.set(keys.at(-1) ?? '', shortcut);
    return true;
  }

  /** Resolves to whether the key was holding a shortcut. */
  async release(key: string): Promise<boolean> {
    const shortcut = this.#held.get(key);
    if (!shortcut) return false;
    this.#held.delete(key);
    await this.sendCommand(shortcut.pid, () => shortcut.signal(false));
    return true;
  }

  async releaseAll(): Promise<void> {
    for (const key of this.#held.keys()) await this.release(key);
  }
}
