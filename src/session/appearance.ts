// The font and the theme that all apps in a seat are given, whichever way their toolkit reads them.

/** Without these, an app would look different for each font and theme that a machine happens to have. */
export const FONT = 'DejaVu Sans';
export const THEME = 'Adwaita';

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
