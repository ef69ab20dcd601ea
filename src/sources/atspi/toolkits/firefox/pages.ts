// The way into Firefox's pages: its debugger server, on a socket in a folder that only this user can enter.

import { once } from 'node:events';
import { existsSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { ChangeSignal } from '../../../../base/change-signal.js';
import { backgroundClock, withTimeLimit } from '../../../../base/clock.js';
import { poll } from '../../../../base/poll.js';
import { Progress } from '../../../../base/progress.js';
import type { PageFrame } from '../../../pages/questions.js';
import { FirefoxConnection } from './protocol.js';

export const SERVER_FLAG = '--start-debugger-server';

const POLL_INTERVAL = 25;
const SETTLE_TIMEOUT = 10_000;

/** These are defaults for one run, so the profile does not change. The lock keeps a profile from asking for a dialog. */
const SERVER_PREFERENCES = `pref("devtools.chrome.enabled", true);
pref("devtools.debugger.remote-enabled", true);
pref("devtools.debugger.prompt-connection", false, locked);`;

/**
 * Runs in the browser's main process once the socket is gone. It puts the preferences back, as they add items to
 * menus, and reports the socket as closed, as the address bar is striped for as long as one is open.
 */
const RESTORE = `{
  const defaults = Services.prefs.getDefaultBranch('devtools.');
  defaults.unlockPref('debugger.prompt-connection');
  defaults.setBoolPref('debugger.prompt-connection', true);
  defaults.setBoolPref('debugger.remote-enabled', false);
  defaults.setBoolPref('chrome.enabled', false);
  ChromeUtils.importESModule('resource://devtools/shared/security/DevToolsSocketStatus.sys.mjs', { global: 'shared' })
    .DevToolsSocketStatus.notifySocketClosed({ fromBrowserToolbox: false });
}`;

export function debuggerVariables({ MOZ_DEFAULT_PREFS = '' }: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return { MOZ_DEFAULT_PREFS: SERVER_PREFERENCES + MOZ_DEFAULT_PREFS };
}

export class FirefoxPages {
  /** Of the wait for the server, which has no timeout, as a slow Firefox may start it at any time. */
  readonly #progress = new Progress(0);
  /** It gives undefined if the server never starts, as when a policy forbids it. */
  readonly #connecting: Promise<FirefoxConnection | undefined>;
  #connection: FirefoxConnection | undefined;
  readonly #watchedTabs = new Map<string, Promise<void>>();

  constructor(private readonly path: string) {
    this.#connecting = this.#connect().catch(() => this.#connection);
  }

  /** Resolves once Firefox looks as it does without its server, which starts before its first window does. */
  async settle(): Promise<void> {
    if (this.#connection || existsSync(this.path)) await withTimeLimit(SETTLE_TIMEOUT, this.#connecting);
  }

  /** No page is attached to before this is first called. */
  async frames(): Promise<PageFrame[] | undefined> {
    const connection = this.#connection;
    if (!connection) return undefined;
    const { tabs = [] } = await connection.request('root', 'listTabs');
    // A tab that is not loaded yet has no page, and one may close at any time.
    const watches = await Promise.allSettled(
      tabs.flatMap(({ actor, isZombieTab }) => (isZombieTab ? [] : this.#watch(connection, actor))),
    );
    // A tab that has refused stands as a frame that gives no answer, so that the others do not pass for all there are.
    const refused = watches.filter((watch) => watch.status === 'rejected');
    return [
      ...[...connection.targets.values()].map(
        (target): PageFrame => ({ evaluate: (source) => connection.evaluate(target, source) }),
      ),
      ...refused.map(({ reason }) => ({ evaluate: () => Promise.reject(reason) })),
    ];
  }

  close(): void {
    this.#progress.expire('The app has closed.');
    this.#connection?.close();
  }

  #watch(connection: FirefoxConnection, tab: string): Promise<void> {
    const watch = async (): Promise<void> => {
      const { actor = '' } = await connection.request(tab, 'getWatcher', { isServerTargetSwitchingEnabled: true });
      await connection.request(actor, 'watchTargets', { targetType: 'frame' });
    };
    const watching = this.#watchedTabs.get(tab) ?? watch();
    this.#watchedTabs.set(tab, watching);
    // Otherwise one refusal would leave the tab's pages unasked for good.
    watching.catch(() => this.#watchedTabs.delete(tab));
    return watching;
  }

  async #connect(): Promise<FirefoxConnection | undefined> {
    const options = { progress: this.#progress, interval: POLL_INTERVAL };
    const connection = await poll(new ChangeSignal(backgroundClock), options, () => {
      const socket = connect(this.path).unref();
      return once(socket, 'connect').then(
        () => new FirefoxConnection(socket),
        () => undefined,
      );
    });
    if (!connection) return undefined;
    this.#connection = connection;
    rmSync(this.path);
    const { processDescriptor } = await connection.request('root', 'getProcess', { id: 0 });
    const { process } = await connection.request(processDescriptor?.actor ?? '', 'getTarget');
    if (process) {
      await connection.evaluate(process, RESTORE);
      await connection.request(process.actor, 'detach');
    }
    return connection;
  }
}
