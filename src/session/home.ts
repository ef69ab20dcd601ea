// The settings files that apps find in a seat.

import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { FONT } from './appearance.js';
import type { SeatPaths } from './environment.js';
import { copyTemplate } from './home-template.js';
import { writePortalFiles } from './portals.js';
import { GSETTINGS_FILE, readDconf } from './services/gsettings.js';
import type { SeatSettings } from './settings.js';
import type { ToolkitSetup } from './toolkit-setup.js';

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

export function populateHome(paths: SeatPaths, settings: SeatSettings, toolkits: readonly ToolkitSetup[]): void {
  const { homeTemplate, portals } = settings;
  const standardFolders = ['.cache', '.local/share', '.local/state'].map((name) => join(paths.home, name));
  for (const folder of [paths.runtime, paths.temporary, ...standardFolders]) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  }
  writeFileSync(paths.fontConfig, fontConfig());
  if (portals) writePortalFiles(paths.portals);
  if (homeTemplate) copyTemplate(homeTemplate, paths.home);
  const dconf = homeTemplate && readDconf(paths.home, paths.runtime);
  const files = toolkits.flatMap((toolkit) => Object.entries(toolkit.homeFiles?.(settings) ?? {}));
  // Each goes in front of what its file has.
  for (const [name, content] of dconf ? [[GSETTINGS_FILE, dconf] as const, ...files] : files) {
    const file = join(paths.home, name);
    // The template's own lines come last, where they win.
    const own = existsSync(file) ? new TextDecoder().decode(readFileSync(file)) : '';
    mkdirSync(dirname(file), { recursive: true });
    rmSync(file, { force: true });
    writeFileSync(file, content + own);
  }
}
