// The widget fixture as a web page. The address's fragment names the page.
let logging = Promise.resolve();

function log(...words) {
  logging = logging.then(() => fetch('/log', { method: 'POST', body: words.join(' ') }));
}

function h(tag, properties, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith('on')) element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const row = (...children) => h('div', { style: 'margin: 6px' }, ...children);
const labelled = (text, field) => row(h('label', {}, `${text} `, field));
const button = (label, properties, ...words) =>
  h('button', { onclick: () => log('click', label, ...words), ...properties }, label);
const field = (name, properties, tag = 'input') =>
  h(tag, { oninput: ({ target }) => log(name, target.value), ...properties });
const scrolled = (height, ...children) => h('div', { style: `height: ${height}px; overflow: auto` }, ...children);
const chosen = (tag, text, properties) => h(tag, { onclick: () => log('chose', text), ...properties }, text);
const tick = (name, properties) =>
  h('input', {
    type: 'checkbox',
    onchange: ({ target }) => log(name, target.checked ? 'True' : 'False'),
    ...properties,
  });

function select(name, items, properties) {
  const onchange = ({ target }) =>
    log(
      name,
      [...target.selectedOptions].map((option) => option.text),
    );
  return h('select', { onchange, ...properties }, ...items.map((item) => h('option', {}, item)));
}

function menu(...items) {
  const style = 'position: absolute; background: white; border: 1px solid; min-width: 80px';
  return h('div', { role: 'menu', hidden: '', style }, ...items);
}

function command(label) {
  const onclick = () => {
    for (const each of document.querySelectorAll('[role=menu]')) each.hidden = true;
    log('menu', label);
  };
  return h('div', { role: 'menuitem', onclick }, label);
}

function submenu(label, ...items) {
  const list = menu(...items);
  const onclick = () => list.toggleAttribute('hidden');
  return h('div', { role: 'none' }, h('div', { role: 'menuitem', 'aria-haspopup': 'menu', onclick }, label), list);
}

function branch([name, ...rest]) {
  const item = h('li', { role: 'treeitem', tabindex: -1, 'aria-label': name }, chosen('span', name));
  if (rest.length === 0) return item;
  const group = h('ul', { role: 'group', hidden: '' }, branch(rest));
  item.ariaExpanded = false;
  item.onkeydown = ({ key, target }) => {
    if (target !== item || key !== (group.hidden ? 'ArrowRight' : 'ArrowLeft')) return;
    item.ariaExpanded = !group.toggleAttribute('hidden');
    log(group.hidden ? 'collapsed' : 'expanded', name);
  };
  item.append(group);
  return item;
}

