// What makes apps use the seat's portal, which outside a sandbox they mostly would not.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const SCHEMES = ['http', 'https', 'mailto', 'ftp', 'file', 'help'];

/** Qt and Chromium run xdg-open, and GLib the default app for the scheme. */
const OPENER = `#!/bin/sh
exec dbus-send --session --print-reply=literal --dest=org.freedesktop.portal.Desktop /org/freedesktop/portal/desktop \\
  hands.Opener.Open "string:$1" "string:$PWD" >/dev/null
`;

export function writePortalFiles(folder: string): void {
  const types = SCHEMES.map((scheme) => `x-scheme-handler/${scheme}`);
  for (const name of ['bin', 'applications']) mkdirSync(join(folder, name), { recursive: true });
  writeFileSync(join(folder, 'bin/xdg-open'), OPENER, { mode: 0o755 });
  writeFileSync(
    join(folder, 'applications/hands-opener.desktop'),
    `[Desktop Entry]\nType=Application\nName=hands\nNoDisplay=true\nExec=${folder}/bin/xdg-open %u\nMimeType=${types.join(';')}\n`,
  );
  writeFileSync(
    join(folder, 'applications/mimeapps.list'),
    `[Default Applications]\n${types.map((type) => `${type}=hands-opener.desktop\n`).join('')}`,
  );
}

export function portalVariables(folder: string): NodeJS.ProcessEnv {
  return {
    PATH: `${folder}/bin:${process.env.PATH}`,
    XDG_DATA_DIRS: `${folder}:${process.env.XDG_DATA_DIRS || '/usr/local/share:/usr/share'}`,
  };
}
