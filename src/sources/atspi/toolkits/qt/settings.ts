import { FONT, THEME } from '../../../../session/appearance.js';
import type { SeatSettings } from '../../../../session/settings.js';
import { fileOfLines } from '../../../../session/toolkit-setup.js';

const KDE_DARK_COLOURS = [
  ...['Window', 'Button', 'View', 'Tooltip'].map(
    (part) =>
      `[Colors:${part}]\nBackgroundNormal=42,46,50\nBackgroundAlternate=49,54,59\nForegroundNormal=252,252,252\n`,
  ),
  '[Colors:Selection]\nBackgroundNormal=61,174,233\nForegroundNormal=252,252,252\n',
  '[General]\nColorScheme=BreezeDark\n',
].join('');

export function kdeGlobals({ colorScheme }: SeatSettings): string {
  const settings = fileOfLines(
    ...['[General]', `font=${FONT},9`, `fixed=${FONT} Mono,9`, '[Icons]', `Theme=${THEME}`],
    ...['[KDE]', 'CursorBlinkRate=0', 'AnimationDurationFactor=0', 'widgetStyle=Fusion'],
    // Only on KDE does Qt otherwise open an item at the click that selects it.
    'SingleClick=false',
  );
  return colorScheme === 'dark' ? settings + KDE_DARK_COLOURS : settings;
}
