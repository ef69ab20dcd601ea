// The widgets of a fake app. A widget is a plain object that a test may change at any time. It has the facts of a node,
// and may have `onClick(widget)`, `accept(text)` to rewrite what is typed, and `paints`, the text that OCR reads on it.

let lastKey = 0;

/** `facts` may be only a name. */
export function widget(role, facts = {}, ...children) {
  return { role, key: `w${++lastKey}`, ...(typeof facts === 'string' ? { name: facts } : facts), children };
}

export const box = (x, y, width = 100, height = 20) => ({ x, y, width, height });

export const windowOf = (name, ...children) => widget('window', name, ...children);

export const dialog = (name, modal, ...children) => widget('dialog', { name, modal }, ...children);

export const label = (text, facts) => widget('text', { name: text, text, ...facts });

export const button = (name, facts) => widget('button', { name, text: name, focusable: true, ...facts });

export function checkbox(name, facts) {
  const onClick = (self) => Object.assign(self, { checked: self.checked !== true });
  return widget('checkbox', { name, labels: [name], checked: false, focusable: true, onClick, ...facts });
}

export function field(name, value = '', facts = {}) {
  return widget('textbox', { name, labels: name ? [name] : [], value, editable: true, focusable: true, ...facts });
}

/** A list that makes its rows on demand, so that its nodes are not all of it. */
export const virtualList = (...items) =>
  widget('list', { unread: { reason: 'the list has more rows', deferred: 'rows', itemsOnly: true } }, ...items);
