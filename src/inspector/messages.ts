// What the inspector's page and its server say to each other.
import type { Box, Point, Size } from '../model/geometry.js';
import type { InputEvent } from '../model/input.js';

/** Some lines of the recorded code. */
export interface CodeBlock {
  text: string;
  /** Of the step that it is, unless it only frames the steps. */
  step?: number;
  /** An assertion that could follow it. */
  proposal?: string;
}

export interface TestState {
  /** What it does, or is about to do. */
  call: string;
  /** Changes with each call. */
  callId: number;
  location?: { file: string; name: string; line: number };
  /** Of the present call, or else of the last one. */
  log: string[];
  /** Set once the body of the test has ended. It is empty if there was no error. */
  failure?: string;
}

export interface State {
  title: string;
  /** The labels of the buttons that write an assertion about an element, and about anything else. */
  assertions: string[];
  outcomes: string[];
  /** The variables of the apps that have windows. */
  apps: string[];
  /** The files that the apps have written in the home folder. */
  files: string[];
  /** Unless there is only a recording. */
  test?: TestState;
  /** The file that a recording goes to. */
  output?: string;
  isPaused: boolean;
  isRecording: boolean;
  /** What is being typed is recorded as a password. */
  isSecret: boolean;
  code: CodeBlock[];
  screen: Size;
  /** Of the windows and their popups. */
  boxes: Box[];
  /** Changes whenever the screen does. */
  frame: number;
  /** Says why there is no desktop any more. With `isFinal`, no other will come at this address. */
  ending?: { text: string; isFinal: boolean };
}

export interface Row {
  key: string;
  depth: number;
  role: string;
  text: string;
  box?: Box;
}

export interface Matches {
  /** Null for a match that is not on the screen. */
  boxes: (Box | null)[];
  /** What explains why there are none. */
  note?: string;
}

export interface Commands {
  /** Keys have a browser's names. */
  input(args: { events: InputEvent[] }): Promise<unknown>;
  tree(args: object): Promise<Row[]>;
  pick(args: { point: Point } | { key: string }): Promise<{ locator: string; key: string; box?: Box }>;
  match(args: { locator: string }): Promise<Matches>;
  /** The matches of the call that the test is paused before. */
  target(args: object): Promise<Matches>;
  /** The text of the file that the test has come to. */
  source(args: object): Promise<string>;
  assert(args: { locator: string; label: string }): Promise<unknown>;
  /** `path` is that of a file, and without `text` the assertion is about all that there is now. */
  assertOutcome(args: { label: string; path?: string; text?: string }): Promise<unknown>;
  accept(args: { step: number }): Promise<unknown>;
  drop(args: { step: number }): Promise<unknown>;
  record(args: { on: boolean }): Promise<unknown>;
  secret(args: { on: boolean }): Promise<unknown>;
  run(args: { how: 'pause' | 'step' | 'resume' }): Promise<unknown>;
}
