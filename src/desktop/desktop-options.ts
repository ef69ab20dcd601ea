import { SEAT_OPTIONS, type SeatOptions } from '../session/settings.js';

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
