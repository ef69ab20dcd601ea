import type { DeliveryOptions } from './hosted.js';
import type { TimeoutOptions } from './pointer.js';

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

export interface DistanceOptions {
  /** In pixels between the two elements' edges. The default is 50 for `near`, and otherwise none. */
  maxDistance?: number;
}
