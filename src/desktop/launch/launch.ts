import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { HandsError, TimeoutError } from '../../base/errors.js';
import { becomesTrue, poll } from '../../base/poll.js';
import { missingPart } from '../../base/programs.js';
import type { Progress } from '../../base/progress.js';
import type { Scope } from '../../engine/target.js';
import type { SeatClient } from '../../seat/client.js';
import { isRefusal } from '../../seat/protocol.js';
import { x11Variables } from '../../session/environment.js';
import { describeExit } from '../../session/keeper.js';
import { askModules, TOOLKIT_MODULES } from '../../sources/atspi/toolkits/index.js';
import type { LaunchRequest, PreparedCommand } from '../../sources/atspi/toolkits/launcher.js';
import { adviseOnProbe, probeVariables } from '../../sources/probe/preload.js';
import { App } from '../app.js';
import type { Backend } from '../backend.js';
import type { LaunchOptions } from '../launch-options.js';
import { AppProcess } from '../process/app-process.js';
import { partOf } from '../scopes.js';
import { hostVariables, joinLaunched, reserveHost } from './embedded.js';
import { parseFlatpakRun, prepareFlatpak } from './flatpak.js';
import { withoutNpx } from './npx.js';
import { waitUntilReady } from './readiness.js';
import { recogniseApp } from './recognise.js';

/** A single-instance app that is already running has this long to open the window that a second launch asked for. */
const HANDOVER_GRACE = 3000;

export interface Launcher {
  backend: Backend;

  /** The desktop's apps. A new one is added as soon as it runs, so that it is ended with the desktop. */
  processes: AppProcess[];
}

/** Every app is offered an X11 display, which costs nothing until one connects to it. */
async function offerDisplay(
  seat: SeatClient,
  x11: boolean,
): Promise<{ variables?: NodeJS.ProcessEnv; refusal?: string }> {
  try {
    return {
      variables: { DISPLAY: (await seat.request('x11', {})).display, ...(x11 && x11Variables(TOOLKIT_MODULES)) },
    };
  } catch (error) {
    if (!isRefusal(error, 'failed', 'unsupported')) throw error;
    if (x11) throw missingPart((error as Error).message);
    return { refusal: (error as Error).message };
  }
}

