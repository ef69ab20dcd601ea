import type { HostDelivery } from '../model/embedded-host.js';
import type { Box, Point } from '../model/geometry.js';
import type { Modifier } from '../model/keys.js';

/** The option that every call takes if it waits. */
export interface TimeoutOptions {
  /**
   * How long to wait, in milliseconds, where 0 means no limit. The default is the option `actionTimeout`. For an
   * assertion, it is the timeout of `expect`, which is 5,000 unless you configure it.
   */
  timeout?: number;
  /** Ends the call with an error once it is aborted. Input that has been sent by then is not taken back. */
  signal?: AbortSignal;
}

/** The options of `locator.selectOption`, which the actions on a field also take. */
export interface ForceOptions extends TimeoutOptions {
  /** Skips waiting until the element is enabled, editable and not blocked by a dialog or a popup. */
  force?: boolean;
}

/** The option of the calls that enter text. */
export interface SecretOptions {
  /**
   * Masks the text as a password in errors, reports and traces. You need it only if the text goes anywhere other than a
   * field that hands recognises as a password field. See docs/traces.md#passwords.
   */
  secret?: boolean;
}

/** The options of `locator.clear`. */
export interface ClearOptions extends ForceOptions, DeliveryOptions {}

/** The options of `locator.fill`. */
export interface FillOptions extends ClearOptions, SecretOptions {}

/** The options of `locator.paste`. */
export interface PasteOptions extends TimeoutOptions, SecretOptions {}

/** The options of `locator.press`. */
export interface KeyOptions extends TimeoutOptions, DeliveryOptions {
  /** How long `press` holds the key, or `pressSequentially` waits between keys, in milliseconds. The default is 0. */
  delay?: number;
}

/** The options of `locator.pressSequentially`. */
export interface PressSequentiallyOptions extends KeyOptions, SecretOptions {}

/** The options of the actions that use the pointer, such as `locator.check` and `locator.expand`. */
export interface PointerOptions extends TimeoutOptions, DeliveryOptions {
  /** The point to use, relative to the element's top left corner. The default is the middle of its visible part. */
  position?: Point;
  /** Skips waiting until the element is enabled, stable and not covered. It still has to be visible. */
  force?: boolean;
  /** Waits until the element is ready for the action, but does not perform the action. */
  trial?: boolean;
  /** With `'none'`, hands does not scroll to the element, and so fails unless it comes into view. The default is `'auto'`. */
  scroll?: 'auto' | 'none';
}

/** The options of `locator.hover`. */
export interface HoverOptions extends PointerOptions {
  /** The modifier keys to hold during the action. */
  modifiers?: Modifier[];
}

/** The options of `locator.dblclick`. */
export interface DblclickOptions extends HoverOptions {
  /** The mouse button to use. The default is `'left'`. */
  button?: 'left' | 'right' | 'middle';
  /** The time between pressing and releasing the button, in milliseconds. The default is 0. */
  delay?: number;
  /** The number of pointer events on the way to the element. The default is 1. */
  steps?: number;
}

/** The options of `locator.click`. */
export interface ClickOptions extends DblclickOptions {
  /** The number of clicks. The default is 1. */
  clickCount?: number;
}

/** The option of the actions that an embedded host can perform itself. */
export interface DeliveryOptions {
  /**
   * Asks an embedded host to perform the action instead of sending real input. For a host that has no window, the
   * default is `'semantic'`. See docs/embedded.md#delivery.
   */
  delivery?: HostDelivery;
}

/** The options of `locator.dragTo`. */
export interface DragOptions extends Omit<PointerOptions, 'position' | 'delivery'> {
  /** The point at which the drag starts, relative to the top left corner of the dragged element. */
  sourcePosition?: Point;
  /** The point at which the drag ends, relative to the top left corner of the target. */
  targetPosition?: Point;
  /** The number of pointer events on the way to the target. The default is 5. */
  steps?: number;
}

/** The options of `locator.selectText`. */
export interface SelectTextOptions extends ForceOptions {
  /** Selects only the first occurrence of this text. It works only in a field. */
  text?: string;
}

/** The options of `locator.waitFor`. */
export interface WaitForOptions extends TimeoutOptions {
  /** The state to wait for. The default is `'visible'`. */
  state?: ElementState;
}

/**
 * A state that `locator.waitFor` can wait for. An element is attached if the locator matches it, whether or not it is
 * visible. An element that does not exist counts as both detached and hidden.
 */
export type ElementState = 'attached' | 'detached' | 'visible' | 'hidden';

/** The options that every `screenshot` method takes. */
export interface ScreenCaptureOptions extends TimeoutOptions {
  /** Also saves the PNG to this file, and creates its folder if necessary. */
  path?: string;
  /**
   * With `'device'`, the image has the screen's own pixels. With `'css'`, it has one pixel for each logical pixel. The
   * default is `'device'`, except in `toHaveScreenshot`, where it is `'css'`.
   */
  scale?: 'css' | 'device';
  /** Captures only this rectangle, in logical pixels from the top left corner of the screenshot. */
  clip?: Box;
}

/** The options for a screenshot of an element or an app, apart from `mask`. */
export interface PictureOptions extends ScreenCaptureOptions {
  /** The CSS colour in which masks are painted. The default is `#FF00FF`. */
  maskColor?: string;
  /** With `'hide'`, the default, hands erases the text caret from the image. With `'initial'`, it leaves the caret. */
  caret?: 'hide' | 'initial';
  /** Captures all of the largest scrolling view, from top to bottom. See docs/snapshots.md#full-page-screenshots. */
  fullPage?: boolean;
  /** This option is accepted but has no effect, because the desktop's animations are always off. */
  animations?: 'disabled' | 'allow';
}

/** The result of `locator.selection`. The numbers are indexes into the element's text, as `slice` takes them. */
export interface TextSelection {
  /** The position of the caret. */
  caret: number;
  /** The start of the selection. It equals `caret` if nothing is selected. */
  start: number;
  /** The end of the selection. It equals `caret` if nothing is selected. */
  end: number;
  /** The selected text. */
  text: string;
}

/** The options of `locator.tap`. */
export interface TapOptions extends Omit<HoverOptions, 'delivery'> {}

/** A file that `locator.drop` writes for the app. */
export interface FilePayload {
  /** The file's name, without a folder. */
  name: string;
  /** It is accepted as in Playwright, but not used: an app tells a file's type by its name and its content. */
  mimeType?: string;
  /** The file's content. */
  buffer: Uint8Array;
}

/** What `locator.drop` drops. Give files, data or both. */
export interface DropPayload {
  /** Paths, or files to write. A relative path starts from the config file's folder. */
  files?: string | FilePayload | readonly (string | FilePayload)[];
  /** The same content in one or more MIME types, such as `text/plain` and `text/html`. */
  data?: Record<string, string>;
}

/** The options of `locator.drop`. */
export interface DropOptions extends Pick<PointerOptions, 'position' | 'timeout' | 'signal'> {}
