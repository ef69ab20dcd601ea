// The options that shape a seat, checked and with their defaults.

import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isRecord } from '../base/collections.js';
import { validateOptions, validateValues } from '../base/validate.js';
import { MAX_SCALE } from '../model/screen.js';

const MAX_SCREEN_SIDE = 8192;

/** The fractional-scale protocol counts in these. */
const SCALE_STEPS = 120;

/** The size and the scale of a private desktop's screen. See docs/reference.md#screen-scales. */
export interface ScreenOptions {
  /** The width in logical pixels, up to 8192. The default is 1600. */
  width?: number;
  /** The height in logical pixels, up to 8192. The default is 1000. */
  height?: number;
  /** The number of device pixels for each logical pixel, from 1 to 4. It may be fractional. The default is 1. */
  scale?: number;
}

/** The colour scheme that the desktop asks apps to use. */
export type ColorScheme = 'light' | 'dark' | 'no-preference';

/** The kind of desktop: a private one that hands starts, or your own running Hyprland session. */
export type SeatKind = 'private' | 'hyprland';

/** For each schema's id, the values of its keys. A relocatable schema is named with its path, as in `id:/path/`. */
export type GSettings = Record<string, Record<string, unknown>>;

/** The options that determine the environment in which apps run. */
export interface SeatOptions {
  /**
   * With `'private'`, the default, hands starts a desktop of its own. With `'hyprland'`, it uses your running desktop,
   * as `connectDesktop` does. See docs/hyprland.md.
   */
  seat?: SeatKind;
  /** The size and the scale of the screen. The default is 1600 by 1000 logical pixels at scale 1. */
  screen?: ScreenOptions;
  /**
   * The locale of the apps, such as `de-DE`. The default is `C.UTF-8`, which is English without any region's formats.
   * If the machine has not generated the locale, hands compiles it for each test, which takes a second or two.
   */
  locale?: string;
  /** The time zone of the apps, such as `Asia/Tokyo`. The default is the machine's. */
  timezoneId?: string;
  /** The colour scheme that apps are asked to use. The default is `'light'`. */
  colorScheme?: ColorScheme | null;
  /**
   * An XKB keyboard layout, such as `de` or `us(dvorak)`. The default is `us`. Typed text arrives the same under every
   * layout.
   */
  keyboardLayout?: string;
  /**
   * A folder that hands copies into the fresh home folder. A relative path starts from the config file's folder.
   * Symbolic links in it are replaced by copies, and its GTK and KDE settings are added to those of the desktop. It
   * cannot be combined with `useRealHome`.
   */
  homeTemplate?: string;
  /**
   * Gives apps your own home folder, with your profiles and settings, which they may change. hands itself writes
   * nothing there, so carets may blink. The default is `false`.
   */
  useRealHome?: boolean;
  /**
   * Tells apps that the desktop displays their menu bars, so that they export them. Qt then hides its own menu bar. The
   * default is `false`. See docs/desktop.md#exported-menus.
   */
  globalMenu?: boolean;
  /**
   * Provides the desktop portal, which turns file choosers and opened links into events for `desktop.waitForEvent`. The
   * default is `false`. See docs/desktop.md#portals.
   */
  portals?: boolean;
  /**
   * Variables for every program of the desktop: apps, commands and the services that the session bus starts. A value of
   * `undefined` removes the variable. See docs/environment.md.
   */
  env?: Record<string, string | undefined>;
  /**
   * The D-Bus names of installed services that the session bus may start. It always starts those whose files are in
   * the home folder. See docs/services.md#services-on-the-session-bus.
   */
  services?: string[];
  /** Runs gnome-keyring, with an empty keyring that is unlocked. The default is `false`. */
  keyring?: boolean;
  /** Gives the desktop a private, empty system bus, on which you can put mocks. The default is `false`. */
  systemBus?: boolean;
  /**
   * The GSettings that apps start with, by schema and key. hands checks them against the installed schemas. It cannot
   * be combined with `useRealHome`. See docs/services.md#settings.
   *
   * @example
   * ```ts
   * defineConfig({ use: { gsettings: { 'org.gnome.calculator': { 'button-mode': 'advanced' } } } });
   * ```
   */
  gsettings?: GSettings;
  /**
   * Gives the desktop's programs a network in which they can reach only each other. The default is `false`. See
   * docs/services.md#no-network.
   */
  offline?: boolean;
  /**
   * Keeps the desktop's programs from writing outside its temporary folders, from reading the user's home folder, and
   * from the network. `readable` lists what they may read all the same. The default is `false`. See
   * docs/explore.md#confinement.
   */
  confine?:
    | boolean
    | {
        /** Files and folders that the programs may read, although they lie in a hidden folder. */
        readable: string[];
      };
  /** Gives the desktop a touch screen, for `locator.tap` and `desktop.touchscreen`. The default is `false`. */
  hasTouch?: boolean;
  /** Makes a key repeat, 25 times a second, once it has been held for half a second. The default is `false`. */
  keyRepeat?: boolean;
}

