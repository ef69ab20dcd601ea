import type { Bounds } from '../model/embedded-host.js';

/** A value, or a promise of it. */
export type Awaitable<T> = T | Promise<T>;

/** An element in the tree of an embedded host. */
export interface HostNode {
  /** An id that is unique in the tree and does not change. `getByTestId` matches it. */
  id: string;
  /** An ARIA role, or `window`, `scroll`, `note` or `password`. See docs/embedded.md#roles. */
  role: string;
  /** The accessible name, which is usually the text that the element shows. */
  name: string;
  /** The content of a field. The server masks the value of a password. */
  value?: string;
  /** Whether the element is checked. Leave it out if the element cannot be checked. */
  checked?: boolean;
  /** Whether the element is enabled. The default is `true`. */
  enabled?: boolean;
  /** Whether the element has the keyboard focus. The default is `false`. */
  focused?: boolean;
  /** Whether the element is visible. Everything inside a hidden element is hidden too. The default is `true`. */
  visible?: boolean;
  /** The element's rectangle, in the same coordinate space as the bounds of its window. */
  bounds?: Bounds;
  /**
   * Further states. hands understands `selected`, `expanded`, `collapsed`, `pressed`, `readonly`, `multiline`, `modal`
   * and `modeless`.
   */
  states?: string[];
  /** The accessible description. This field is an extension that hands has added to the protocol. */
  description?: string;
  /** The placeholder text of a field. This field is an extension that hands has added to the protocol. */
  placeholder?: string;
  /** The elements inside this one. */
  children?: HostNode[];
}

/** A keyboard shortcut that an embedded host offers to its clients. */
export interface HostKeybinding {
  /** The id by which a client runs the keybinding. */
  id: string;
  /** The keys, such as `ctrl-n`. */
  chord: string;
  /**
   * A `'focused'` keybinding, the default, works only while the app has the keyboard focus. A `'global'` one works at
   * any time.
   */
  scope?: 'focused' | 'global';
  /** Whether the client has to confirm the keybinding. A keybinding that quits the app always needs confirmation. */
  dangerous?: boolean;
  /** Performs the action. Its result is sent to the client. */
  run(): Awaitable<unknown>;
}

/**
 * The handlers that feed synthetic events to a window, for virtual delivery. `window` is the id of the window that
 * contains the target node.
 */
export interface VirtualInput {
  /** Clicks at a point, which is in the same coordinate space as the bounds of the nodes. */
  click(x: number, y: number, window: string): Awaitable<unknown>;
  /** Presses a key, which is a single character or a name such as `Enter`. */
  key(key: string, window: string): Awaitable<unknown>;
}

/**
 * The description of an app that `serveHost` takes. Its handlers run one at a time, and any error that they throw is
 * sent to the client. `click`, `type`, `setValue` and `key` are called only for a node that is visible and enabled.
 */
export interface HostApp {
  /** The name of the app, which is reported to clients. */
  name: string;
  /** Set this to `true` if the app has no window. */
  headless?: boolean;
  /** Returns the top-level nodes of the app's current tree. */
  tree(): Awaitable<HostNode[]>;
  /** Returns whether the app has finished starting. Without this handler, the app is always ready. */
  isReady?(): boolean;
  /** Clicks the node with that id. */
  click?(id: string): Awaitable<unknown>;
  /** Appends the text to the value of the node with that id. */
  type?(id: string, text: string): Awaitable<unknown>;
  /** Replaces the value of the node with that id. */
  setValue?(id: string, value: string): Awaitable<unknown>;
  /** Presses a single key on the node with that id. */
  key?(id: string, key: string): Awaitable<unknown>;
  /** The handlers for virtual delivery. Without them, the host supports only semantic delivery. */
  virtual?: VirtualInput;
  /** The commands that `app.invoke` can run, by name. */
  commands?: Record<string, (args: unknown) => Awaitable<unknown>>;
  /** The keybindings that `app.keybinding` can run. */
  keybindings?: HostKeybinding[];
  /** Returns whether one of the app's windows has the keyboard focus. Without this handler, hands assumes so. */
  isFocused?(): boolean;
  /** This is called after the server has stopped at a client's request. */
  onShutdown?(): void;
}
