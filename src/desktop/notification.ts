import { HandsError } from '../base/errors.js';
import { runOperation } from '../engine/operation.js';
import type { Scope } from '../engine/target.js';
import { asLiteral } from '../model/text.js';
import { textMatcher } from '../model/text-match.js';
import type { Notice } from '../session/shell/notifications.js';
import { pidOf } from '../session/shell/peers.js';
import type { Backend } from './backend.js';

/**
 * A notification as an app has sent it. If the app replaces it, the replacement is a new Notification. See
 * docs/desktop.md#notifications.
 *
 * @example
 * ```ts
 * const shown = desktop.waitForEvent('notification');
 * await app.menu('File', 'Move to Trash').click();
 * await (await shown).click('Undo');
 * ```
 */
export class Notification {
  /** The notification's title. */
  readonly title: string;
  /** The notification's body, as plain text. */
  readonly body: string;
  /** The labels of the notification's buttons. */
  readonly actions: string[];
  /** The name or the id that the app has given. It is empty if the notification came through the portal. */
  readonly appName: string;
  readonly #notice: Notice;
  readonly #scope: Scope;
  readonly #backend: Backend;

  /** @internal */
  constructor(scope: Scope, backend: Backend, notice: Notice) {
    this.#scope = scope;
    this.#backend = backend;
    this.#notice = notice;
    this.title = notice.title;
    this.body = notice.body;
    this.actions = notice.buttons.map(({ label }) => label);
    this.appName = notice.appName;
  }

  /** Returns whether the notification has been closed, or replaced by another. */
  isClosed(): boolean {
    return !this.#backend.shell.notifications.open.includes(this.#notice);
  }

  /**
   * Clicks the button with the given label, or the notification itself if you give none. A string must match the whole
   * label. The notification then closes.
   */
  click(action?: string | RegExp): Promise<void> {
    return this.#answer('click', 'Click notification', async (pid) => {
      const hasLabel = textMatcher(action ?? '', true);
      const [button, other] = this.#notice.buttons.filter(({ label }) => hasLabel(label));
      if (action !== undefined && (!button || other)) {
        const labels = this.actions.map(asLiteral).join(', ') || 'none';
        throw new HandsError(
          'not_found',
          `${other ? 'Several actions match' : 'No action matches'} ${asLiteral(action)}. The actions are: ${labels}.`,
        );
      }
      const invoke = action === undefined ? this.#notice.invokeDefault : button?.invoke;
      if (invoke && !pid) throw new Error('The process that sent the notification has gone.');
      await invoke?.();
    });
  }

  /** Dismisses the notification, as the user would. */
  close(): Promise<void> {
    return this.#answer('close', 'Close notification', async () => {});
  }

  #answer(method: string, title: string, act: (pid: number | undefined) => Promise<void>): Promise<void> {
    const backend = this.#backend;
    return runOperation(this.#scope, { api: `notification.${method}`, title, subject: this.title }, async () => {
      const pid = await pidOf(backend.session.sessionBus, this.#notice.sender);
      this.#scope.check();
      if (this.isClosed()) throw new Error(`The notification ${asLiteral(this.title)} has been closed or replaced.`);
      await backend.input.sendCommand(pid, async () => {
        await act(pid);
        backend.shell.notifications.dismiss(this.#notice);
        await backend.session.sessionBus.flush();
      });
    });
  }
}
