export interface LaunchOptions {
  /** Passed as they are, with no shell in between. */
  args?: string[];
  /** Added to the seat's environment. An undefined value removes a variable. */
  env?: Record<string, string | undefined>;
  /** The default is the desktop's `home`. */
  cwd?: string;
  /** Makes an app that could use Wayland use XWayland. One that knows only X11 does so by itself. */
  x11?: boolean;
  /** Whether to add the flags that Chromium and Electron need. By default the program is examined. */
  chromium?: boolean;
  /** Switches the app's embedded host on, and reads its tree from that. */
  embedded?: boolean;
  /** `'window'`, the default, waits until a window can take input; `'tray'` until it has a tray icon; `'process'` only until it runs. */
  waitFor?: 'window' | 'tray' | 'process';
  /** In milliseconds; 0 means none. The default is 30 seconds. */
  timeout?: number;
}

export const LAUNCH_OPTIONS = ['args', 'env', 'cwd', 'x11', 'chromium', 'embedded', 'waitFor', 'timeout'];
