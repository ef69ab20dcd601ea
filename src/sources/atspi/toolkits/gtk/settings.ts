import { FONT, THEME } from '../../../../session/appearance.js';
import type { SeatSettings } from '../../../../session/settings.js';
import { fileOfLines } from '../../../../session/toolkit-setup.js';

/** The glow at the end of a view that is scrolled too far fades, also with animations off. */
const NO_OVERSHOOT = 'overshoot { background: none; border: none; box-shadow: none; }\n';

/** GTK 3 and GTK 4 read the same files, each from a folder of its own. */
export function gtkSettingsFiles(folder: string, { colorScheme, globalMenu }: SeatSettings): Record<string, string> {
  return {
    [`${folder}/settings.ini`]: fileOfLines(
      '[Settings]',
      ...['cursor-blink', 'enable-animations', 'overlay-scrolling'].map((name) => `gtk-${name}=false`),
      `gtk-font-name=${FONT} 10`,
      `gtk-theme-name=${THEME}`,
      `gtk-icon-theme-name=${THEME}`,
      // These are for X11. On Wayland the compositor says so.
      ...(globalMenu ? ['gtk-shell-shows-menubar=true', 'gtk-shell-shows-app-menu=true'] : []),
      ...(colorScheme === 'dark' ? ['gtk-application-prefer-dark-theme=true'] : []),
    ),
    [`${folder}/gtk.css`]: NO_OVERSHOOT,
  };
}
