import { homedir } from 'node:os';
import { join } from 'node:path';
import { portalVariables } from './portals.js';
import type { SeatSettings } from './settings.js';
import type { ToolkitSetup } from './toolkit-setup.js';

/**
 * Variables that lead to the user's own desktop, or that make an app look or behave as it does there. Each toolkit
 * withholds its own besides.
 */
const DESKTOP_VARIABLES = new RegExp(
  `^(${[
    'DISPLAY|XAUTHORITY|XENVIRONMENT|FREETYPE_PROPERTIES|ICEAUTHORITY|XMODIFIERS|WINDOWID|SESSION_MANAGER|SWAYSOCK|I3SOCK|LANGUAGE',
    'SSH_AUTH_SOCK|GPG_AGENT_INFO|GNUPGHOME|UBUNTU_MENUPROXY|KDEHOME|OLDPWD|PWD',
    '(WAYLAND|DBUS|AT_SPI|DESKTOP|HYPRLAND|WLR|GNOME|KDE|IBUS|DCONF|PULSE|PIPEWIRE|XCURSOR|XKB_DEFAULT|LC)_.*',
    'XDG_(?!DATA_DIRS$).*',
    // An app may itself be a run of hands, and has no business with the inspector's address.
    'HANDS_(DEBUG.*|PAUSE_AT|UI_COVERAGE|REPLAY_.*)',
    // These put what an app keeps in the home folder somewhere else.
    'HISTFILE|ZDOTDIR|GIT_CONFIG_GLOBAL|PASSWORD_STORE_DIR|GIMP[23]_DIRECTORY|INKSCAPE_PROFILE_DIR',
  ].join('|')})$`,
);

const SESSION_VARIABLES = { LANG: 'C.UTF-8', XDG_SESSION_TYPE: 'wayland', XWAYLAND_NO_GLAMOR: '1' };

export const WAYLAND_DISPLAY = 'wayland-0';

/** What lies where in a seat's folder. */
export class SeatPaths {
  constructor(readonly root: string) {}

  get home(): string {
    return join(this.root, 'home');
  }

  get temporary(): string {
    return join(this.root, 'tmp');
  }

  get runtime(): string {
    return join(this.root, 'run');
  }

  get portals(): string {
    return join(this.root, 'portals');
  }

  get fontConfig(): string {
    return join(this.root, 'fonts.conf');
  }

  /** For the files of the services that the option `services` names. */
  get services(): string {
    return join(this.root, 'services');
  }

  socket(name: 'seat' | 'bus' | 'a11y-bus' | 'system-bus'): string {
    return join(this.runtime, name);
  }
}

/** The seat's settings files only stand behind the user's own, which are never written to. */
function realHomeVariables(paths: SeatPaths): NodeJS.ProcessEnv {
  const own = Object.entries(process.env).filter(([name]) => /^XDG_(CONFIG|DATA|CACHE|STATE)_HOME$/.test(name));
  return {
    ...Object.fromEntries(own),
    HOME: homedir(),
    XDG_CONFIG_DIRS: `${join(paths.home, '.config')}:${process.env.XDG_CONFIG_DIRS ?? '/etc/xdg'}`,
  };
}

function merge(parts: (NodeJS.ProcessEnv | undefined)[]): NodeJS.ProcessEnv {
  return Object.fromEntries(parts.flatMap((part) => Object.entries(part ?? {})));
}

export function definedVariables(env: NodeJS.ProcessEnv): Record<string, string> {
  return Object.fromEntries(Object.entries(env).filter((entry): entry is [string, string] => entry[1] !== undefined));
}

export function dataHome(env: NodeJS.ProcessEnv): string {
  return env.XDG_DATA_HOME || join(env.HOME ?? homedir(), '.local/share');
}

/** Where a program with that environment looks for data, in order, by the XDG Base Directory Specification. */
export function dataFolders(env: NodeJS.ProcessEnv): string[] {
  return [dataHome(env), ...(env.XDG_DATA_DIRS || '/usr/local/share:/usr/share').split(':')];
}

/** For an app that is to use XWayland although it could do without. */
export function x11Variables(toolkits: readonly ToolkitSetup[]): NodeJS.ProcessEnv {
  return {
    WAYLAND_DISPLAY: undefined,
    XDG_SESSION_TYPE: 'x11',
    ...merge(toolkits.map(({ environment }) => environment?.x11)),
  };
}

/** AT_SPI_BUS_ADDRESS is left unset: with it, Qt 6.4 exposes no tree on Wayland. */
export function seatEnvironment(
  paths: SeatPaths,
  toolkits: readonly ToolkitSetup[],
  settings: Partial<SeatSettings> = {},
): NodeJS.ProcessEnv {
  const { timezoneId, useRealHome, portals } = settings;
  const folders = { home: useRealHome ? homedir() : paths.home, temporary: paths.temporary };
  const isWithheld = (name: string): boolean =>
    DESKTOP_VARIABLES.test(name) || toolkits.some(({ environment }) => environment?.withheld?.test(name));
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !isWithheld(name))),
    ...SESSION_VARIABLES,
    ...merge(toolkits.map(({ environment }) => environment?.variables?.(settings, folders))),
    HOME: paths.home,
    TMPDIR: paths.temporary,
    XDG_RUNTIME_DIR: paths.runtime,
    WAYLAND_DISPLAY,
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${paths.socket('bus')}`,
    // Without the option systemBus nothing listens there, so that no app reaches the machine's own.
    DBUS_SYSTEM_BUS_ADDRESS: `unix:path=${paths.socket('system-bus')}`,
    ...(portals && portalVariables(paths.portals)),
    ...(timezoneId && { TZ: timezoneId }),
    ...(useRealHome ? realHomeVariables(paths) : { FONTCONFIG_FILE: paths.fontConfig }),
  };
}
