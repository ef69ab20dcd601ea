// A toy toolkit. `view()` describes the windows anew after each event, and that description is also the host's tree.
import { serveHost } from 'hands/host';
import { contains, isField, layOut, paint } from './layout.js';
import { openDisplay } from './surface.js';

const SCROLL_STEP = 30;

const flatten = (widgets) => widgets.flatMap((widget) => [widget, ...flatten(widget.children ?? [])]);
const takesFocus = (widget) => widget.enabled !== false && (widget.onClick || isField(widget));

/** From the window down to the topmost widget at a point. */
function pathTo(widget, x, y) {
  const child = widget.children?.findLast(({ bounds }) => contains(bounds, x, y));
  return [widget, ...(child ? pathTo(child, x, y) : [])];
}

/** With `--headless` it opens no window. Resolves to a function that shows the view anew. */
export async function run({ name, view, commands = {}, keybindings = [], onEscape = () => {} }) {
  const headless = process.argv.includes('--headless');
  const [surfaces, scrolled] = [new Map(), new Map()];
  let [windows, focusId] = [[], undefined];
  const find = (id) => flatten(windows).find((widget) => widget.id === id);
  const idOf = (surface) => [...surfaces].find(([, each]) => each === surface)[0];
  const reachable = (window) => flatten([flatten([window]).findLast(({ role }) => role === 'dialog') ?? window]);

  function refresh() {
    windows = view();
    for (const widget of flatten(windows)) widget.focused = widget.id === focusId;
    if (headless) return;
    for (const [id, surface] of surfaces) if (!find(id) && surfaces.delete(id)) surface.close();
    for (const window of windows) {
      const { w, h } = layOut(window, 0, 0, scrolled);
      if (!surfaces.has(window.id)) surfaces.set(window.id, openSurface(w, h));
      paint(surfaces.get(window.id), window);
      surfaces.get(window.id).present(window.name);
    }
  }

  const refreshing =
    (handler) =>
    (...args) => {
      const result = handler(...args);
      refresh();
      return result;
    };

  function click(widget) {
    if (!takesFocus(widget)) return;
    focusId = widget.id;
    widget.onClick?.();
  }

  function press(widget, key) {
    if (key === 'Enter' || (key === ' ' && widget.onClick)) (widget.onClick ?? widget.onEnter)?.();
    else if (key === 'Backspace') widget.onInput?.([...widget.value].slice(0, -1).join(''));
    else if ([...key].length === 1) widget.onInput?.(widget.value + key);
  }

  const clickAt = refreshing((x, y, window) => {
    const widget = pathTo(find(window), x, y).at(-1);
    if (reachable(find(window)).includes(widget)) click(widget);
  });

  const pressIn = refreshing((key, window) => {
    const stops = reachable(find(window)).filter(takesFocus);
    const index = stops.findIndex(({ focused }) => focused);
    keybindings.find(({ chord }) => chord === key)?.run();
    if (key === 'Escape') onEscape();
    else if (key === 'Tab') focusId = stops[(index + 1) % stops.length]?.id;
    else if (index >= 0) press(stops[index], key);
  });

  const wheel = refreshing((surface, x, y, notches) => {
    const { id, overflow } = pathTo(find(idOf(surface)), x, y).findLast(({ role }) => role === 'scroll') ?? {};
    if (id) scrolled.set(id, Math.max(0, Math.min(overflow, (scrolled.get(id) ?? 0) + notches * SCROLL_STEP)));
  });

  const openSurface =
    !headless &&
    (await openDisplay({
      click: (surface, x, y) => clickAt(x, y, idOf(surface)),
      key: (surface, key) => pressIn(key, idOf(surface)),
      wheel,
      expose: refresh,
      close: () => process.exit(),
    }));
  refresh();

  await serveHost({
    name,
    headless,
    tree: () => windows,
    click: refreshing((id) => click(find(id))),
    type: refreshing((id, text) => find(id).onInput?.(find(id).value + text)),
    setValue: refreshing((id, value) => find(id).onInput?.(value)),
    key: refreshing((id, key) => press(find(id), key)),
    virtual: { click: clickAt, key: pressIn },
    commands: Object.fromEntries(Object.entries(commands).map(([id, command]) => [id, refreshing(command)])),
    keybindings: keybindings.map((binding) => ({ ...binding, run: refreshing(binding.run) })),
    onShutdown: () => process.exit(),
  });
  return refresh;
}
