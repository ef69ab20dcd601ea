import { TimeoutError } from './base/errors.js';

export type { App, ExitResult } from './desktop/app.js';
export type { Clipboard } from './desktop/clipboard.js';
export type { Desktop } from './desktop/desktop.js';
export type { DesktopOptions } from './desktop/desktop-options.js';
export type { Ime, Keyboard, Mouse } from './desktop/devices.js';
export type { ExportedAction } from './desktop/exported-actions.js';
export type { FileChooser } from './desktop/file-chooser.js';
export type { LaunchOptions } from './desktop/launch-options.js';
export type { Notification } from './desktop/notification.js';
export type { Tracing } from './desktop/tracing.js';
export type { Tray, TrayItem } from './desktop/tray.js';
export type { Window } from './desktop/window.js';
export { expect } from './fixtures/expect/expect.js';
export { type HandsFixtures, type HandsOptions, test } from './fixtures/test.js';
export type { Locator } from './locators/locator.js';
export type { Role } from './model/roles.js';
export { defineConfig, type HandsConfig } from './runner/config.js';
export type { Keybinding } from './sources/gpui/protocol/protocol.js';
export { connectDesktop, startDesktop } from './start.js';

export const errors: { TimeoutError: typeof TimeoutError } = { TimeoutError };
