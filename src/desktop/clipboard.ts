import { HandsError } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import { runOperation } from '../engine/operation.js';
import type { Scope } from '../engine/target.js';
import type { Backend } from './backend.js';

function validateType(mime: string): string {
  if (typeof mime !== 'string' || mime === '')
    throw new HandsError('invalid_argument', `The type must be a MIME type, such as 'text/html'.`);
  return mime;
}

/**
 * The desktop's clipboard, which its Wayland and X11 apps share. It holds up to 256 MiB. Whatever an app has copied is
 * lost when that app exits.
 */
export class Clipboard {
  readonly #scope: Scope;
  readonly #backend: Backend;

  /** @internal */
  constructor(scope: Scope, backend: Backend) {
    this.#backend = backend;
    this.#scope = scope;
  }

  /**
   * Returns the text on the clipboard, or an empty string if there is none.
   *
   * @example
   * ```ts
   * await app.getByRole('textbox').press('Control+C');
   * expect(await desktop.clipboard.readText()).toBe('Hello');
   * ```
   */
  readText(options?: never): Promise<string> {
    return this.#run('readText', 'Read clipboard', options, async (progress) =>
      String((await this.#backend.clipboard.read('text/plain', progress)) ?? ''),
    );
  }

  /** Replaces the content of the clipboard with a text. */
  writeText(text: string, options?: never): Promise<void> {
    this.#scope.ports.secrets.noteCopied(String(text));
    return this.#run('writeText', 'Write clipboard', options, () =>
      this.#backend.clipboard.write({ 'text/plain': text }),
    );
  }

  /**
   * Returns the clipboard's data of a MIME type, and fails if it has none. A list of files has the type
   * `text/uri-list`.
   */
  read(mime: string, options?: never): Promise<Buffer> {
    const { clipboard } = this.#backend;
    return this.#run('read', 'Read clipboard', options, async (progress) => {
      const data = await clipboard.read(validateType(mime), progress);
      if (data) return data;
      throw new HandsError(
        'not_found',
        `The clipboard has no ${mime}. It has: ${(await clipboard.types()).join(', ') || 'nothing'}.`,
      );
    });
  }

  /**
   * Replaces all the content of the clipboard with data of one MIME type.
   *
   * @example
   * ```ts
   * await desktop.clipboard.write('text/html', '<b>Hello</b>');
   * ```
   */
  write(mime: string, data: string | Uint8Array, options?: never): Promise<void> {
    if (/^text\/plain/.test(mime))
      this.#scope.ports.secrets.noteCopied(String(data instanceof Uint8Array ? Buffer.from(data) : data));
    return this.#run('write', 'Write clipboard', options, () =>
      this.#backend.clipboard.write({ [validateType(mime)]: data }),
    );
  }

  /** Returns the MIME types that can be read from the clipboard now. */
  types(options?: never): Promise<string[]> {
    return this.#run('types', 'Read clipboard types', options, () => this.#backend.clipboard.types());
  }

  /** The app with the focus is heard out before, and hears of the change after. */
  #run<T>(method: string, title: string, options: undefined, body: (progress: Progress) => Promise<T>): Promise<T> {
    const scope = this.#scope;
    const { activity } = scope.ports;
    const catchUp = (): Promise<unknown> => Promise.all(scope.windows().map(({ pid }) => activity.acknowledge(pid)));
    return runOperation(scope, { api: `clipboard.${method}`, title, options }, async (progress) => {
      if (!this.#backend.seat.can('clipboard')) throw new HandsError('unsupported', 'This seat has no clipboard.');
      await catchUp();
      const result = await body(progress);
      await catchUp();
      return result;
    });
  }
}
