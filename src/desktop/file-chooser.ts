import { statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { HandsError } from '../base/errors.js';
import { validateOptions } from '../base/validate.js';
import { runOperation } from '../engine/operation.js';
import type { Scope } from '../engine/target.js';
import { asLiteral } from '../model/text.js';
import type { Choosing, Filter } from '../session/shell/portal.js';
import type { Backend } from './backend.js';
import { showsFile } from './file-filters.js';

/** What an app has asked the portal for. No dialog shows. */
export class FileChooser {
  readonly title: string;
  readonly kind: 'open' | 'save' | 'folder';
  /** Those that the app offers. A pattern is a glob or a MIME type. */
  readonly filters: { name: string; patterns: string[] }[];
  /** The name and the folder that the app proposes, if it does. */
  readonly suggestedName: string | undefined;
  readonly folder: string | undefined;
  readonly #choosing: Choosing;
  readonly #scope: Scope;
  readonly #backend: Backend;

  /** @internal */
  constructor(scope: Scope, backend: Backend, choosing: Choosing) {
    const { title, kind, filters, name, folder, file } = choosing;
    this.#scope = scope;
    this.#backend = backend;
    this.#choosing = choosing;
    this.title = title;
    this.kind = kind;
    this.filters = filters.map(([label, patterns]) => ({ name: label, patterns: patterns.map(([, each]) => each) }));
    this.suggestedName = name || (file && basename(file));
    this.folder = folder ?? (file && dirname(file));
  }

  isMultiple(): boolean {
    return this.#choosing.isMultiple;
  }

  /** Relative paths start from the config's folder. `filter` names the filter that is chosen with them. */
  setFiles(files: string | readonly string[], options: { filter?: string } = {}): Promise<void> {
    return this.#answer('setFiles', 'Set files', () => {
      validateOptions('setFiles', options, ['filter']);
      const given = [files].flat();
      if (given.length === 0 || given.some((each) => typeof each !== 'string' || each === ''))
        throw new HandsError('invalid_argument', 'Give one or more paths. To choose nothing, use cancel().');
      if (given.length > 1 && !this.isMultiple())
        throw new HandsError(
          'invalid_argument',
          `The app asks for one ${this.kind === 'folder' ? 'folder' : 'file'}, not ${given.length}.`,
        );
      const paths = given.map((each) => this.#validatePath(resolve(this.#backend.baseFolder(), each)));
      this.#choosing.answer(paths, this.#filterFor(paths, options.filter));
    });
  }

  cancel(): Promise<void> {
    return this.#answer('cancel', 'Cancel file chooser', () => this.#choosing.answer());
  }

  /** Only what a person could have chosen. */
  #validatePath(path: string): string {
    const [found, parent] = [path, dirname(path)].map((each) => statSync(each, { throwIfNoEntry: false }));
    if (this.kind === 'save' ? !parent?.isDirectory() : !found)
      throw new HandsError('not_found', `${this.kind === 'save' ? dirname(path) : path} does not exist.`);
    if (found && found.isDirectory() !== (this.kind === 'folder'))
      throw new HandsError(
        'invalid_argument',
        `The app asks for a ${this.kind === 'folder' ? 'folder' : 'file'}, which ${path} is not.`,
      );
    return path;
  }

  /** The first that shows them all, from the one that the app starts with. Any name can be saved under. */
  #filterFor(paths: string[], name: string | undefined): Filter | undefined {
    const { filters, currentFilter } = this.#choosing;
    const all = currentFilter ? [currentFilter, ...filters] : filters;
    const offered = all.filter(([label]) => label === (name ?? label));
    const listed =
      this.filters.map((each) => `${asLiteral(each.name)} (${each.patterns.join(' ')})`).join(', ') || 'none';
    if (name !== undefined && offered.length === 0)
      throw new HandsError('not_found', `There is no filter ${asLiteral(name)}. The filters are: ${listed}.`);
    const filter = offered.find((each) => paths.every((path) => showsFile(each, path)));
    if (filter || this.kind !== 'open' || offered.length === 0) return filter ?? offered[0];
    throw new HandsError(
      'unsupported',
      `No filter would show ${paths.map((path) => basename(path)).join(' and ')}. The filters are: ${listed}.`,
    );
  }

  #answer(method: string, title: string, answer: () => void): Promise<void> {
    const backend = this.#backend;
    return runOperation(this.#scope, { api: `fileChooser.${method}`, title, subject: this.title }, async () => {
      this.#scope.check();
      if (!backend.shell.portal?.choosers.includes(this.#choosing))
        throw new Error(`The file chooser ${asLiteral(this.title)} has been answered, or its app has closed it.`);
      await backend.input.sendCommand(this.#choosing.pid, async () => {
        answer();
        await backend.session.sessionBus.flush();
      });
    });
  }
}
