import { resolve } from 'node:path';
import { HandsError, TimeoutError } from '../../base/errors.js';
import { becomesTrue, poll } from '../../base/poll.js';
import { descendantsOf } from '../../base/processes.js';
import { missingPart } from '../../base/programs.js';
import type { Progress } from '../../base/progress.js';
import type { Scope } from '../../engine/target.js';
import { offerDisplay } from '../../session/display.js';
import { x11Variables } from '../../session/environment.js';
import { describeExit } from '../../session/program.js';
import { withFakeTime } from '../../session/services/fake-time.js';
import { askModules, TOOLKIT_MODULES } from '../../sources/atspi/toolkits/index.js';
import type { LaunchRequest, PreparedCommand } from '../../sources/atspi/toolkits/launcher.js';
import { adviseOnProbe, probeVariables } from '../../sources/probe/preload.js';
import { App } from '../app.js';
import type { Backend } from '../backend.js';
import type { LaunchOptions } from '../launch-options.js';
import { ActivatedProcess } from '../process/activated.js';
import { AppProcess, type Relaunch } from '../process/app-process.js';
import { partOf } from '../scopes.js';
import { commandOf, findEntry } from './desktop-entries.js';
import { hostVariables, joinLaunched, reserveHost } from './embedded.js';
import { parseFlatpakRun, prepareFlatpak } from './flatpak.js';
import { withoutNpx } from './npx.js';
import { resolveCommand, resolveFolder, waitForStart } from './place.js';
import { waitUntilReady } from './readiness.js';
import { recogniseApp } from './recognise.js';

/** A single-instance app that is already running has this long to open the window that a second launch asked for. */
const HANDOVER_GRACE = 3000;

export interface Launcher {
  backend: Backend;

  /** The desktop's apps. A new one is added as soon as it runs, so that it is ended with the desktop. */
  processes: AppProcess[];
}

/** Lets the app's toolkit add the flags that it needs, and a way into its pages. */
function commandFor(backend: Backend, given: string, env: NodeJS.ProcessEnv, options: LaunchOptions): PreparedCommand {
  const { session, shell } = backend;
  const baseFolder = backend.baseFolder();
  const [path, ...args] = withoutNpx(given, options.args ?? [], resolve(baseFolder, options.cwd ?? ''));
  const app = recogniseApp(path, { ...session.env, ...env });
  const request: LaunchRequest = {
    path: app?.program ?? path,
    args,
    env: { ...session.settings.env, ...env },
    options,
    inheritsFiles: app?.inheritsFiles ?? false,
    needsDarkFlag: session.settings.colorScheme === 'dark' && !shell.portal,
    hasKeyring: session.settings.keyring ?? false,
    scratch: session.scratch,
    baseFolder,
  };
  return (
    app?.launcher.prepare(request) ??
    askModules(({ launcher }) => (launcher?.isChosenBy?.(options) ? launcher.prepare(request) : undefined)) ?? {
      argv: [path, ...args],
    }
  );
}

/** Turns a desktop entry into the command that it stands for. */
function withoutEntry({ session }: Backend, path: string, options: LaunchOptions): [string, LaunchOptions] {
  const entry = findEntry(path, { ...session.env, ...options.env });
  if (!entry) return [path, options];
  const [program = '', ...args] = commandOf(entry, options.args ?? []);
  return [program, { ...options, args, cwd: options.cwd ?? entry.cwd }];
}

async function start(
  { backend, processes }: Launcher,
  command: string,
  given: LaunchOptions,
  restarted?: AppProcess,
): Promise<AppProcess> {
  const { session } = backend;
  const [path, options] = withoutEntry(backend, resolveCommand(backend, command), given);
  const { x11 = false, waitFor = 'window', backtraces = backend.readsBacktraces } = options;
  if (!['window', 'tray', 'process'].includes(waitFor))
    throw new HandsError('invalid_argument', `"waitFor" must be 'window', 'tray' or 'process'.`);
  const cwd = resolveFolder(backend, options.cwd);
  const displayRefusal = await offerDisplay(session);
  if (displayRefusal && x11) throw missingPart(displayRefusal);
  const env = { ...(x11 && x11Variables(TOOLKIT_MODULES)), ...withFakeTime(session, options.env) };
  const { argv, variables, devtoolsPipe, connectToPages } = commandFor(backend, path, env, options);
  const hasProbe = options.probe ?? backend.loadsProbe;
  const flatpak = parseFlatpakRun(argv);
  const sandboxed = flatpak && prepareFlatpak(flatpak, session, { env, hasProbe });
  const preload =
    hasProbe && probeVariables(session.scratch, { ...session.env, ...env }, session.settings.confine !== undefined);
  const program = session.run(sandboxed?.argv ?? argv, {
    env: { ...env, ...variables, ...(sandboxed?.variables ?? preload) },
    cwd,
    isTraced: backtraces,
  });
  await waitForStart(program, 'launch', path);
  restarted?.follow(program);
  const process = restarted ?? new AppProcess(backend, command, program, backtraces);
  process.pages.pipe = devtoolsPipe;
  process.pages.frameSource = connectToPages?.();
  process.displayRefusal = displayRefusal;
  if (!processes.includes(process)) processes.push(process);
  return process;
}

