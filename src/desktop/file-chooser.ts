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

/** A filter that an app offers in a file chooser. */
export interface FileFilter {
  /** The filter's label, such as `Images`. */
  name: string;
  /** The files that the filter shows. Each pattern is a glob or a MIME type. */
  patterns: string[];
}

/** The options of `fileChooser.setFiles`. */
export interface SetFilesOptions {
  /**
   * The name of the filter to choose along with the files. The default is the first filter that shows them all,
   * beginning with the one that the app has preselected.
   */
  filter?: string;
}

/**
 * An app's request to the portal for files or a folder. No dialog appears: the test answers the request instead. It
 * needs the option `portals: true`. See docs/desktop.md#file-choosers.
 *
 * @example
 * ```ts
 * const asked = desktop.waitForEvent('filechooser');
 * await app.menu('File', 'Open').click();
 * await (await asked).setFiles('fixtures/note.txt');
 * ```
 */
export class FileChooser {
  /** The title that the app has given the chooser. */
  readonly title: string;
  /** Whether the app wants to open files, save a file, or choose a folder. */
  readonly kind: 'open' | 'save' | 'folder';
  /** The filters that the app offers. */
  readonly filters: FileFilter[];
  /** The file name that the app proposes, if it proposes one. */
  readonly suggestedName: string | undefined;
  /** The folder that the app proposes, if it proposes one. */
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

  /** Returns whether the app accepts several files. */
  isMultiple(): boolean {
    return this.#choosing.isMultiple;
  }

  /**
   * Answers the request with one or more paths. A relative path starts from the config file's folder. It fails for a
   * choice that the user could not make, such as opening a missing file or one that no filter shows.
   */
  setFiles(files: string | readonly string[], options: SetFilesOptions = {}): Promise<void> {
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

  /** Answers the request as if the user had cancelled the dialog. */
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