/** @internal */
export const SEAT_OPTIONS = [
  'seat',
  'screen',
  'locale',
  'timezoneId',
  'colorScheme',
  'keyboardLayout',
  'homeTemplate',
  'useRealHome',
  'globalMenu',
  'portals',
  'env',
  'services',
  'keyring',
  'systemBus',
  'gsettings',
  'offline',
  'confine',
  'hasTouch',
  'keyRepeat',
] as const;

const SWITCHES = [
  'useRealHome',
  'globalMenu',
  'portals',
  'keyring',
  'systemBus',
  'offline',
  'hasTouch',
  'keyRepeat',
] as const;

/** @internal */
export interface SeatSettings extends Omit<SeatOptions, 'screen' | 'colorScheme' | 'confine'> {
  confine?: { readable: string[]; project: string };
  screen: Required<ScreenOptions>;
  colorScheme: ColorScheme;
  keyboardLayout: string;
  env: NodeJS.ProcessEnv;
  services: string[];
}

function validateScreen(screen: ScreenOptions = {}): Required<ScreenOptions> {
  validateOptions('screen', screen, ['width', 'height', 'scale']);
  const { width = 1600, height = 1000, scale = 1 } = screen;
  if (![width, height].every((side) => Number.isInteger(side) && side > 0 && side <= MAX_SCREEN_SIDE)) {
    throw new Error(`The screen's sides must be whole numbers from 1 to ${MAX_SCREEN_SIDE}, not ${width}x${height}.`);
  }
  if (!(typeof scale === 'number' && scale >= 1 && scale <= MAX_SCALE)) {
    throw new Error(`The screen's scale must be a number from 1 to ${MAX_SCALE}, not ${scale}.`);
  }
  return { width, height, scale: Math.round(scale * SCALE_STEPS) / SCALE_STEPS };
}

function validateLayout(layout = 'us'): string {
  const [, name, variant] = /^([a-z_]+)(?:\(([\w-]+)\))?$/.exec(layout) ?? [];
  const file = `/usr/share/X11/xkb/symbols/${name}`;
  const isKnown =
    statSync(file, { throwIfNoEntry: false })?.isFile() &&
    (!variant || readFileSync(file, 'utf8').includes(`xkb_symbols "${variant}"`));
  if (!isKnown) throw new Error(`keyboardLayout: XKB has no layout "${layout}". Write it as "de" or "us(dvorak)".`);
  return layout;
}

/** The C library takes a zone that it does not know for UTC, without a word. */
function validateTimezone(id: string | undefined): string | undefined {
  const isKnown = id === undefined || (/^\w[\w/+-]*$/.test(id) && existsSync(join('/usr/share/zoneinfo', id)));
  if (!isKnown) throw new Error(`timezoneId: /usr/share/zoneinfo has no zone "${id}". Write it as "Asia/Tokyo".`);
  return id;
}

