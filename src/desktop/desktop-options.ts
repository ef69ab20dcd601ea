import type { ScreenCaptureOptions, TimeoutOptions } from '../actions/options.js';
import type { HostAddress } from '../model/embedded-host.js';
import { type ColorScheme, SEAT_OPTIONS, type SeatOptions } from '../session/settings.js';

/** The options of `startDesktop` and `connectDesktop`. Under the test runner, set them with `test.use()`. */
export interface DesktopOptions extends SeatOptions {
  /**
   * The default timeout of actions and reads, in milliseconds, where 0 means no limit. The default is 0 in a test, and
   * 30,000 otherwise.
   */
  actionTimeout?: number;
  /**
   * The language in which OCR reads text on the screen, as a Tesseract code such as `deu` or `eng+rus`. The default is
   * `eng`. See docs/pixels.md#other-languages.
   */
  ocrLanguage?: string;
  /**
   * Whether hands loads its probe into the apps that it launches, which verifies input inside GTK and Qt. The default
   * is `true`. See docs/probe.md.
   */
  probe?: boolean;
  /**
   * Whether hands traces the apps that it launches, so that a crash comes with a backtrace. Set it to `false` to attach
   * a debugger. The default is `true`. See docs/endings.md#backtraces.
   */
  backtraces?: boolean;
  /**
   * With `false`, hands shows the desktop in a window on your own desktop. The default is `true`. See
   * docs/recording.md#a-headed-seat.
   */
  headless?: boolean;
  /**
   * The Hyprland workspace, such as `'3'` or `'special:tests'`, on which the window of a headed desktop opens. On a
   * live desktop, it is the workspace on which launched apps open.
   */
  workspace?: string | number;
}

/** @internal */
export const DESKTOP_OPTIONS: string[] = [
  ...SEAT_OPTIONS,
  'actionTimeout',
  'ocrLanguage',
  'probe',
  'backtraces',
  'headless',
  'workspace',
];

/** The options of `desktop.attach`. Give at least one of `title`, `appId`, `pid` and `embedded`. */
export interface AttachOptions extends TimeoutOptions {
  /** Matches the window's title. A string matches a substring, ignoring case. */
  title?: string | RegExp;
  /** Matches the window's Wayland app id or X11 class. A string must match all of it. */
  appId?: string | RegExp;
  /** Matches the id of the process that shows the window. */
  pid?: number;
  /**
   * Connects to a running embedded host, and reads the app's tree from it. See
   * docs/embedded.md#attaching-to-a-running-host.
   */
  embedded?: HostAddress;
}

/** The options of `desktop.screenshot`. */
export interface DesktopScreenshotOptions extends ScreenCaptureOptions {
  /**
   * The name of the monitor to capture, such as `DP-1`. Only a live desktop takes this option. The default is the
   * monitor that the user is on.
   */
  monitor?: string;
}

/** The options of `desktop.emulateMedia`. */
export interface EmulateMediaOptions {
  /** The new colour scheme. With `null`, the desktop returns to the one that it was started with. */
  colorScheme?: ColorScheme | null;
}
