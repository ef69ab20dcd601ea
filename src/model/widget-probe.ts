// What can be asked of a widget inside its app, through the probe. See docs/probe.md.

import type { Point } from './geometry.js';

/** What the app has made of input that was meant for a widget. */
export interface InputReport {
  /** Why it has not gone, or would not go, to that widget. */
  obstacle?: string;
  /** The obstacle lies only over that point, so another part of the widget may be free. */
  isCovered?: boolean;
  /** The only obstacle is that the widget is disabled. */
  isDisabled?: boolean;
}

/** Judges the next press or key in the app, and drops it if it would not reach the widget. */
export interface InputGuard {
  /** Undefined until the app has got to the input. An obstacle means that it was dropped, with all that followed it. */
  readPress(): Promise<InputReport | undefined>;
  /** As `readPress`, for the release that completes a click. Nothing is dropped for an obstacle to that. */
  readRelease(): Promise<InputReport | undefined>;
  /** Lets input through again, once the app has gone through all that has to be dropped. */
  disarm(): Promise<void>;
}

/** A web page has its guard from before the pointer comes. */
export interface PageGuard extends InputGuard {
  /** Resolves once the page has reacted to the pointer, as far as it may do that later than the press would come. */
  waitForHover(): Promise<void>;
}

/** There is no guard if there is an obstacle, or if the app has put the probe out of the way of its input. */
export interface GuardedPlan extends InputReport {
  guard?: InputGuard;
}

/** The value of a property, as text. It is `withheld` if it may be a password, and `opaque` if it has no text. */
export type PropertyValue = { result: 'read'; value: string | null } | { result: 'missing' | 'opaque' | 'withheld' };

/** When a property that is a text may be given. `unless-password` has the probe look for a password field too. */
export type TextPolicy = 'always' | 'unless-password' | 'never';

export interface WidgetProbe {
  /**
   * Runs the app's own hit test at a point of the screen. A widget that `isPassive`, such as a label, may let a press
   * through to whatever lies beneath it.
   */
  hitTest(point: Point, isPassive: boolean): Promise<InputReport>;
  /** As `hitTest`, and then guards the next press. */
  guardPress(point: Point, isPassive: boolean): Promise<GuardedPlan>;
  /** Checks that the focus is within the widget, and then guards the next key. */
  guardKey(): Promise<GuardedPlan>;
  /** Undefined if the widget has gone. */
  readProperty(name: string, texts: TextPolicy): Promise<PropertyValue | undefined>;
}