function validateTemplate({ homeTemplate, useRealHome }: SeatOptions, baseFolder: string): string | undefined {
  if (homeTemplate === undefined) return undefined;
  if (typeof homeTemplate !== 'string' || homeTemplate === '')
    throw new Error(`homeTemplate must be the path of a folder, not ${JSON.stringify(homeTemplate)}.`);
  if (useRealHome) throw new Error('homeTemplate cannot be used with useRealHome: it would overwrite your own files.');
  const folder = resolve(baseFolder, homeTemplate);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`homeTemplate: the folder ${folder} does not exist.`);
  }
  return folder;
}

function validateGSettings({ gsettings = {}, useRealHome }: SeatOptions): GSettings | undefined {
  if (!isRecord(gsettings) || !Object.values(gsettings).every(isRecord))
    throw new Error("gsettings must have the keys of each schema, as in { 'org.example.App': { key: 'value' } }.");
  if (Object.keys(gsettings).length === 0) return undefined;
  if (useRealHome) throw new Error('gsettings cannot be used with useRealHome: it would overwrite your own settings.');
  return gsettings;
}

function validateConfinement({ confine, useRealHome, seat }: SeatOptions, baseFolder: string): SeatSettings['confine'] {
  if (confine === undefined || confine === false) return undefined;
  const paths: unknown =
    confine === true ? [] : isRecord(confine) && Object.keys(confine).length === 1 && confine.readable;
  if (!Array.isArray(paths) || !paths.every((path) => typeof path === 'string'))
    throw new Error("confine must be true, false or an object such as { readable: ['build'] }.");
  if (useRealHome || seat === 'hyprland')
    throw new Error('A confined app can use neither your own home folder nor a live desktop.');
  const readable = paths.map((path) => resolve(baseFolder, path));
  const missing = readable.find((path) => !existsSync(path));
  if (missing) throw new Error(`confine: ${missing} does not exist.`);
  return { readable, project: baseFolder };
}

/** @internal */
export function validateColorScheme(scheme: SeatOptions['colorScheme']): ColorScheme {
  if (![undefined, null, 'light', 'dark', 'no-preference'].includes(scheme)) {
    throw new Error(`colorScheme must be 'light', 'dark' or 'no-preference', not ${JSON.stringify(scheme)}.`);
  }
  return scheme ?? 'light';
}

/** A live desktop has these of its own. */
function validateSeat(options: SeatOptions): SeatKind {
  const { seat = 'private' } = options;
  if (seat !== 'private' && seat !== 'hyprland')
    throw new Error(`seat must be 'private' or 'hyprland', not ${JSON.stringify(seat)}.`);
  const refused = (['screen', 'keyboardLayout', 'globalMenu', 'portals', 'hasTouch', 'keyRepeat'] as const).find(
    (name) => options[name],
  );
  if (seat === 'hyprland' && refused)
    throw new Error(`A live desktop cannot honour the option ${refused}. Leave it out, or use a private seat.`);
  return seat;
}

/** @internal */
export function seatSettings(options: SeatOptions, baseFolder = process.cwd()): SeatSettings {
  const { locale, env = {}, services = [] } = options;
  validateValues({ env, services });
  for (const name of SWITCHES)
    if (![undefined, true, false].includes(options[name])) throw new Error(`${name} must be true or false.`);
  return {
    ...Object.fromEntries(SWITCHES.map((name) => [name, options[name] ?? false])),
    seat: validateSeat(options),
    confine: validateConfinement(options, baseFolder),
    offline: Boolean(options.offline || options.confine),
    screen: validateScreen(options.screen),
    locale: /^C(\.UTF-?8)?$/i.test(locale ?? '') ? undefined : locale,
    timezoneId: validateTimezone(options.timezoneId),
    colorScheme: validateColorScheme(options.colorScheme),
    keyboardLayout: validateLayout(options.keyboardLayout),
    homeTemplate: validateTemplate(options, baseFolder),
    gsettings: validateGSettings(options),
    env,
    services,
  };
}