function adviceFor({ status, program, displayRefusal }: AppProcess): string {
  const { stderr } = program.output;
  const advice = adviseOnProbe(stderr) ?? askModules((module) => module.adviseOnFailedStart?.(stderr));
  if (advice) return `\n${advice}`;
  if (status?.code === 0)
    return "\nIf it shows none by itself, as when it hands a file to an app that is running, pass { waitFor: 'process' }.";
  return displayRefusal ? `\nIt was given no DISPLAY, which an X11 app needs: ${displayRefusal}.` : '';
}

function failedStart(process: AppProcess, what: string): Error {
  const { name, status } = process;
  const end = status ? describeExit(status) : 'ended';
  return new HandsError(
    status?.code === 0 ? 'app_exited' : 'app_crashed',
    `The app ${name} ${end} before ${what}.${process.describeOutput()}${adviceFor(process)}`,
  );
}

/** Resolves to false if the program has failed, ended or handed over first. */
async function waitToShow(
  process: AppProcess,
  progress: Progress,
  what: 'window' | 'tray icon',
  isHandedOver = (): boolean => false,
): Promise<boolean> {
  const { changes, health } = process.ports;
  const shows = (): boolean => (what === 'window' ? process.windows().length > 0 : process.hasTrayIcon);
  const hasFailed = (): boolean =>
    process.program.isGone || (process.status?.code ?? 0) !== 0 || !!process.status?.signal;
  progress.log(`waiting for ${process.name} to show a ${what}`);
  const isOver = await poll(changes, { progress }, () => {
    if (shows() || hasFailed() || isHandedOver()) return true;
    health.check();
    return false;
  });
  if (isOver) return shows();
  const advice = process.hasTrayIcon ? " It has a tray icon, which { waitFor: 'tray' } waits for." : '';
  throw new TimeoutError(
    `${progress.timeoutError().message} ${process.name} showed no ${what}.${advice}${process.describeOutput()}${await process.describeStacks()}`,
  );
}

/** Waits for the first window, which a single-instance app has another process show. */
async function waitForWindow(
  { processes }: Launcher,
  process: AppProcess,
  progress: Progress,
  lastId: number,
): Promise<[AppProcess, Scope]> {
  // The command may stay for as long as the service does that it has had the session bus start.
  const findService = (): AppProcess | undefined =>
    processes.find((other) => other instanceof ActivatedProcess && other.windows().some(({ id }) => id > lastId));
  if (await waitToShow(process, progress, 'window', () => findService() !== undefined)) return [process, process];

  const findHost = (): AppProcess | undefined =>
    processes.find((other) => other !== process && other.windows().some(({ id }) => id > lastId));
  const { busProgram } = process.backend.session;
  const hasOthers = processes.some((other) => !other.hasEnded) || descendantsOf(busProgram.keeperPid).length > 1;
  const mayHandOver = process.status?.code === 0 && hasOthers;
  if (mayHandOver) await becomesTrue(process.ports.changes, HANDOVER_GRACE, () => findHost() !== undefined);
  const host = mayHandOver ? findHost() : findService();
  if (host) return [host, partOf(host, ({ id }) => id > lastId)];
  await process.confirm().catch(() => {});
  throw failedStart(process, 'it showed a window');
}

/** Resolves to the process that has the app's windows, and to those of its windows that count. */
async function startAndWait(
  launcher: Launcher,
  command: string,
  options: LaunchOptions,
  progress: Progress,
  restarted?: AppProcess,
): Promise<[AppProcess, Scope]> {
  const lastId = launcher.backend.seat.lastWindowId;
  if (typeof (options.embedded ?? false) !== 'boolean')
    throw new HandsError('invalid_argument', '"embedded" must be true or false. To join a host that runs, use attach.');
  if (options.embedded && launcher.backend.session.settings.offline)
    throw new HandsError(
      'unsupported',
      'hands reaches an embedded host over the network, so it cannot be used with offline.',
    );
  const host = options.embedded ? await reserveHost() : undefined;
  const process = await start(
    launcher,
    command,
    host ? { ...options, env: { ...options.env, ...hostVariables(host) } } : options,
    restarted,
  );
  try {
    if (host && !(await joinLaunched(process, host, progress))) {
      await process.confirm().catch(() => {});
      throw failedStart(process, 'its host was ready');
    }
    if (options.waitFor === 'process' || process.placeholderWindow) return [process, process];
    if (options.waitFor === 'tray') {
      if (await waitToShow(process, progress, 'tray icon')) return [process, process];
      await process.confirm().catch(() => {});
      throw failedStart(process, 'it showed a tray icon');
    }
    const [owner, scope] = await waitForWindow(launcher, process, progress, lastId);
    for (const { id } of await waitUntilReady(launcher.backend, scope, progress)) owner.splashScreens.add(id);
    await process.pages.frameSource?.settle();
    return [owner, scope];
  } catch (error) {
    // The caller gets this error, and no App to ask for the exit with.
    process.isExitExpected = true;
    await process.kill();
    throw error;
  }
}

export async function launch(
  launcher: Launcher,
  command: string,
  options: LaunchOptions,
  progress: Progress,
): Promise<App> {
  const [owner, scope] = await startAndWait(launcher, command, options, progress);
  const relaunch: Relaunch = async (again) => {
    const [host] = await startAndWait(launcher, command, options, again, owner);
    if (host === owner) return;
    // The command has handed over to another process, which is the app from now on.
    launcher.processes.splice(launcher.processes.indexOf(host), 1);
    owner.follow(host.program);
  };
  owner.relaunch ??= relaunch;
  return new App(owner, scope, relaunch);
}
