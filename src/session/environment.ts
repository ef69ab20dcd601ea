import { homedir } from 'node:os';
import { join } from 'node:path';
import { portalVariables } from './portals.js';
import type { SeatSettings } from './settings.js';

/** Variables that lead to the user's own desktop, or that make an app look or behave as it does there. */
const DESKTOP_VARIABLES = new RegExp(
  `^(${[
    'DISPLAY|XAUTHORITY|XENVIRONMENT|FREETYPE_PROPERTIES|ICEAUTHORITY|XMODIFIERS|WINDOWID|SESSION_MANAGER|SWAYSOCK|I3SOCK|NO_AT_BRIDGE|LANGUAGE',
    'SSH_AUTH_SOCK|GPG_AGENT_INFO|GNUPGHOME|UBUNTU_MENUPROXY|KDEHOME|OLDPWD|PWD',
    '(WAYLAND|DBUS|AT_SPI|DESKTOP|HYPRLAND|WLR|GNOME|KDE|IBUS|DCONF|PULSE|PIPEWIRE|XCURSOR|XKB_DEFAULT|LC|ADW)_.*',
    'XDG_(?!DATA_DIRS$).*',
    // These put what an app keeps in the home folder somewhere else.
    'CHROME_(CONFIG_HOME|USER_DATA_DIR)|HISTFILE|ZDOTDIR|GIT_CONFIG_GLOBAL|PASSWORD_STORE_DIR|GIMP[23]_DIRECTORY|INKSCAPE_PROFILE_DIR',
    'GTK[23]?_(A11Y|CSD|IM_MODULE|MODULES|THEME|RC_FILES)|GDK_(DPI_)?SCALE',
    'QT_(IM_MODULES?|QPA_PLATFORMTHEME|STYLE_OVERRIDE|FONT_DPI|.*ACCESSIBILITY.*|WAYLAND_.*|.*SCAL.*)',
  ].join('|')})$`,
);

/** They make toolkits accessible, and keep them off the GPU and away from services that the seat lacks. */
const TOOLKIT_VARIABLES = {
  LANG: 'C.UTF-8',
  XDG_SESSION_TYPE: 'wayland',
  ACCESSIBILITY_ENABLED: '1',
  GDK_BACKEND: 'wayland',
  GSK_RENDERER: 'cairo',
  GSETTINGS_BACKEND: 'keyfile',
  GIO_USE_VFS: 'local',
  GTK_USE_PORTAL: '0',
  GTK_OVERLAY_SCROLLING: '0',
  // An app that brings its own Qt may have only the second.
  QT_QPA_PLATFORM: 'wayland;xcb',
  QT_QUICK_BACKEND: 'software',
  ADW_DISABLE_PORTAL: '1',
  MOZ_ENABLE_WAYLAND: '1',
  GNOME_ACCESSIBILITY: '1',
  SAL_USE_VCLPLUGIN: 'gtk3',
  // Told that it is on KDE, LibreOffice picks white icons unless Breeze is installed.
  OOO_FORCE_DESKTOP: 'none',
  XWAYLAND_NO_GLAMOR: '1',
  // Qt reads its caret and animation settings from kdeglobals, and only on KDE.
  XDG_CURRENT_DESKTOP: 'KDE',
  KDE_SESSION_VERSION: '5',
};

/** For an app that is to use XWayland although it could do without. */
export const X11_VARIABLES: NodeJS.ProcessEnv = {
  WAYLAND_DISPLAY: undefined,
  XDG_SESSION_TYPE: 'x11',
  GDK_BACKEND: 'x11',
  QT_QPA_PLATFORM: 'xcb',
  MOZ_ENABLE_WAYLAND: '0',
};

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

  socket(name: 'seat' | 'bus' | 'a11y-bus' | 'no-system-bus'): string {
    return join(this.runtime, name);
  }
}

/** The seat's settings files only stand behind the user's own, which are never written to. */
function realHomeVariables(paths: SeatPaths): NodeJS.ProcessEnv {
  const own = Object.entries(process.env).filter(([name]) => /^XDG_(CONFIG|DATA|CACHE|STATE)_HOME$/.test(name));
  return {
    ...Object.fromEntries(own),
    HOME: homedir(),
    GSETTINGS_BACKEND: process.env.GSETTINGS_BACKEND,
    XDG_CONFIG_DIRS: `${join(paths.home, '.config')}:${process.env.XDG_CONFIG_DIRS ?? '/etc/xdg'}`,
  };
}

/** AT_SPI_BUS_ADDRESS is left unset: with it, Qt 6.4 exposes no tree on Wayland. */
export function seatEnvironment(
  paths: SeatPaths,
  { timezoneId, useRealHome, portals }: Partial<SeatSettings> = {},
): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !DESKTOP_VARIABLES.test(name))),
    ...TOOLKIT_VARIABLES,
    HOME: paths.home,
    TMPDIR: paths.temporary,
    XDG_RUNTIME_DIR: paths.runtime,
    WAYLAND_DISPLAY,
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${paths.socket('bus')}`,
    DBUS_SYSTEM_BUS_ADDRESS: `unix:path=${paths.socket('no-system-bus')}`,
    ...(portals && portalVariables(paths.portals)),
    ...(timezoneId && { TZ: timezoneId }),
    ...(useRealHome ? realHomeVariables(paths) : { FONTCONFIG_FILE: paths.fontConfig }),
  };
}
