// Installs galculator as a Flatpak, on a runtime that is made of this machine's own files.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const FLATPAK_ID = 'org.example.Galculator';

const PROGRAMS = ['/usr/bin/galculator', '/sbin/ldconfig'];

const DATA = [
  'galculator',
  'X11/xkb',
  'fonts/truetype/dejavu',
  'glib-2.0/schemas/gschemas.compiled',
  'mime/mime.cache',
];

const METADATA = {
  runtime: '[Runtime]\nname=org.example.Host\n',
  app: `[Application]
name=${FLATPAK_ID}
runtime=org.example.Host/x86_64/master
command=galculator
[Context]
sockets=wayland;fallback-x11;
`,
};

/** As `flatpak install --user` does for a user with that XDG_DATA_HOME. */
export function installFlatpak(dataHome) {
  const at = (...names) => join(dataHome, ...names);
  const copy = (from, to) => {
    mkdirSync(dirname(at('runtime/usr', to)), { recursive: true });
    execFileSync('cp', ['-rL', from, at('runtime/usr', to)]);
  };
  for (const library of `${execFileSync('ldd', [PROGRAMS[0]])}`.match(/\/\S+/g))
    copy(library, library.replace(/^\/usr/, ''));
  for (const program of PROGRAMS) copy(program, program.replace(/.*\//, 'bin/'));
  for (const name of DATA) copy(`/usr/share/${name}`, `share/${name}`);
  copy('/etc/fonts/fonts.conf', 'etc/fonts/fonts.conf');
  cpSync(PROGRAMS[0], at('app/files/bin/galculator'));

  const env = { PATH: process.env.PATH, HOME: dataHome, XDG_DATA_HOME: dataHome };
  const flatpak = (...args) => execFileSync('flatpak', args, { env, stdio: 'pipe' });
  for (const [kind, metadata] of Object.entries(METADATA)) {
    for (const folder of ['files', 'export']) mkdirSync(at(kind, folder), { recursive: true });
    writeFileSync(at(kind, 'metadata'), metadata);
    flatpak('build-export', ...(kind === 'runtime' ? ['--runtime'] : []), at('repo'), at(kind));
  }
  flatpak('remote-add', '--user', '--no-gpg-verify', 'here', at('repo'));
  flatpak('install', '--user', '--noninteractive', 'here', FLATPAK_ID);
}
