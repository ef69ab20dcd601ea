// The settings files that apps find in a seat.

import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { SeatPaths } from './environment.js';
import { copyTemplate } from './home-template.js';
import { furnishForPortals } from './portals.js';
import type { SeatSettings } from './settings.js';

const KDE_DARK_COLOURS = [
  ...['Window', 'Button', 'View', 'Tooltip'].map(
    (part) =>
      `[Colors:${part}]\nBackgroundNormal=42,46,50\nBackgroundAlternate=49,54,59\nForegroundNormal=252,252,252\n`,
  ),
  '[Colors:Selection]\nBackgroundNormal=61,174,233\nForegroundNormal=252,252,252\n',
  '[General]\nColorScheme=BreezeDark\n',
].join('');

/** Without these, an app would look different for each font and theme that a machine happens to have. */
const FONT = 'DejaVu Sans';
const THEME = 'Adwaita';

/** The glow at the end of a view that is scrolled too far fades, also with animations off. */
const NO_OVERSHOOT = 'overshoot { background: none; border: none; box-shadow: none; }\n';

/** Those of org.gnome.desktop.interface. On Wayland GTK prefers them to settings.ini. */
export function gnomeSettings(isDark: boolean): Record<string, string | boolean> {
  return {
    'cursor-blink': false,
    'enable-animations': false,
    'overlay-scrolling': false,
    'font-name': `${FONT} 11`,
    'document-font-name': `${FONT} 11`,
    'monospace-font-name': `${FONT} Mono 11`,
    'font-antialiasing': 'grayscale',
    'font-hinting': 'slight',
    'gtk-theme': THEME,
    'icon-theme': THEME,
    'color-scheme': isDark ? 'prefer-dark' : 'default',
  };
}

/** A window must repaint only when something has happened: no caret blink, no animation, no fading scroll bar. */
function configFiles({ colorScheme, globalMenu }: SeatSettings): Record<string, string> {
  const isDark = colorScheme === 'dark';
  const ifDark = (lines: string): string => (isDark ? lines : '');
  const lines = (...all: string[]): string => `${all.join('\n')}\n`;
  const gtk = lines(
    '[Settings]',
    ...['cursor-blink', 'enable-animations', 'overlay-scrolling'].map((name) => `gtk-${name}=false`),
    `gtk-font-name=${FONT} 10`,
    `gtk-theme-name=${THEME}`,
    `gtk-icon-theme-name=${THEME}`,
    // For X11. On Wayland the compositor says so.
    ...(globalMenu ? ['gtk-shell-shows-menubar=true', 'gtk-shell-shows-app-menu=true'] : []),
  );
  const gnome = lines(
    '[org/gnome/desktop/interface]',
    ...Object.entries(gnomeSettings(isDark)).map(([name, value]) => `${name}=${JSON.stringify(value)}`),
  );
  const kde = lines(
    ...['[General]', `font=${FONT},9`, `fixed=${FONT} Mono,9`, '[Icons]', `Theme=${THEME}`],
    ...['[KDE]', 'CursorBlinkRate=0', 'AnimationDurationFactor=0', 'widgetStyle=Fusion'],
    // Only on KDE does Qt otherwise open an item at the click that selects it.
    'SingleClick=false',
  );
  const gtkSettings = gtk + ifDark('gtk-application-prefer-dark-theme=true\n');
  return {
    '.config/glib-2.0/settings/keyfile': gnome,
    '.config/gtk-3.0/settings.ini': gtkSettings,
    '.config/gtk-4.0/settings.ini': gtkSettings,
    '.config/gtk-3.0/gtk.css': NO_OVERSHOOT,
    '.config/gtk-4.0/gtk.css': NO_OVERSHOOT,
    '.config/kdeglobals': kde + ifDark(KDE_DARK_COLOURS),
    // For the caret of Tk.
    '.Xdefaults': lines('*insertOffTime: 0'),
  };
}

/** The families come before the machine's own rules, and the rendering after them: that is where each wins. */
function fontConfig(): string {
  const families = { 'sans-serif': FONT, 'system-ui': FONT, serif: 'DejaVu Serif', monospace: `${FONT} Mono` };
  const synonyms = { sans: FONT, 'sans serif': FONT, mono: `${FONT} Mono` };
  const aliases = Object.entries({ ...families, ...synonyms }).map(
    ([name, family]) =>
      `<alias binding="same"><family>${name}</family><prefer><family>${family}</family></prefer></alias>`,
  );
  const rendering = `<edit name="antialias"><bool>true</bool></edit><edit name="rgba"><const>none</const></edit>
    <edit name="hinting"><bool>true</bool></edit><edit name="hintstyle"><const>hintslight</const></edit>
    <edit name="autohint"><bool>false</bool></edit>`;
  return `<fontconfig>${aliases.join('')}<include ignore_missing="yes">/etc/fonts/fonts.conf</include>
    <match target="pattern">${rendering}</match><match target="font">${rendering}</match></fontconfig>`;
}

export function populateHome(paths: SeatPaths, settings: SeatSettings): void {
  const { homeTemplate, portals } = settings;
  const standardFolders = ['.cache', '.local/share', '.local/state'].map((name) => join(paths.home, name));
  for (const folder of [paths.runtime, paths.temporary, ...standardFolders]) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  }
  writeFileSync(paths.fontConfig, fontConfig());
  if (portals) furnishForPortals(paths.portals);
  if (homeTemplate) copyTemplate(homeTemplate, paths.home);
  for (const [name, content] of Object.entries(configFiles(settings))) {
    const file = join(paths.home, name);
    // The template's own lines come last, where they win.
    const own = existsSync(file) ? new TextDecoder().decode(readFileSync(file)) : '';
    mkdirSync(dirname(file), { recursive: true });
    rmSync(file, { force: true });
    writeFileSync(file, content + own);
  }
}
