// A drag that comes from no app, as one from a file manager would.

import { existsSync } from 'node:fs';
import { mkdtemp, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { HandsError } from '../base/errors.js';
import type { DragContent } from '../model/input.js';
import type { SeatClient } from './client.js';
import { withContentFiles } from './clipboard.js';

const URI_LIST = 'text/uri-list';

export class DragSource {
  /** `scratch` is a folder that the compositor and the apps can read. */
  constructor(
    private readonly seat: SeatClient,
    private readonly scratch: string,
    private readonly baseFolder: () => string,
  ) {}

  /** Resolves to the function that begins the drag, with the left button held. */
  async prepare({ files, data }: DragContent): Promise<() => Promise<void>> {
    if (!this.seat.can('drop'))
      throw new HandsError(
        'unsupported',
        'A live desktop can drag only what an app offers. Use dragTo, or a private seat.',
      );
    const paths = await Promise.all(files.map((file) => this.#pathOf(file)));
    const uris = paths.map((path) => `${pathToFileURL(path).href}\r\n`).join('');
    const content = {
      ...data,
      ...(uris && { [URI_LIST]: uris + (data[URI_LIST] ?? '') }),
    };
    return () => withContentFiles(this.scratch, content, (byType) => this.seat.startDrag(byType));
  }

  async #pathOf(file: DragContent['files'][number]): Promise<string> {
    if (typeof file === 'string') {
      const path = resolve(this.baseFolder(), file);
      if (!existsSync(path)) throw new HandsError('not_found', `${path} does not exist.`);
      return path;
    }
    if (basename(file.name) !== file.name || /^\.{0,2}$/.test(file.name))
      throw new HandsError('invalid_argument', `${JSON.stringify(file.name)} cannot be the name of a file.`);
    // It stays until the desktop closes, since the app may open it at any time.
    const path = join(await mkdtemp(join(this.scratch, 'dropped-')), file.name);
    await writeFile(path, file.buffer);
    return path;
  }
}