/** Lets the app's toolkit add the flags that it needs, and a way into its pages. */
function commandFor(backend: Backend, given: string, env: NodeJS.ProcessEnv, options: LaunchOptions): PreparedCommand {
  const { session, shell } = backend;
  const baseFolder = backend.baseFolder();
  const [path, ...args] = withoutNpx(given, options.args ?? [], resolve(baseFolder, options.cwd ?? ''));
  const app = recogniseApp(path, { ...globalThis.process.env, HOME: session.home, ...env });
  const request: LaunchRequest = {
    path: app?.program ?? path,
    args,
    env,
    options,
    inheritsFiles: app?.inheritsFiles ?? false,
    needsDarkFlag: session.isDark && !shell.portal,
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

async function start({ backend, processes }: Launcher, command: string, options: LaunchOptions): Promise<AppProcess> {
  const { x11 = false, waitFor = 'window' } = options;
  if (typeof command !== 'string' || command === '')
    throw new HandsError('invalid_argument', 'The command must name a program.');
  if (!['window', 'tray', 'process'].includes(waitFor))
    throw new HandsError('invalid_argument', `"waitFor" must be 'window', 'tray' or 'process'.`);
  const baseFolder = backend.baseFolder();
  const cwd = resolve(baseFolder, options.cwd ?? backend.session.home);
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
    throw new HandsError('not_found', `The folder ${cwd} does not exist.`);

  const path = command.includes('/') ? resolve(baseFolder, command) : command;
  const { session } = backend;
  const display = await offerDisplay(backend.seat, x11);
  const env = { ...display.variables, ...options.env };
  const { argv, variables, devtoolsPipe, connectToPages } = commandFor(backend, path, env, options);
  const hasProbe = options.probe ?? backend.loadsProbe;
  const preload = hasProbe && probeVariables(session.scratch, { ...globalThis.process.env, ...env });
  const flatpak = parseFlatpakRun(argv);
  const sandboxed = flatpak && prepareFlatpak(flatpak, session, { env, hasProbe });
  const program = session.run(sandboxed?.argv ?? argv, {
    env: { ...env, ...variables, ...(sandboxed?.variables ?? preload) },
    cwd,
  });
  await program.started.catch(({ message, code }: NodeJS.ErrnoException) => {
    const isMissing = code === 'ENOENT';
    const advice = command.includes(' ') ? ' Arguments go in "args": no shell is involved.' : '';
    const cause =
      isMissing && path === command && !command.includes('/') ? 'it is not installed, or not on PATH' : message;
    throw new HandsError('not_found', `Cannot launch "${path}": ${cause}.${isMissing ? advice : ''}`);
  });
  const process = new AppProcess(backend, command, program);
  process.pages.pipe = devtoolsPipe;
  process.pages.frameSource = connectToPages?.();
  process.displayRefusal = display.refusal;
  processes.push(process);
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

/** Resolves to false if the program has failed or ended first. */
async function waitToShow(process: AppProcess, progress: Progress, what: 'window' | 'tray icon'): Promise<boolean> {
  const { changes, health } = process.ports;
  const shows = (): boolean => (what === 'window' ? process.windows().length > 0 : process.hasTrayIcon);
  const hasFailed = (): boolean =>
    process.program.isGone || (process.status?.code ?? 0) !== 0 || !!process.status?.signal;
  progress.log(`waiting for ${process.name} to show a ${what}`);
  const isOver = await poll(changes, { progress }, () => {
    if (shows() || hasFailed()) return true;
    health.check();
    return false;
  });
  if (isOver) return shows();
  const advice = process.hasTrayIcon ? " It has a tray icon, which { waitFor: 'tray' } waits for." : '';
  throw new TimeoutError(
    `${progress.timeoutError().message} ${process.name} showed no ${what}.${advice}${process.describeOutput()}`,
  );
}

/** Waits for the first window, which a single-instance app has another process show. */
async function waitForWindow(
  { processes }: Launcher,
  process: AppProcess,
  progress: Progress,
  lastId: number,
): Promise<[AppProcess, Scope]> {
  if (await waitToShow(process, progress, 'window')) return [process, process];

  const running = process.status?.code === 0 ? processes.filter((other) => !other.hasEnded) : [];
  const findHost = (): AppProcess | undefined => running.find((other) => other.windows().some(({ id }) => id > lastId));
  if (running.length > 0) await becomesTrue(process.ports.changes, HANDOVER_GRACE, () => findHost() !== undefined);
  const host = findHost();
  if (host) return [host, partOf(host, ({ id }) => id > lastId)];
  await process.confirm().catch(() => {});
  throw failedStart(process, 'it showed a window');
}

export async function launch(
  launcher: Launcher,
  command: string,
  options: LaunchOptions,
  progress: Progress,
): Promise<App> {
  const lastId = Math.max(0, ...launcher.backend.seat.windows.map(({ id }) => id));
  if (typeof (options.embedded ?? false) !== 'boolean')
    throw new HandsError('invalid_argument', '"embedded" must be true or false. To join a host that runs, use attach.');
  const host = options.embedded ? await reserveHost() : undefined;
  const process = await start(
    launcher,
    command,
    host ? { ...options, env: { ...options.env, ...hostVariables(host) } } : options,
  );
  try {
    if (host && !(await joinLaunched(process, host, progress))) {
      await process.confirm().catch(() => {});
      throw failedStart(process, 'its host was ready');
    }
    if (options.waitFor === 'process' || process.placeholderWindow) return new App(process);
    if (options.waitFor === 'tray') {
      if (await waitToShow(process, progress, 'tray icon')) return new App(process);
      await process.confirm().catch(() => {});
      throw failedStart(process, 'it showed a tray icon');
    }
    const [owner, scope] = await waitForWindow(launcher, process, progress, lastId);
    for (const { id } of await waitUntilReady(launcher.backend, scope, progress)) owner.splashScreens.add(id);
    await process.pages.frameSource?.settle();
    return new App(owner, scope);
  } catch (error) {
    // The caller gets this error, and no App to ask for the exit with.
    process.isExitExpected = true;
    await process.kill();
    throw error;
  }
}
