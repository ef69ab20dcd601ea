// Bare X11 windows: rectangles and text out, clicks and keys in. Nothing here is accessible.
import { Socket } from 'node:net';
import { promisify } from 'node:util';
import x11 from 'x11';

/** start.py has opened it. */
const DISPLAY_DESCRIPTOR = 3;

const NAMED_KEYS = { 32: ' ', 65288: 'Backspace', 65289: 'Tab', 65293: 'Enter', 65307: 'Escape' };
const [SHIFT, CONTROL] = [1, 4];
const UNICODE_KEYSYMS = 0x1000000;
const WHEEL = { 4: -1, 5: 1 };

function keyOf(keysym) {
  if (keysym > UNICODE_KEYSYMS) return String.fromCodePoint(keysym - UNICODE_KEYSYMS);
  return NAMED_KEYS[keysym] ?? (keysym < 256 ? String.fromCodePoint(keysym) : undefined);
}

/** `on` has `click`, `wheel`, `key`, `expose` and `close`, which get the surface first. */
export async function openDisplay(on) {
  const { client: X, screen } = await promisify(x11.createClient)({ stream: new Socket({ fd: DISPLAY_DESCRIPTOR }) });
  const [{ root, root_depth: depth }] = screen;
  const [PROTOCOLS, PING, DELETE] = await Promise.all(
    ['WM_PROTOCOLS', '_NET_WM_PING', 'WM_DELETE_WINDOW'].map((name) => promisify(X.InternAtom.bind(X))(false, name)),
  );
  const pen = X.AllocID();
  X.CreateGC(pen, root, { graphicsExposures: 0 });
  const surfaces = new Map();

  async function handle({ name, wid, x, y, keycode, buttons, data }) {
    const surface = surfaces.get(wid);
    if (name === 'ClientMessage' && data[0] === PING) X.SendClientMessage(root, root, PROTOCOLS, 32, data);
    if (!surface) return;
    if (name === 'ClientMessage' && data[0] === DELETE) on.close(surface);
    if (name === 'Expose') on.expose(surface);
    if (name === 'ButtonPress' && keycode === 1) on.click(surface, x, y);
    if (name === 'ButtonPress' && keycode in WHEEL) on.wheel(surface, x, y, WHEEL[keycode]);
    if (name !== 'KeyPress') return;
    const [[plain, shifted]] = await promisify(X.GetKeyboardMapping.bind(X))(keycode, 1);
    const key = keyOf((buttons & SHIFT && shifted) || plain);
    if (key) on.key(surface, buttons & CONTROL ? `ctrl-${key}` : key);
  }

  // In order, so that a ping is answered only after the input before it.
  let handled = Promise.resolve();
  X.on('event', (event) => {
    handled = handled.then(() => handle(event));
  });

  return function openSurface(width, height) {
    const [window, buffer] = [X.AllocID(), X.AllocID()];
    const { Exposure, ButtonPress, KeyPress } = x11.eventMask;
    X.CreateWindow(window, root, 0, 0, width, height, 0, 0, 0, 0, { eventMask: Exposure | ButtonPress | KeyPress });
    X.CreatePixmap(buffer, window, depth, width, height);
    X.ChangeProperty(0, window, PROTOCOLS, X.atoms.ATOM, 32, Buffer.from(new Uint32Array([PING, DELETE]).buffer));
    const surface = {
      clip: ({ x, y, w, h }) => X.SetClipRectangles(pen, 0, 0, 0, [x, y, w, h]),
      fill({ x, y, w, h }, foreground) {
        X.ChangeGC(pen, { foreground });
        X.PolyFillRectangle(buffer, pen, [x, y, w, h]);
      },
      write(x, y, text, foreground) {
        X.ChangeGC(pen, { foreground });
        X.PolyText8(buffer, pen, x, y, [text.replace(/[^ -ÿ]/gu, '?').slice(0, 200)]);
      },
      present(title) {
        surface.clip({ x: 0, y: 0, w: width, h: height });
        X.ChangeProperty(0, window, X.atoms.WM_NAME, X.atoms.STRING, 8, title);
        X.MapWindow(window);
        X.CopyArea(buffer, window, pen, 0, 0, 0, 0, width, height);
      },
      close() {
        surfaces.delete(window);
        X.DestroyWindow(window);
        X.FreePixmap(buffer);
      },
    };
    surfaces.set(window, surface);
    return surface;
  };
}
