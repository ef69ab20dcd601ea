import { validateOptions } from './base/validate.js';
import type { Backend } from './desktop/backend.js';
import { Desktop } from './desktop/desktop.js';
import { DESKTOP_OPTIONS, type DesktopOptions } from './desktop/desktop-options.js';
import { Viewer } from './desktop/headed-viewer.js';
import type { AppProcess } from './desktop/process/app-process.js';
import { Instrumentation, type Observer, TEARDOWN_CRASH } from './engine/instrumentation.js';
import type { Ports } from './engine/ports.js';
import { RunningCalls } from './engine/running-calls.js';
import type { Inspector } from './inspector/inspector.js';
import { MAX_SCALE, validateLanguage } from './model/screen.js';
import { Secrets } from './model/secrets/secrets.js';
import { Activity } from './seat/activity.js';
import { SeatClipboard } from './seat/clipboard.js';
import { DragSource } from './seat/drag-source.js';
import { Input } from './seat/input.js';
import { WindowManager } from './seat/window-manager.js';
import { offerDisplay } from './session/display.js';
import { joinLiveSession } from './session/live-session.js';
import { startPrivateSession } from './session/private-session.js';
import type { Session } from './session/session.js';
import { seatSettings } from './session/settings.js';
import { Shell } from './session/shell/shell.js';
import type { SpareSession } from './session/spare-session.js';
import { TOOLKIT_MODULES } from './sources/atspi/toolkits/index.js';
import { AtspiTree } from './sources/atspi/tree.js';
import { EmbeddedTree } from './sources/gpui/tree.js';
import { MenuTree } from './sources/menus/tree.js';
import { PixelSource } from './sources/pixels/pixel-source.js';
import { PageTraces } from './trace/page-traces.js';
import { DesktopTracing } from './trace/tracing.js';

/**
 * What the test runner, a command or an agent adds to the options of a desktop.
 * @internal
 */
export interface DesktopOwner {
  /** What relative paths start from. The default is the working folder. */
  baseFolder?: string;
  /** Of the test, for a user who watches. */
  title?: string;
  /** What a headed seat says while the user has it, if there is no test to continue. */
  labels?: { status: string; resume: string };
  observer?: Observer;
  /** Has a private session ready, where it can. */
  spare?: SpareSession;
  /** In place of the option `actionTimeout`, whenever it gives a number. */
  actionTimeout?(): number | undefined;
}

/** @internal */
export const CONSOLE_OBSERVER: Observer = {
  onTeardownCrash: async (_, report) => console.error(`${TEARDOWN_CRASH}${report}`),
  onSuspend(reason) {
    console.error(`hands: ${reason}`);
    return () => {};
  },
};

/** Connects the sources of trees and the input devices to a session, and makes the engine's ports of them. */
async function assembleBackend(
  session: Session,
  { actionTimeout = 30_000, ocrLanguage: language = 'eng', probe = true, backtraces = true }: DesktopOptions,
  owner: DesktopOwner,
): Promise<Backend & { pageTracer: PageTraces }> {
  const { client: seat, changes } = session;
  const baseFolder = (): string => owner.baseFolder ?? process.cwd();
  const secrets = new Secrets(changes.clock);
  seat.on('sending', (events) => secrets.watch(events));
  const [atspi, shell] = await Promise.all([
    AtspiTree.start(session, changes, (text, isPassword) => secrets.noteInsertion(text, isPassword)),
    Shell.start(session),
    offerDisplay(session),
  ]);
  const embeddedHosts = new EmbeddedTree(atspi, seat);
  const tree = new MenuTree(embeddedHosts, session, shell);
  const activity = new Activity(seat, changes);
  const input = new Input(seat, activity, atspi, () => shell.portal?.shortcuts.bound ?? []);
  const clipboard = new SeatClipboard(seat, session.scratch);
  const instrumentation = new Instrumentation();
  instrumentation.add(owner.observer ?? CONSOLE_OBSERVER);
  const ports: Ports = {
    clock: changes.clock,
    changes,
    tree,
    pixels: new PixelSource(seat, activity, { language, baseFolder }),
    seat,
    windowManager: new WindowManager(seat),
    input,
    activity,
    clipboard,
    dragSource: new DragSource(seat, session.scratch, baseFolder),
    diagnostics: { readStacks: session.readStacks, describeRefusedServices: () => session.refusedServices.describe() },
    shell: {
      openFileChoosers: () => shell.portal?.choosers ?? [],
      hasOpenMenu: () => tree.nodes.hasOpenMenu,
      closeMenus: () => tree.nodes.close(),
    },
    health: session,
    secrets,
    calls: new RunningCalls(changes),
    instrumentation,
    defaultTimeout: () => owner.actionTimeout?.() ?? actionTimeout,
  };
  const pageTracer = new PageTraces();
  return {
    ports,
    session,
    seat,
    input,
    clipboard,
    shell,
    tree,
    embeddedHosts,
    pageTracer,
    loadsProbe: probe,
    readsBacktraces: backtraces,
    baseFolder,
    title: owner.title,
  };
}

