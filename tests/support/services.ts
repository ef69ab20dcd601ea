// The apps that use the desktop's services, which have the same menus in each toolkit.
import { fileURLToPath } from 'node:url';

/** `toolkit` is `gtk3`, `gtk4`, `qt5`, `qt6` or `rogue`. */
export function launchClient(desktop, toolkit, { args = [], ...options } = {}) {
  const [module, version] = toolkit.split(/(?=\d)/);
  return desktop.launch('/usr/bin/python3', {
    args: ['-B', '-m', `services.${module}`, version ?? '', ...args],
    cwd: fileURLToPath(new URL('../apps', import.meta.url)),
    ...options,
  });
}
