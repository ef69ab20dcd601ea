// What the inspector's page and its server say to each other.
import type { Box, Point, Size } from '../model/geometry.js';
import type { InputEvent } from '../model/input.js';

export interface State {
  title: string;
  /** The labels of the buttons that write an assertion. */
  assertions: string[];
  /** There is a test to pause and to step through. */
  hasTest: boolean;
  isPaused: boolean;
  isRecording: boolean;
  /** What is being typed is recorded as a password. */
  isSecret: boolean;
  /** What the test does, or is about to do. */
  call: string;
  code: string;
  screen: Size;
  /** Of the windows and their popups. */
  boxes: Box[];
  /** Changes whenever the screen does. */
  frame: number;
}

export interface Row {
  key: string;
  depth: number;
  role: string;
  text: string;
  box?: Box;
}

export interface Commands {
  /** Keys have a browser's names. */
  input(args: { events: InputEvent[] }): Promise<unknown>;
  tree(args: object): Promise<Row[]>;
  pick(args: { point: Point } | { key: string }): Promise<{ locator: string; key: string }>;
  match(args: { locator: string }): Promise<(Box | null)[]>;
  assert(args: { locator: string; label: string }): Promise<unknown>;
  record(args: { on: boolean }): Promise<unknown>;
  secret(args: { on: boolean }): Promise<unknown>;
  run(args: { how: 'pause' | 'step' | 'resume' }): Promise<unknown>;
}
