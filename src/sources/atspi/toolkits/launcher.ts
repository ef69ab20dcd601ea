// How a toolkit's module changes the command that starts one of its apps.

import type { PageFrame } from '../../pages/questions.js';

/** A way into an app's pages that serves only to ask their frames questions. */
export interface FrameSource {
  /** Resolves once the app looks as it would without this connection. */
  settle(): Promise<void>;
  /** Undefined while there is no connection. */
  frames(): Promise<PageFrame[] | undefined>;
  close(): void;
}

/** The options of `launch` that a module may go by. */
export interface LaunchChoices {
  readonly x11?: boolean;
  readonly chromium?: boolean;
  readonly cwd?: string;
}

export interface LaunchRequest {
  readonly path: string;
  readonly args: string[];
  /** What the launch adds to the session's variables. */
  readonly env: NodeJS.ProcessEnv;
  readonly options: LaunchChoices;
  /** The command is the app itself, or shell scripts that pass their open files on to it. */
  readonly inheritsFiles: boolean;
  /** The colour scheme is dark, and there is no portal from which the app could learn that. */
  readonly needsDarkFlag: boolean;
  /** The desktop has a Secret Service. */
  readonly hasKeyring: boolean;
  /** A folder for sockets and pipes, which has a short path and which only this user can enter. */
  readonly scratch: string;
  /** The folder from which the user's relative paths start. */
  readonly baseFolder: string;
}

export interface PreparedCommand {
  readonly argv: string[];
  readonly variables?: NodeJS.ProcessEnv;
  /** The stem of the paths of the pipes on which the app will speak the Chrome DevTools protocol. */
  readonly devtoolsPipe?: string;
  /** Any other way into the app's pages. It is called once the program runs. */
  connectToPages?(): FrameSource;
}

export interface ToolkitLauncher {
  /** Whether a program in that folder is an app of this toolkit. Wrapper scripts have been followed to get there. */
  recognises(folder: string): boolean;
  /** The other folders in which the program may lie that a script in that folder starts. */
  foldersNearScript?(folder: string): string[];
  /** The program that the command in that folder would start with the same arguments, if that is all that it does. */
  programBehind?(folder: string, env: NodeJS.ProcessEnv): string | undefined;
  /** An AppImage that holds a file which matches one of these is an app of this toolkit. */
  readonly imagePatterns?: readonly string[];
  /** Whether the user's options say that the app is one, although it was not recognised. */
  isChosenBy?(options: LaunchChoices): boolean;
  /** Undefined leaves the command as it is. */
  prepare(request: LaunchRequest): PreparedCommand | undefined;
}
