// The public types that describe an embedded host.

/** The address and the credentials of an embedded host that is already running. */
export interface HostAddress {
  /** A numeric IP address and a port, such as `127.0.0.1:17421`. A host name is an error. */
  address: string;
  /** The token that the host expects from its clients. */
  token?: string;
  /** Allows an address other than loopback, provided that there is a token. The protocol has no encryption. */
  allowRemote?: boolean;
}

/**
 * The way in which an embedded host performs an action. With `'semantic'`, it calls the widget's handler directly. With
 * `'virtual'`, it synthesises pointer and key events inside the app.
 */
export type HostDelivery = 'semantic' | 'virtual';

/** A keyboard shortcut of an embedded host, as `app.keybindings` returns it. */
export interface Keybinding {
  /** The id that `app.keybinding` takes. */
  id: string;
  /** The keys, such as `ctrl-n`. */
  chord: string;
  /** A `'focused'` keybinding works only while the app has the keyboard focus, and a `'global'` one at any time. */
  scope: 'focused' | 'global';
  /** Whether running the keybinding needs `confirm: true`. */
  dangerous: boolean;
}

/** The rectangle of a host's node, in logical pixels. */
export interface Bounds {
  /** The position of the left edge. */
  x: number;
  /** The position of the top edge. */
  y: number;
  /** The width. */
  w: number;
  /** The height. */
  h: number;
}