const pages = {
  form() {
    const dialog = h('dialog', { 'aria-label': 'Question', onclick: () => dialog.close() }, button('OK'));
    return [
      row(
        button('Press me', { title: 'A hint' }),
        h('label', {}, tick('Subscribe', { onmouseenter: () => log('enter', 'Subscribe') }), 'Subscribe'),
        h('button', { onclick: () => dialog.showModal() }, 'Open dialog'),
      ),
      labelled('Name', field('Name', { id: 'name' })),
      labelled('Notes', field('Notes', {}, 'textarea')),
      row('Street: ', field('Street')),
      row('City'),
      row(field('City')),
      ...['Ann', 'Bob'].map((name) => row(h('span', {}, `${name} `), button('Edit', {}, name))),
      dialog,
    ];
  },
  choices: () => [
    labelled('Colour', select('Colour', ['Red', 'Green', 'Blue'])),
    labelled(
      'Number',
      select(
        'Number',
        times(100, (number) => `No. ${number}`),
      ),
    ),
    labelled('Font', field('Font', { list: 'fonts' })),
    h('datalist', { id: 'fonts' }, ...['Sans', 'Serif', 'Mono'].map((name) => h('option', {}, name))),
    labelled('Fruit', select('Fruit', ['Apple', 'Pear', 'Plum'], { multiple: '' })),
  ],
  ranges() {
    const panel = h('div', { role: 'tabpanel' }, button('On One'));
    const tabs = ['One', 'Two'].map((name) => {
      const onclick = ({ target }) => {
        for (const tab of tabs) tab.ariaSelected = tab === target;
        panel.replaceChildren(button(`On ${name}`));
      };
      return h('button', { role: 'tab', 'aria-selected': name === 'One', onclick }, name);
    });
    return [
      labelled('Volume', field('Volume', { type: 'range', value: 10 })),
      labelled('Amount', field('Amount', { type: 'number', value: 10, min: 0, max: 99 })),
      h('div', { role: 'tablist' }, ...tabs),
      panel,
    ];
  },
  tree: () => [h('ul', { role: 'tree' }, branch(['Animals', 'Cats', 'Lion']))],
  long() {
    const [count, height] = [1000, 20];
    const rows = h('div', { role: 'none', style: `height: ${count * height}px; position: relative` });
    const list = Object.assign(scrolled(300, rows), { role: 'list' });
    list.onscroll = () => {
      const first = Math.min(Math.floor(list.scrollTop / height), count - 16);
      const make = (number) =>
        chosen('div', `Item ${number}`, {
          role: 'listitem',
          'aria-posinset': number + 1,
          'aria-setsize': count,
          style: `position: absolute; top: ${number * height}px; height: ${height}px`,
        });
      rows.replaceChildren(...times(16, (index) => make(first + index)));
    };
    list.onscroll();
    return [list];
  },
  table(rows = 60, columns = 3) {
    const cells = (number) => times(columns, (column) => chosen('td', `R${number}C${column}`));
    const head = h('tr', {}, ...times(columns, (column) => h('th', {}, String.fromCharCode(65 + column))));
    return [scrolled(200, h('table', {}, head, ...times(rows, (number) => h('tr', {}, ...cells(number)))))];
  },
  wide: () => [h('div', { style: 'width: 400px' }, ...pages.table(4, 19))],
  reversed: () => [h('div', { dir: 'rtl' }, ...pages.wide())],
  submenus() {
    const sort = submenu('Sort', command('By name'), command('By size'));
    const [item, list] = sort.children;
    list.style.left = '80px';
    list.style.top = '10px';
    item.onclick = null;
    item.onmouseenter = () => list.toggleAttribute('hidden', false);
    const actions = menu(command('Rename'), sort);
    const open = () => actions.toggleAttribute('hidden', false);
    return [row(h('button', { onclick: open }, 'Actions')), h('p', { oncontextmenu: open }, 'Pad'), actions];
  },
  ticks() {
    const item = (name) => h('li', {}, h('label', {}, tick(name, name === 'Tea' ? { checked: '' } : {}), name));
    return [h('ul', {}, ...['Milk', 'Eggs', 'Tea'].map(item))];
  },
  switches: () => ['Autosave', 'Backups'].map((name) => labelled(name, tick(name, { role: 'switch' }))),
  settings() {
    const options = times(30, (number) => labelled(`Option ${number}`, tick(`Option ${number}`)));
    const dialog = h('dialog', { 'aria-label': 'Options', style: 'width: 200px' }, scrolled(200, ...options));
    const notes = h('textarea', { style: 'width: 95%; height: 90vh' });
    return [h('button', { onclick: () => dialog.showModal() }, 'Settings'), notes, dialog];
  },
  editor() {
    const cell = (name, index) => {
      const onkeydown = ({ key, target }) => {
        if (key !== 'Enter') return;
        log('edited', index, target.value);
        target.replaceWith(target.value);
      };
      const ondblclick = ({ target }) => {
        target.replaceChildren(h('input', { value: target.textContent, onkeydown }));
        target.firstChild.focus();
      };
      return h('tr', {}, h('td', { ondblclick }, name));
    };
    return [h('table', {}, h('tr', {}, h('th', {}, 'Item')), ...['Milk', 'Eggs', 'Tea'].map(cell))];
  },
  date: () => [
    labelled('Day', field('Day', { type: 'date' })),
    labelled('Time', field('Time', { type: 'time' })),
    button('Done'),
  ],
  document: () => [h('textarea', { rows: 9, cols: 60 }, 'The quick brown fox\njumps over the lazy dog\nand runs away')],
  nested() {
    const inner = scrolled(120, ...times(30, (number) => row(button(`Row ${number}`))));
    return [scrolled(200, button('Top'), h('div', { style: 'height: 900px' }), inner)];
  },
  bands: () =>
    times(24, (number) =>
      h('div', { style: `height: 50px; background: rgb(${number * 10}, 200, 100)` }, `Band ${number}`),
    ),
  faults: () => [
    labelled('Name', field('Name', {})),
    labelled('Notes', field('Notes', {}, 'textarea')),
    row(button('Fine'), button('Off', { disabled: '' }), button('Mouse only', { tabindex: -1 })),
    row(button('', { style: 'width: 30px; height: 20px' }), field('Unlabelled', {})),
    h('div', { style: 'color: #b8b8b8' }, 'Faint words'),
  ],
  menus() {
    const context = menu(command('Cut'), command('Copy'));
    const recent = submenu('Recent', command('First'), command('Second'));
    const entries = [submenu('File', command('New'), command('Newer'), recent), submenu('Help', command('About'))];
    const oncontextmenu = () => context.toggleAttribute('hidden', false);
    return [
      h('div', { role: 'menubar', style: 'display: flex; gap: 20px' }, ...entries),
      h('p', { oncontextmenu, style: 'margin-top: 150px' }, 'Pad'),
      context,
    ];
  },
  drag() {
    const style = 'padding: 50px';
    const ondragstart = ({ dataTransfer }) => dataTransfer.setData('text/plain', 'parcel');
    const ondrop = (event) => {
      event.preventDefault();
      log('dropped', event.dataTransfer.getData('text/plain'));
    };
    return [
      h('div', { style, draggable: true, ondragstart }, 'Parcel'),
      h('div', { style, ondragover: () => false, ondrop }, 'Basket'),
    ];
  },
};

document.body.append(...pages[location.hash.slice(1)]());
