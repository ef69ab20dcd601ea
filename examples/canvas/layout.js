// Gives widgets their bounds, and paints them.
const [LETTER, LINE, GAP] = [6, 24, 6];
const [INK, FAINT, PAPER, FACE, ACCENT] = [0x101010, 0x707070, 0xffffff, 0xdcdcdc, 0x1c71d8];

export const isField = ({ role }) => role === 'textbox' || role === 'password';
export const contains = ({ x, y, w, h }, px, py) => px >= x && px < x + w && py >= y && py < y + h;

function captionOf(widget) {
  const { role, name, value, checked, placeholder = '' } = widget;
  if (role === 'password') return '*'.repeat(value.length);
  if (isField(widget)) return value || placeholder;
  return checked === undefined ? (value ?? name) : `[${checked ? 'x' : ' '}] ${name}`;
}

/** Children stand in a column, or with `row` in a row. One with `at` floats over the others. */
export function layOut(widget, x, y, scrolled) {
  const { children, row, height, role } = widget;
  widget.bounds = { x, y, w: isField(widget) ? 160 : (captionOf(widget).length + 2) * LETTER, h: LINE };
  if (!children) return widget.bounds;
  const pad = /window|dialog|menu$/.test(role) ? GAP : 0;
  const offset = scrolled.get(widget.id) ?? 0;
  let [right, bottom] = [x + pad - GAP, y + pad - GAP];
  for (const child of children) {
    const place = row ? [right + GAP, y + pad] : [x + pad, bottom + GAP - offset];
    const box = layOut(child, ...(child.at ?? place), scrolled);
    if (!child.at) [right, bottom] = [Math.max(right, box.x + box.w), Math.max(bottom, box.y + box.h + offset)];
  }
  widget.overflow = Math.max(0, bottom - y - (height ?? Number.POSITIVE_INFINITY));
  widget.bounds = { x, y, w: widget.width ?? Math.max(0, right + pad - x), h: height ?? Math.max(0, bottom + pad - y) };
  return widget.bounds;
}

export function paint(surface, widget, clip = widget.bounds) {
  const { bounds, children, role, focused, enabled, onClick, states } = widget;
  const { x, y, w, h } = bounds;
  const isLit = focused || states?.includes('selected');
  surface.clip(clip);
  if (onClick || isField(widget) || /window|dialog|menu$/.test(role)) {
    surface.fill(bounds, isLit ? ACCENT : FAINT);
    surface.fill({ x: x + 1, y: y + 1, w: w - 2, h: h - 2 }, onClick ? FACE : PAPER);
  }
  const isFaint = enabled === false || (isField(widget) && !widget.value);
  if (!children) surface.write(x + LETTER, y + 16, captionOf(widget), isFaint ? FAINT : INK);
  for (const child of children ?? []) paint(surface, child, role === 'scroll' ? bounds : clip);
}
