import type { Progress } from '../base/progress.js';
import { runOperation } from '../engine/operation.js';
import type { Scope } from '../engine/target.js';
import { clipboardTypes, readClipboard, writeClipboard } from '../seat/clipboard.js';

function validateType(mime: string): string {
  if (typeof mime !== 'string' || mime === '') throw new Error(`The type must be a MIME type, such as 'text/html'.`);
  return mime;
}

/** The desktop's own clipboard, which its Wayland and X11 apps share. */
export class Clipboard {
  readonly #scope: Scope;

  /** @internal */
  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /** Empty if the clipboard has no text. */
  readText(options?: never): Promise<string> {
    return this.#run('readText', 'Read clipboard', options, async (progress) =>
      String((await readClipboard(this.#scope.context.seat, 'text/plain', progress)) ?? ''),
    );
  }

  writeText(text: string, options?: never): Promise<void> {
    this.#scope.context.secrets.copied = String(text);
    return this.#run('writeText', 'Write clipboard', options, () =>
      writeClipboard(this.#scope.context.seat, { 'text/plain': text }),
    );
  }

  /** An error if the clipboard has nothing of that type. */
  read(mime: string, options?: never): Promise<Buffer> {
    const { seat } = this.#scope.context;
    return this.#run('read', 'Read clipboard', options, async (progress) => {
      const data = await readClipboard(seat, validateType(mime), progress);
      if (data) return data;
      throw new Error(`The clipboard has no ${mime}. It has: ${(await clipboardTypes(seat)).join(', ') || 'nothing'}.`);
    });
  }

  /** Replaces all that the clipboard has. */
  write(mime: string, data: string | Uint8Array, options?: never): Promise<void> {
    if (/^text\/plain/.test(mime))
      this.#scope.context.secrets.copied = String(data instanceof Uint8Array ? Buffer.from(data) : data);
    return this.#run('write', 'Write clipboard', options, () =>
      writeClipboard(this.#scope.context.seat, { [validateType(mime)]: data }),
    );
  }

  /** The MIME types that can be read now. */
  types(options?: never): Promise<string[]> {
    return this.#run('types', 'Read clipboard types', options, () => clipboardTypes(this.#scope.context.seat));
  }

  /** The app with the focus is heard out before, and hears of the change after. */
  #run<T>(method: string, title: string, options: undefined, body: (progress: Progress) => Promise<T>): Promise<T> {
    const scope = this.#scope;
    const { seat, activity } = scope.context;
    const catchUp = (): Promise<unknown> => Promise.all(scope.windows().map(({ pid }) => activity.acknowledge(pid)));
    return runOperation(scope, { api: `clipboard.${method}`, title, options }, async (progress) => {
      if (!seat.client.can('clipboard')) throw new Error('This seat has no clipboard.');
      await catchUp();
      const result = await body(progress);
      await catchUp();
      return result;
    });
  }
}
