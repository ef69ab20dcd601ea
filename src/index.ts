import type { ErrorCode } from './base/error-code.js';
import { TimeoutError as InternalTimeoutError } from './base/errors.js';

export type * from './actions/options.js';
export type { ErrorCode } from './base/error-code.js';
export type { App } from './desktop/app.js';
export type * from './desktop/app-types.js';
export type { Clipboard } from './desktop/clipboard.js';
export type { Clock } from './desktop/clock.js';
export type { Desktop } from './desktop/desktop.js';
export type {
  AttachOptions,
  DesktopOptions,
  DesktopScreenshotOptions,
  EmulateMediaOptions,
} from './desktop/desktop-options.js';
export type * from './desktop/device-options.js';
export type { Ime, Keyboard, Mouse } from './desktop/devices.js';
export type {
  DesktopEvents,
  EventName,
  EventPredicate,
  OpenUriEvent,
  PrintEvent,
  WaitForEventOptions,
} from './desktop/events.js';
export type { FileChooser, FileFilter, SetFilesOptions } from './desktop/file-chooser.js';
export type { GlobalShortcut } from './desktop/global-shortcut.js';
export type { AppOptions, LaunchOptions } from './desktop/launch-options.js';
export type { Notification } from './desktop/notification.js';
export type { RunOptions } from './desktop/run.js';
export type { Touchscreen } from './desktop/touchscreen.js';
export type { Tracing, TracingOptions, TracingStopOptions } from './desktop/tracing.js';
export type { Tray, TrayItem } from './desktop/tray.js';
export type { Window } from './desktop/window.js';
export type * from './fixtures/expect/condition-options.js';
export { expect } from './fixtures/expect/expect.js';
export type * from './fixtures/expect/hands-matchers.js';
export type { DesktopScope } from './fixtures/shared-desktops.js';
export { type HandsFixtures, type HandsOptions, test } from './fixtures/test.js';
export type { FilterOptions, Locator, ScreenshotOptions } from './locators/locator.js';
export type { Searchable } from './locators/searchable.js';
export type { AuditRule } from './matchers/audit/rules.js';
export type * from './matchers/options.js';
export type { HostAddress, HostDelivery, Keybinding } from './model/embedded-host.js';
export type { Box, Point, Size } from './model/geometry.js';
export type { Tolerance } from './model/image/tolerance.js';
export type { Modifier } from './model/keys.js';
export type { Role } from './model/roles.js';
export type { TextPattern } from './model/text-match.js';
export type { WindowState } from './model/window.js';
export { defineConfig, type HandsConfig } from './runner/config.js';
export type * from './selectors/options.js';
export type { ColorScheme, GSettings, ScreenOptions, SeatKind, SeatOptions } from './session/settings.js';
export { connectDesktop, startDesktop } from './start.js';

/** The error with which an action, a read or a launch fails. */
export interface CallError extends Error {
  /** Why the call has failed. */
  readonly code: ErrorCode;
  /** Whether input may have reached an app during the call. */
  readonly inputDelivered: boolean;
}

/** The error with which an action, a launch or a wait fails when it runs out of time. */
export interface TimeoutError extends CallError {
  /** The name of the error's class. */
  name: 'TimeoutError';
}

/**
 * The error classes of hands.
 *
 * @example
 * ```ts
 * import { errors } from 'hands';
 *
 * try {
 *   await app.getByRole('button', { name: 'Skip' }).click({ timeout: 1000 });
 * } catch (error) {
 *   if (!(error instanceof errors.TimeoutError)) throw error;
 * }
 * ```
 */
export const errors = {
  /** The class of the error with which an action, a launch or a wait fails when it runs out of time. */
  TimeoutError: InternalTimeoutError as new (message: string) => TimeoutError,
};
