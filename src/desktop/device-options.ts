import type { SecretOptions } from '../actions/options.js';

/** The options of `keyboard.press`. */
export interface KeyboardPressOptions {
  /** How long to hold the key, in milliseconds. The default is 0. */
  delay?: number;
}

/** The options of `keyboard.type`. */
export interface KeyboardTypeOptions extends SecretOptions {
  /** The time between two keys, in milliseconds. The default is 0. */
  delay?: number;
}

/** The options of `mouse.move`. */
export interface MouseMoveOptions {
  /** The number of pointer events on the way. The default is 1. */
  steps?: number;
}

/** The options of `mouse.down` and `mouse.up`. */
export interface MouseButtonOptions {
  /** The mouse button to use. The default is `'left'`. */
  button?: 'left' | 'right' | 'middle';
  /**
   * For `click`, this is the number of clicks. For `down` and `up`, it says which click of a series this is, such as 2
   * for the second half of a double click. The default is 1.
   */
  clickCount?: number;
}

/** The options of `mouse.click`. */
export interface MouseClickOptions extends MouseButtonOptions {
  /** The time between pressing and releasing the button, in milliseconds. The default is 0. */
  delay?: number;
}

/** The options of `mouse.dblclick`. */
export interface MouseDblclickOptions extends Omit<MouseClickOptions, 'clickCount'> {}

/** The options of `touchscreen.swipe`. */
export interface SwipeOptions {
  /** The number of moves on the way, which come 16 ms apart. More make the gesture slower. The default is 12. */
  steps?: number;
}

/** The options of `touchscreen.pinch`. */
export interface PinchOptions extends SwipeOptions {
  /** How far apart the fingers come down, in pixels. By default they are 60 apart where they are nearest. */
  distance?: number;
}
