import { runInApp } from '../engine/app-commands.js';
import { runOperation } from '../engine/operation.js';
import type { Scope } from '../engine/target.js';
import { asLiteral } from '../model/text.js';
import { textMatcher } from '../model/text-match.js';
import type { Notice } from '../session/shell/notifications.js';
import { pidOf } from '../session/shell/peers.js';

/** A notification as it was sent. One that replaces it is another. */
export class Notification {
  readonly title: string;
  readonly body: string;
  /** The labels of its buttons. */
  readonly actions: string[];
  /** The name or id that its app gave. Empty for one that came through the portal. */
  readonly appName: string;
  readonly #notice: Notice;
  readonly #scope: Scope;

  /** @internal */
  constructor(scope: Scope, notice: Notice) {
    this.#scope = scope;
    this.#notice = notice;
    this.title = notice.title;
    this.body = notice.body;
    this.actions = notice.buttons.map(({ label }) => label);
    this.appName = notice.appName;
  }

  /** True also once another has replaced it. */
  isClosed(): boolean {
    return !this.#scope.context.shell.notifications.open.includes(this.#notice);
  }

  /** Clicks the button with that whole label, or else the notification itself, and closes it. */
  click(action?: string | RegExp): Promise<void> {
    return this.#answer('click', 'Click notification', async (pid) => {
      const hasLabel = textMatcher(action ?? '', true);
      const [button, other] = this.#notice.buttons.filter(({ label }) => hasLabel(label));
      if (action !== undefined && (!button || other)) {
        const labels = this.actions.map(asLiteral).join(', ') || 'none';
        throw new Error(
          `${other ? 'Several actions match' : 'No action matches'} ${asLiteral(action)}. The actions are: ${labels}.`,
        );
      }
      const invoke = action === undefined ? this.#notice.invokeDefault : button?.invoke;
      if (invoke && !pid) throw new Error('The process that sent the notification has gone.');
      await invoke?.();
    });
  }

  /** Dismisses it, as a person would. */
  close(): Promise<void> {
    return this.#answer('close', 'Close notification', async () => {});
  }

  #answer(method: string, title: string, act: (pid: number | undefined) => Promise<void>): Promise<void> {
    const { context } = this.#scope;
    return runOperation(this.#scope, { api: `notification.${method}`, title, subject: this.title }, async () => {
      const pid = await pidOf(context.seat.sessionBus, this.#notice.sender);
      this.#scope.check();
      if (this.isClosed()) throw new Error(`The notification ${asLiteral(this.title)} has been closed or replaced.`);
      await runInApp(context, pid, async () => {
        await act(pid);
        context.shell.notifications.dismiss(this.#notice);
        await context.seat.sessionBus.flush();
      });
    });
  }
}