/** @internal */
export async function openDesktop(options: DesktopOptions, owner: DesktopOwner = {}): Promise<Desktop> {
  validateOptions('startDesktop', options, DESKTOP_OPTIONS);
  validateLanguage(options.ocrLanguage ?? 'eng');
  const settings = seatSettings(options, owner.baseFolder ?? process.cwd());
  const [isLive, isHeaded] = [settings.seat === 'hyprland', options.headless === false];
  const viewer = isHeaded && !isLive ? await Viewer.open(options.workspace) : undefined;
  if (viewer && options.screen?.scale === undefined)
    settings.screen.scale = Math.min(MAX_SCALE, Math.max(1, viewer.scale));
  const session = await (isLive
    ? joinLiveSession(settings, TOOLKIT_MODULES, { workspace: options.workspace, isHeaded })
    : (owner.spare?.take(settings, TOOLKIT_MODULES) ?? startPrivateSession(settings, TOOLKIT_MODULES)));
  try {
    viewer?.show(session.client, owner.title, owner.labels);
    const backend = await assembleBackend(session, options, owner);
    let inspector: Promise<Inspector> | undefined;
    // Loaded only when it is needed.
    const inspect = (processes: AppProcess[]): Promise<Inspector> => {
      if (isLive) throw new Error('The inspector needs a private seat. On a live desktop, bind a key to hands:toggle.');
      inspector ??= import('./inspector/inspector.js').then(({ Inspector }) =>
        new Inspector(backend, processes).open(),
      );
      return inspector;
    };
    return new Desktop(backend, new DesktopTracing(backend, backend.pageTracer), inspect);
  } catch (error) {
    await session.close();
    throw error;
  }
}

/**
 * Starts a private desktop without the test runner. The desktop ends when you call `close()`, or when this process
 * exits.
 *
 * @example
 * ```ts
 * import { startDesktop } from 'hands';
 *
 * await using desktop = await startDesktop({ colorScheme: 'dark' });
 * const app = await desktop.launch('galculator');
 * await app.screenshot({ path: 'dark.png' });
 * ```
 */
export function startDesktop(options: DesktopOptions = {}): Promise<Desktop> {
  return openDesktop(options);
}

/**
 * Connects to your own running Hyprland desktop through the plugin. `close()` ends only the apps that hands has
 * launched there. See docs/hyprland.md.
 *
 * @example
 * ```ts
 * import { connectDesktop } from 'hands';
 *
 * await using desktop = await connectDesktop();
 * const app = await desktop.attach({ title: 'notes.txt' });
 * ```
 */
export function connectDesktop(options: Omit<DesktopOptions, 'seat'> = {}): Promise<Desktop> {
  return startDesktop({ ...options, seat: 'hyprland' });
}
