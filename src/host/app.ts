import type { Bounds } from '../sources/gpui/protocol/protocol.js';

type Awaitable<T> = T | Promise<T>;

export interface HostNode {
  /** Stable, and unique in the tree. */
  id: string;
  /** An ARIA role, or `window`, `scroll`, `note` or `password`. */
  role: string;
  name: string;
  value?: string;
  checked?: boolean;
  /** The default is true. */
  enabled?: boolean;
  focused?: boolean;
  /** The default is true. What is inside a hidden node is hidden too. */
  visible?: boolean;
  /** In logical pixels, in the same space as those of its window. */
  bounds?: Bounds;
  /** hands knows `selected`, `expanded`, `collapsed`, `pressed`, `readonly`, `multiline`, `modal` and `modeless`. */
  states?: string[];
  description?: string;
  placeholder?: string;
  children?: HostNode[];
}

export interface HostKeybinding {
  id: string;
  /** Such as `ctrl-n`. */
  chord: string;
  /** The default is `focused`. */
  scope?: 'focused' | 'global';
  /** It runs only when the caller confirms it, as one that quits always does. */
  dangerous?: boolean;
  run(): Awaitable<unknown>;
}

/** What an app gives to be driven. Handlers run one at a time, and what they throw goes to the client. */
export interface HostApp {
  name: string;
  /** The app has no window. */
  headless?: boolean;
  tree(): Awaitable<HostNode[]>;
  /** The default is true. */
  isReady?(): boolean;
  /** These four get the id of a node that is visible and enabled. */
  click?(id: string): Awaitable<unknown>;
  /** Appends. */
  type?(id: string, text: string): Awaitable<unknown>;
  setValue?(id: string, value: string): Awaitable<unknown>;
  key?(id: string, key: string): Awaitable<unknown>;
  /** Feeds made-up events to the window that has the node, for virtual delivery. */
  virtual?: {
    click(x: number, y: number, window: string): Awaitable<unknown>;
    key(key: string, window: string): Awaitable<unknown>;
  };
  /** What `invoke` can run, by name. */
  commands?: Record<string, (args: unknown) => Awaitable<unknown>>;
  keybindings?: HostKeybinding[];
  /** Whether one of its windows has the keyboard. The default is true. */
  isFocused?(): boolean;
  /** Called once the server has stopped at a client's wish. */
  onShutdown?(): void;
}
