/** The options of `desktop.launch`. */
export interface LaunchOptions {
  /** The program's arguments. They are passed unchanged, because no shell is involved. */
  args?: string[];
  /** Variables to add to the app's environment. A value of `undefined` removes the variable. */
  env?: Record<string, string | undefined>;
  /** The working folder. A relative path starts from the config file's folder. The default is `desktop.home`. */
  cwd?: string;
  /**
   * Makes an app that could use Wayland use XWayland instead. An app that supports only X11 does not need this option.
   * The default is `false`.
   */
  x11?: boolean;
  /** Whether to add the flags that Chromium and Electron need. By default, hands examines the program to decide. */
  chromium?: boolean;
  /**
   * Turns on the app's embedded host, and reads the tree from it instead of from AT-SPI. The default is `false`. See
   * docs/embedded.md.
   */
  embedded?: boolean;
  /** With `false`, hands loads nothing into the app. The default is the desktop's option `probe`. See docs/probe.md. */
  probe?: boolean;
  /** With `false`, hands does not trace the app. The default is the desktop's option `backtraces`. */
  backtraces?: boolean;
  /**
   * What the launch waits for. `'window'`, the default, waits until a window can take input. `'tray'` waits until the
   * app has a tray icon. `'process'` waits only until the program is running.
   */
  waitFor?: 'window' | 'tray' | 'process';
  /** How long to wait, in milliseconds, where 0 means no limit. The default is 30,000. */
  timeout?: number;
}

/** The value of the option `launch`, which says what the `app` fixture starts. */
export interface AppOptions extends LaunchOptions {
  /** The program to start, as `desktop.launch` takes it. */
  command: string;
}

/** @internal */
export const LAUNCH_OPTIONS = [
  'args',
  'env',
  'cwd',
  'x11',
  'chromium',
  'embedded',
  'probe',
  'backtraces',
  'waitFor',
  'timeout',
];

/** @internal */
export const LAUNCH_TIMEOUT = 30_000;
