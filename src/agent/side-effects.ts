// What has happened outside an app's tree since the last receipt: its output, its files and its notifications.

import { relative } from 'node:path';
import { section } from '../base/errors.js';
import { type FileChange, HomeFiles, proposeForFiles } from '../codegen/home-files.js';
import { outcomeStatement, outputOutcome } from '../codegen/outcomes.js';
import type { Backend } from '../desktop/backend.js';
import { appVariable, type Code } from '../model/code.js';
import type { Notice } from '../session/shell/notifications.js';
import { criticalsIn } from '../trace/evidence.js';
import type { OpenApp } from './open-app.js';
import { quote } from './state.js';

/** In characters, of each stream and from its end, where a traceback has its cause. */
const MAX_OUTPUT = 500;
const MAX_FILES = 5;
const MAX_PROPOSED_LINE = 120;

export interface SideEffects {
  lines: string[];
  /** An assertion about the files, and one about the output. `timeout` is theirs. */
  propose(timeout?: number): { ofFiles?: Code; ofOutput?: Code };
}

export function describeNotice({ title, body, buttons }: Notice): string {
  const actions = buttons.length > 0 ? ` with ${buttons.map(({ label }) => quote(label)).join(', ')}` : '';
  return `${quote(title, 120)} ${quote(body, 300)}${actions}`;
}

export class SideEffectWatch {
  readonly #files: HomeFiles | undefined;
  /** How much of each stream has been told. A restart begins another output. */
  readonly #told = new WeakMap<object, { stdout: number; stderr: number }>();
  readonly #toldNotices = new WeakSet<Notice>();

  constructor(private readonly backend: Backend) {
    const { home, settings } = backend.session;
    this.#files = settings.useRealHome ? undefined : new HomeFiles(home);
  }

  /** What a launch has printed and written is no effect of the first action. */
  skip(app: OpenApp): void {
    this.#takeOutput(app);
    this.skipFiles();
  }

  skipFiles(): void {
    this.#files?.takeChanges();
  }

  take(app: OpenApp): SideEffects {
    const { secrets } = this.backend.ports;
    const { stdout, stderr } = this.#takeOutput(app);
    const files = this.#files?.takeChanges() ?? [];
    const notices = this.backend.shell.notifications.open.filter((notice) => !this.#toldNotices.has(notice));
    for (const notice of notices) this.#toldNotices.add(notice);
    const tail = (text: string): string => secrets.maskOutput(text).trim().slice(-MAX_OUTPUT);
    const lines = [
      ...this.#describeFiles(files),
      ...notices.map((notice) => `Notification: ${describeNotice(notice)}`),
      ...criticalsIn(secrets.maskOutput(stderr)).map((line) => `Critical: ${line}`),
      section('stdout', tail(stdout)).trimStart(),
      section('stderr', tail(stderr)).trimStart(),
    ];
    return {
      lines: lines.filter(Boolean),
      propose: (timeout) => ({
        ofFiles: proposeForFiles(files, timeout),
        ofOutput: this.#proposeForOutput(app, stdout, timeout),
      }),
    };
  }

  #proposeForOutput({ id, process }: OpenApp, printed: string, timeout?: number): Code | undefined {
    const line = printed.trim().split('\n').at(-1) ?? '';
    const { stdout } = process.program.output;
    const isNew = stdout.indexOf(line) >= stdout.length - printed.length;
    const isSafe = this.backend.ports.secrets.maskOutput(line) === line;
    if (!line || line.length > MAX_PROPOSED_LINE || !isNew || !isSafe) return undefined;
    return outcomeStatement(
      outputOutcome(appVariable(id), 'stdout', () => stdout),
      { contains: line },
      timeout,
    );
  }

  #takeOutput({ process }: OpenApp): { stdout: string; stderr: string } {
    const { output } = process.program;
    const told = this.#told.get(output) ?? { stdout: 0, stderr: 0 };
    this.#told.set(output, { stdout: output.stdout.length, stderr: output.stderr.length });
    return { stdout: output.stdout.slice(told.stdout), stderr: output.stderr.slice(told.stderr) };
  }

  #describeFiles(files: FileChange[]): string[] {
    const { home } = this.backend.session;
    const named = files.slice(0, MAX_FILES).map(({ path, kind }) => `${kind} ${quote(relative(home, path), 120)}`);
    const more = files.length > MAX_FILES ? `, and ${files.length - MAX_FILES} more` : '';
    return files.length > 0 ? [`Files in the home folder: ${named.join(', ')}${more}`] : [];
  }
}
