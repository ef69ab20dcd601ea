// What `waitForEvent` waits for. Each watch notes its events from the moment that it is made, until it is stopped.

import type { TimeoutOptions } from '../actions/options.js';
import { HandsError } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import type { Scope } from '../engine/target.js';
import type { Notice } from '../session/shell/notifications.js';
import type { Choosing } from '../session/shell/portal.js';
import type { ShellEvents } from '../session/shell/shell.js';
import { FileChooser } from './file-chooser.js';
import { ownedWindows } from './find-window.js';
import type { Launcher } from './launch/launch.js';
import { Notification } from './notification.js';
import { waitFor } from './wait-for.js';
import { Window } from './window.js';

/** The events that `desktop.waitForEvent` can wait for, each with the value that it returns. */
export interface DesktopEvents {
  /** An app has opened a window. A splash screen does not count. */
  window: Window;
  /** An app has sent a notification. */
  notification: Notification;
  /** An app has asked the portal for a file chooser. This event needs the option `portals: true`. */
  filechooser: FileChooser;
  /** An app has asked the desktop to open a link or a file. This event needs the option `portals: true`. */
  openuri: OpenUriEvent;
  /** An app has printed a document through the portal. This event needs the option `portals: true`. */
  print: PrintEvent;
}

/** A document that an app has printed. */
export interface PrintEvent {
  /** The title that the app has given the job. */
  title: string;
  /** The file that holds the document, which is a PDF unless the app has chosen otherwise. It goes with the desktop. */
  path: string;
}

/** An app's request to open a link or a file. hands starts no program for it. */
export interface OpenUriEvent {
  /** The URI that the app wants to open. */
  uri: string;
}

/** The name of an event that `desktop.waitForEvent` can wait for. */
export type EventName = keyof DesktopEvents;

/** A function that receives the value of an event, and returns whether it is the one to wait for. */
export type EventPredicate<E extends EventName> = (event: DesktopEvents[E]) => boolean | Promise<boolean>;

/** The options of `desktop.waitForEvent`. */
export interface WaitForEventOptions<E extends EventName> extends TimeoutOptions {
  /** Skips the events for which this function returns false. */
  predicate?: EventPredicate<E>;
}

const AWAITED: Record<EventName, string> = {
  window: 'a window to open',
  notification: 'a notification',
  filechooser: 'an app to ask the portal for a file chooser; one that shows a dialog of its own does not',
  openuri: 'an app to open a URI',
  print: 'an app to print through the portal; one that shows a dialog of its own does not',
};

/** @internal */
export class EventWatch<E extends EventName> {
  readonly stop: () => void;
  readonly #queue: DesktopEvents[EventName][] = [];

  constructor(
    private readonly scope: Scope,
    private readonly launcher: Launcher,
    private readonly event: E,
  ) {
    if (!Object.hasOwn(AWAITED, event))
      throw new HandsError(
        'invalid_argument',
        `desktop.waitForEvent: there is no event "${event}". There are: ${Object.keys(AWAITED).join(', ')}.`,
      );
    if (['filechooser', 'openuri', 'print'].includes(event) && !launcher.backend.shell.portal)
      throw new HandsError('unsupported', `desktop.waitForEvent: the event "${event}" needs the option portals: true.`);
    this.stop = event === 'window' ? this.#watchWindows() : this.#watchShell(event);
  }

  next(progress: Progress, predicate?: EventPredicate<E>): Promise<DesktopEvents[E]> {
    progress.log(`waiting for ${AWAITED[this.event]}`);
    return waitFor(this.scope.ports, progress, async () => {
      this.scope.check();
      for (let next = this.#queue.shift(); next; next = this.#queue.shift())
        if ((await predicate?.(next as DesktopEvents[E])) ?? !predicate) return next as DesktopEvents[E];
      return undefined;
    });
  }

  /** Also a window that closes again at once. */
  #watchWindows(): () => void {
    const client = this.launcher.backend.seat;
    const known = new Set(client.windows.map(({ id }) => id));
    const note = (): void => {
      for (const { process, window } of ownedWindows(this.launcher.processes)) {
        if (known.has(window.id) || window.splash) continue;
        known.add(window.id);
        this.#queue.push(Window.pinned(process, window));
      }
    };
    client.on('windows', note);
    return () => client.off('windows', note);
  }

  #watchShell(event: keyof ShellEvents): () => void {
    const { scope } = this;
    const { backend } = this.launcher;
    const { shell } = backend;
    const note = (value: Notice | Choosing | PrintEvent | string): void => {
      if (typeof value === 'string') this.#queue.push({ uri: value });
      else if ('path' in value) this.#queue.push(value);
      else
        this.#queue.push(
          'buttons' in value ? new Notification(scope, backend, value) : new FileChooser(scope, backend, value),
        );
      scope.ports.changes.notify();
    };
    shell.on(event, note);
    return () => shell.off(event, note);
  }
}
