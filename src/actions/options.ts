import type { HostDelivery } from '../model/input.js';
import type { Modifier } from '../model/keys.js';

export interface ForceOptions extends TimeoutOptions {
  /** Do not wait until the field is enabled, editable and unblocked. */
  force?: boolean;
}

export interface SecretOptions {
  /** Masks the text as a password, also where hands cannot tell that it goes to a password field. */
  secret?: boolean;
}

export interface FillOptions extends ForceOptions, DeliveryOptions {}

export interface KeyOptions extends TimeoutOptions, DeliveryOptions {
  /** In milliseconds: how long `press` holds the key, or `pressSequentially` waits between keys. */
  delay?: number;
}

export interface TimeoutOptions {
  /** In milliseconds; 0 means none. The default is the option `actionTimeout`. */
  timeout?: number;
}

export interface PointerOptions extends TimeoutOptions, DeliveryOptions {
  /** From the element's top left corner. The default is the middle of its visible part. */
  position?: { x: number; y: number };
  /** Do not wait until the element is enabled, stable and uncovered. */
  force?: boolean;
  /** Wait until the element is actionable, and then do nothing. */
  trial?: boolean;
}

export interface HoverOptions extends PointerOptions {
  modifiers?: Modifier[];
}

export interface ClickOptions extends HoverOptions {
  button?: 'left' | 'right' | 'middle';
  clickCount?: number;
  /** Between press and release, in milliseconds. */
  delay?: number;
}

export interface DeliveryOptions {
  /** Has an embedded host carry the action out, in place of real input. With no window, the default is `semantic`. */
  delivery?: HostDelivery;
}

export interface DragOptions extends Omit<PointerOptions, 'position'> {
  /** From the top left corner of the dragged element. */
  sourcePosition?: { x: number; y: number };
  /** From the top left corner of the target. */
  targetPosition?: { x: number; y: number };
  /** How many pointer events the way has. The default is 5. */
  steps?: number;
}

export interface SelectTextOptions extends ForceOptions {
  /** Selects only the first place in a field that has this text. */
  text?: string;
}

export interface WaitForOptions extends TimeoutOptions {
  /** The default is `visible`. */
  state?: ElementState;
}

export type ElementState = 'attached' | 'detached' | 'visible' | 'hidden';
