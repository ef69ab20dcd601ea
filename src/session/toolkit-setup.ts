// What a session needs to know of a toolkit before any app runs. The toolkits' modules, in sources/, implement it.

import type { SeatSettings } from './settings.js';

/** Those that apps are to use. */
export interface SessionFolders {
  readonly home: string;
  readonly temporary: string;
}

export interface ToolkitEnvironment {
  /** Matches the names of the user's own variables that must not reach an app, as they would change how it behaves. */
  readonly withheld?: RegExp;
  /**
   * For every program of a session. They make the toolkit accessible, and keep it off the GPU and away from services
   * that the seat lacks. An undefined value removes a variable.
   */
  variables?(
    settings: Partial<Pick<SeatSettings, 'portals' | 'useRealHome'>>,
    folders: SessionFolders,
  ): NodeJS.ProcessEnv;
  /** In addition, for an app that is to use XWayland although it could do without. */
  readonly x11?: NodeJS.ProcessEnv;
}

/** A bridge that may not hear that accessibility is on before its app's main loop has turned once. */
export interface LateBridge {
  /** Named without `.so`. It tells which processes have such a bridge. */
  readonly library: string;
  /** How many answered pings prove a whole turn. */
  readonly pingsPerTurn: number;
}

export interface ToolkitSetup {
  readonly lateBridge?: LateBridge;
  readonly environment?: ToolkitEnvironment;
  /**
   * Settings files, by their paths in the home folder. A window must repaint only when something has happened, so
   * these switch off the caret's blinking, animations and fading scroll bars. No two toolkits may write the same file.
   */
  homeFiles?(settings: SeatSettings): Record<string, string>;
}

/** The content of a settings file with these lines. */
export function fileOfLines(...lines: string[]): string {
  return `${lines.join('\n')}\n`;
}
