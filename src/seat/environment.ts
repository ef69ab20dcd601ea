import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Variables that lead to the user's own desktop, or that make an app look or behave as it does there. */
const DESKTOP_VARIABLES = new RegExp(
  `^(${[
    'DISPLAY|XAUTHORITY|ICEAUTHORITY|XMODIFIERS|WINDOWID|SESSION_MANAGER|SWAYSOCK|I3SOCK|NO_AT_BRIDGE|LANGUAGE',
    'SSH_AUTH_SOCK|GPG_AGENT_INFO|GNUPGHOME|UBUNTU_MENUPROXY|KDEHOME|OLDPWD|PWD',
    '(WAYLAND|DBUS|AT_SPI|DESKTOP|HYPRLAND|WLR|GNOME|KDE|IBUS|DCONF|PULSE|PIPEWIRE|XCURSOR|XKB_DEFAULT|LC)_.*',
    'XDG_(?!DATA_DIRS$).*',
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
  QT_QPA_PLATFORM: 'wayland',
  // Qt reads its caret and animation settings from kdeglobals, and only on KDE.
  XDG_CURRENT_DESKTOP: 'KDE',
  KDE_SESSION_VERSION: '5',
};

const GTK_SETTINGS = '[Settings]\ngtk-cursor-blink=false\ngtk-enable-animations=false\n';

/** A window must repaint only when something has happened: no caret blink and no animation. */
const HOME_FILES = {
  // On Wayland GTK prefers GSettings to settings.ini, where the GNOME schemas are installed.
  '.config/glib-2.0/settings/keyfile': '[org/gnome/desktop/interface]\ncursor-blink=false\nenable-animations=false\n',
  '.config/gtk-3.0/settings.ini': GTK_SETTINGS,
  '.config/gtk-4.0/settings.ini': GTK_SETTINGS,
  '.config/kdeglobals': '[KDE]\nCursorBlinkRate=0\nAnimationDurationFactor=0\n',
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

  socket(name: 'seat' | 'bus' | 'a11y-bus' | 'no-system-bus'): string {
    return join(this.runtime, name);
  }
}

export function furnish(paths: SeatPaths): void {
  const standardFolders = ['.cache', '.local/share', '.local/state'].map((name) => join(paths.home, name));
  for (const folder of [paths.runtime, paths.temporary, ...standardFolders]) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  }
  for (const [name, content] of Object.entries(HOME_FILES)) {
    const file = join(paths.home, name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
  }
}

/** AT_SPI_BUS_ADDRESS is left unset: with it, Qt 6.4 exposes no tree on Wayland. */
export function seatEnvironment(paths: SeatPaths): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !DESKTOP_VARIABLES.test(name))),
    ...TOOLKIT_VARIABLES,
    HOME: paths.home,
    TMPDIR: paths.temporary,
    XDG_RUNTIME_DIR: paths.runtime,
    WAYLAND_DISPLAY,
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${paths.socket('bus')}`,
    DBUS_SYSTEM_BUS_ADDRESS: `unix:path=${paths.socket('no-system-bus')}`,
  };
}
