import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const TOOLKITS = ['gtk3', 'gtk4', 'qt5', 'qt6'];

export const UNICODE = 'Voilà, Straße; Ελλάδα, Привет, שלום 世界 😀 e\u0301 €<(100%)> "done"';

/** Debian's Python, which has the toolkits' bindings whichever one is first on PATH. */
export function pythonApp(script, ...args) {
  return {
    command: '/usr/bin/python3',
    args: ['-B', fileURLToPath(new URL(`../apps/${script}`, import.meta.url)), ...args],
  };
}

export function launchPython(desktop, script, ...scriptArguments) {
  const { command, args } = pythonApp(script, ...scriptArguments);
  return desktop.launch(command, { args });
}

export function hostApp(path, ...args) {
  const [command, script] = ['examples/canvas/start.py', path].map((each) =>
    fileURLToPath(new URL(`../../${each}`, import.meta.url)),
  );
  return { command, args: [script, ...args], embedded: true };
}

export function fixtureApp(toolkit) {
  if (toolkit === 'embedded') return hostApp('tests/apps/embedded.js');
  return toolkit.startsWith('qt') ? pythonApp('qt.py', toolkit.slice(2)) : pythonApp(`${toolkit}.py`);
}

export function launchFixture(desktop, toolkit = 'gtk3') {
  const { command, ...options } = fixtureApp(toolkit);
  return desktop.launch(command, options);
}

/** The lines that the fixture app itself has logged, which prove an effect without trusting the tree. */
export function loggedEvents(home) {
  return readFileSync(join(home, 'events.log'), { encoding: 'utf8', flag: 'a+' }).split('\n').slice(0, -1);
}

/** A window with the widgets that `code` makes. tests/apps/sketch.py has the names that it can use. */
export function launchSketch(desktop, toolkit, code, options = {}) {
  const { command, args } = pythonApp('sketch.py', toolkit, code);
  // Another Python brings another release of GTK 4, which may have been built for X11 alone.
  const other = toolkit === 'gtk4' && process.env.GTK4_PYTHON;
  return desktop.launch(other || command, { args, ...(other && { x11: true }), ...options });
}
