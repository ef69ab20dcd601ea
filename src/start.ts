import type { Progress } from './base/progress.js';
import { validateOptions } from './base/validate.js';
import { Desktop } from './desktop/desktop.js';
import { Viewer } from './desktop/headed-viewer.js';
import type { AppProcess } from './desktop/process/app-process.js';
import type { Host } from './engine/context.js';
import type { Observer } from './engine/instrumentation.js';
import type { Inspector } from './inspector/inspector.js';
import { MAX_SCALE, validateLanguage } from './model/screen.js';
import { Secrets } from './model/secrets/secrets.js';
import { Activity } from './seat/activity.js';
import { Input } from './seat/input.js';
import { joinLiveSession } from './session/live-session.js';
import { startPrivateSession } from './session/private-session.js';
import { SEAT_OPTIONS, type SeatOptions, seatSettings } from './session/settings.js';
import { Shell } from './session/shell/shell.js';
import { AtspiTree } from './sources/atspi/tree.js';
import { EmbeddedTree } from './sources/gpui/tree.js';
import { MenuTree } from './sources/menus/tree.js';
import { OcrCache } from './sources/pixels/ocr-cache.js';
import { DesktopTracing } from './trace/tracing.js';

export interface DesktopOptions extends SeatOptions {
  /** The default timeout of actions, in milliseconds; 0 means none. For `startDesktop` it is 30 seconds. */
  actionTimeout?: number;
  /** The language that text on the screen is read in, such as `deu` or `eng+rus`. The default is `eng`. */
  ocrLanguage?: string;
  /** With false, the desktop shows in a window on your own. */
  headless?: boolean;
  /** On Hyprland, where that window opens, or the apps of a live desktop, such as `'3'` or `'special:tests'`. */
  workspace?: string | number;
}

export const DESKTOP_OPTIONS: string[] = [...SEAT_OPTIONS, 'actionTimeout', 'ocrLanguage', 'headless', 'workspace'];

export async function openDesktop(options: DesktopOptions, host: Host): Promise<Desktop> {
  validateOptions('startDesktop', options, DESKTOP_OPTIONS);
  const { actionTimeout = 30_000, ocrLanguage = 'eng' } = options;
  validateLanguage(ocrLanguage);
  const settings = seatSettings(options, host.baseFolder);
  const [isLive, isHeaded] = [settings.seat === 'hyprland', options.headless === false];
  const viewer = isHeaded && !isLive ? await Viewer.open(options.workspace) : undefined;
  if (viewer && options.screen?.scale === undefined)
    settings.screen.scale = Math.min(MAX_SCALE, Math.max(1, viewer.scale));
  const seat = await (isLive
    ? joinLiveSession(settings, { workspace: options.workspace, isHeaded })
    : startPrivateSession(settings));
  try {
    viewer?.show(seat.client, host.title, host.labels);
    const changes = seat.changes;
    const secrets = new Secrets();
    seat.client.on('sending', (events) => secrets.watch(events));
    const [widgets, shell] = await Promise.all([
      AtspiTree.start(seat, changes, (text, isPassword) => secrets.noteInsertion(text, isPassword)),
      Shell.start(seat, settings),
    ]);
    const hosts = new EmbeddedTree(widgets, seat.client);
    const tree = new MenuTree(hosts, seat, shell);
    const activity = new Activity(seat.client, changes);
    const input = new Input(seat.client, activity, widgets);
    const records = {
      secrets,
      observers: new Set<Observer>(),
      withMainWindow: new Set<number>(),
      seenUnblocked: new Set<string>(),
      running: new Set<Progress>(),
      reported: new WeakSet<Error>(),
    };
    const ocr = new OcrCache(seat.client, activity, ocrLanguage);
    const context = {
      seat,
      shell,
      tree,
      hosts,
      ocr,
      input,
      activity,
      changes,
      timeout: actionTimeout,
      host,
      ...records,
    };
    let inspector: Promise<Inspector> | undefined;
    // Loaded only when it is needed.
    const inspect = (processes: AppProcess[]): Promise<Inspector> => {
      if (isLive) throw new Error('The inspector needs a private seat. On a live desktop, bind a key to hands:toggle.');
      inspector ??= import('./inspector/inspector.js').then(({ Inspector }) =>
        new Inspector(context, processes).open(),
      );
      return inspector;
    };
    return new Desktop(context, new DesktopTracing(context), inspect);
  } catch (error) {
    await seat.close();
    throw error;
  }
}

export const LIBRARY_HOST: Host = {
  get baseFolder() {
    return process.cwd();
  },
  runStep: (_, body) => body(),
  suspend(why) {
    console.error(`hands: ${why}`);
    return () => {};
  },
  attach: async () => {},
  note: () => {},
};

/** Starts a private desktop without the test runner. `close()` ends it, and so does the end of this process. */
export function startDesktop(options: DesktopOptions = {}): Promise<Desktop> {
  return openDesktop(options, { ...LIBRARY_HOST });
}

/** Joins the running Hyprland desktop, through the plugin. `close()` ends only the apps that it has launched. */
export function connectDesktop(options: Omit<DesktopOptions, 'seat'> = {}): Promise<Desktop> {
  return startDesktop({ ...options, seat: 'hyprland' });
}
