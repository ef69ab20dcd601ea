// The settings files that apps find in a seat.
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { SeatPaths } from './environment.js';
import type { SeatSettings } from './settings.js';

const KDE_DARK_COLOURS = [
  ...['Window', 'Button', 'View', 'Tooltip'].map(
    (part) =>
      `[Colors:${part}]\nBackgroundNormal=42,46,50\nBackgroundAlternate=49,54,59\nForegroundNormal=252,252,252\n`,
  ),
  '[Colors:Selection]\nBackgroundNormal=61,174,233\nForegroundNormal=252,252,252\n',
  '[General]\nColorScheme=BreezeDark\n',
].join('');

/** A window must repaint only when something has happened: no caret blink and no animation. */
function configFiles(isDark: boolean): Record<string, string> {
  const ifDark = (lines: string): string => (isDark ? lines : '');
  const gtk = `[Settings]\ngtk-cursor-blink=false\ngtk-enable-animations=false\n${ifDark('gtk-application-prefer-dark-theme=true\n')}`;
  return {
    // On Wayland GTK prefers GSettings to settings.ini, where the GNOME schemas are installed.
    'glib-2.0/settings/keyfile': `[org/gnome/desktop/interface]\ncursor-blink=false\nenable-animations=false\n${ifDark("color-scheme='prefer-dark'\n")}`,
    'gtk-3.0/settings.ini': gtk,
    'gtk-4.0/settings.ini': gtk,
    kdeglobals: `[KDE]\nCursorBlinkRate=0\nAnimationDurationFactor=0\n${ifDark(KDE_DARK_COLOURS)}`,
  };
}

export function furnish(paths: SeatPaths, { isDark, homeTemplate }: SeatSettings): void {
  const standardFolders = ['.cache', '.local/share', '.local/state'].map((name) => join(paths.home, name));
  for (const folder of [paths.runtime, paths.temporary, ...standardFolders]) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  }
  // Links are followed, so that no app writes through one into the template.
  if (homeTemplate) cpSync(homeTemplate, paths.home, { recursive: true, dereference: true });
  for (const [name, content] of Object.entries(configFiles(isDark))) {
    const file = join(paths.home, '.config', name);
    // The template's own lines come last, where they win.
    const own = existsSync(file) ? new TextDecoder().decode(readFileSync(file)) : '';
    mkdirSync(dirname(file), { recursive: true });
    rmSync(file, { force: true });
    writeFileSync(file, content + own);
  }
}
