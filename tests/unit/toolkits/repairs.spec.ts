// What each toolkit's repairs are for. `reported` gives a node as its toolkit has sent it, to show what has changed.

import { expect, test } from '@playwright/test';
import { containsBox, overlaps } from '../../../src/model/geometry.js';
import type { UiNode } from '../../../src/model/node.js';
import type { Role } from '../../../src/model/roles.js';
import { flatten } from '../../../src/model/traversal.js';
import { AtspiDriver } from '../../../src/sources/atspi/driver.js';
import type { RawNode } from '../../../src/sources/atspi/raw-node.js';
import { recordedTree } from './replay.js';

/** Gives a function that finds the one node with a role, and with a name if that is given. */
async function open(recording: string, { probe = true } = {}): Promise<(role: Role, name?: string) => UiNode> {
  const nodes = flatten((await recordedTree(recording, probe)).children);
  return (role, name) => {
    const matches = nodes.filter(
      (node) => node.role === role && (name === undefined ? node.visible : node.name === name),
    );
    if (matches.length !== 1) throw new Error(`${recording} has ${matches.length} nodes for ${role} "${name}".`);
    return matches[0];
  };
}

function reported({ driver }: UiNode): RawNode {
  if (!(driver instanceof AtspiDriver)) throw new Error('The node is not from AT-SPI.');
  return driver.original;
}

/** Some facts of a node. A failure that printed the node itself would print its whole tree. */
function expectFacts(node: UiNode, facts: Partial<UiNode>): void {
  const own = Object.fromEntries(Object.keys(facts).map((key) => [key, node[key]]));
  expect(own, `the ${node.role} "${node.name}"`).toMatchObject(facts);
}

test('should detect each toolkit by its name and version', async () => {
  for (const [recording, toolkit] of [
    ['debian-12/gtk3-menu', /^GTK 3\.24\./],
    ['debian-12/gtk4-menu', /^GTK 4\.8\./],
    ['debian-13/gtk4-menu', /^GTK 4\.18\./],
    ['debian-12/qt6-menu', /^Qt 6\.4\./],
    ['debian-13/qt6-menu', /^Qt 6\.8\./],
  ] as const)
    expect((await recordedTree(recording)).toolkit).toMatch(toolkit);
});

for (const recording of ['12/gtk3', '12/gtk4', '13/gtk4', '12/qt5', '12/qt6', '13/qt6']) {
  test(`debian-${recording}: should give the fixture's widgets the same states as any other toolkit`, async () => {
    const get = await open(`debian-${recording}-fixture`);
    expectFacts(get('button', 'Press me'), { enabled: true, visible: true });
    expectFacts(get('button', 'In disabled group'), { enabled: false });
    expectFacts(get('button', 'Bold'), { pressed: false });
    expectFacts(get('checkbox', 'Subscribe'), { checked: false });
    expectFacts(get('textbox', 'Serial'), { value: 'A-1', editable: false });
    expectFacts(get('textbox', 'Password'), { password: true });
    expectFacts(get('textbox', 'Notes'), { multiline: true, editable: true });
    expectFacts(get('tab', 'Rows'), { selected: true });
    expectFacts(get('tab', 'More'), { selected: false });
    // A row that is scrolled away is visible, as it is to Playwright, but nothing of it shows.
    const { visible, box, clip } = get('button', 'Row 30');
    expect([visible, box !== undefined && overlaps(box, clip)]).toEqual([true, false]);
  });
}

for (const recording of ['12/gtk3', '12/gtk4', '13/gtk4', '12/qt6', '13/qt6']) {
  test(`debian-${recording}: should put an open menu on the surface of its popup`, async () => {
    const get = await open(`debian-${recording}-menu`);
    const { box, surface, window } = get('menuitem', 'Newer');
    const popup = window.surfaces.find(({ id }) => id === surface);
    expect(popup?.kind).toBe('popup');
    expect(box && popup && containsBox(popup.geometry, box)).toBe(true);
    expect(get('menu').parent?.name).toBe('File');
    // GTK 4.8 does not report which items open a submenu.
    expectFacts(get('menuitem', 'Recent'), { opensMenu: recording === '12/gtk4' ? undefined : true });
  });
}

for (const recording of ['12/gtk4', '13/gtk4', '12/quick', '13/quick']) {
  test(`debian-${recording}: should say that a virtualised list has more rows than it lists`, async () => {
    const get = await open(`debian-${recording}-list`);
    expect(get('list').unread).toMatchObject({ deferred: 'rows', startsAtTop: true });
    expect(get('list').children.length).toBeLessThan(1000);
    if (recording.endsWith('gtk4')) expectFacts(get('listitem', 'Item 3'), { rowIndex: 3 });
  });
}

test('GTK 3: should take the page of a notebook out of its tab', async () => {
  const get = await open('debian-12/gtk3-fixture');
  expect(reported(get('tab', 'Rows')).children).toHaveLength(1);
  expect(get('tab', 'Rows').children).toHaveLength(0);
  expect(flatten([get('tabpanel', 'Rows')]).includes(get('button', 'Row 1'))).toBe(true);
  expectFacts(get('tabpanel', 'More'), { visible: false });
});

test('GTK 3: should name a combo box after its label, and not after its choice', async () => {
  const combo = (await open('debian-12/gtk3-fixture'))('combobox', 'Colour');
  expect([reported(combo).name, combo.value]).toEqual(['Red', 'Red']);
});

test('GTK 3: should call an item that opens a submenu a menu item', async () => {
  expect(reported((await open('debian-12/gtk3-menu'))('menuitem', 'File')).role).toBe('menu');
});

test('GTK 4.8: should drop the class names and the placeholders that it gives for names', async () => {
  const menu = (await open('debian-12/gtk4-menu'))('menu');
  expect([reported(menu).name, menu.name]).toEqual(['GtkPopoverMenu', '']);
  expect(reported((await open('debian-12/gtk4-fixture'))('tab', 'More')).name).toBe('Tab');
});

test('GTK 4: should leave open what only later releases, or the probe, report', async () => {
  const [old, current] = await Promise.all(
    [12, 13].map((release) => open(`debian-${release}/gtk4-fixture`, { probe: false })),
  );
  expectFacts((await open('debian-12/gtk4-fixture'))('button', 'Bold'), {
    checked: false,
    unknown: { isCheckable: false },
  });
  expect(old('checkbox', 'Small').unknown.roles).toContain('radio');
  expectFacts(old('button', 'Bold'), { unknown: { isCheckable: true } });
  expectFacts(current('radio', 'Small'), { checked: true });
  expectFacts(current('button', 'Bold'), { unknown: { isCheckable: false } });
});

test('GTK 4.18: should have every widget within the drift that it is given without the probe', async () => {
  const [truth, reported] = await Promise.all(
    [true, false].map((probe) => recordedTree('debian-13/gtk4-fixture', probe)),
  );
  const boxes = new Map(flatten(truth.children).map(({ driver, box }) => [driver.key, box]));
  const shifts = flatten(reported.children).flatMap(({ driver, box, unknown, role, name }) => {
    const real = boxes.get(driver.key);
    return box && real
      ? { role, name, x: real.x - box.x, y: real.y - box.y, most: unknown.drift ?? { x: 0, y: 0 } }
      : [];
  });
  // Each level of the tree rounds a position down.
  expect(shifts.filter(({ x, y, most }) => x < -1 || y < -1 || x > most.x + 1 || y > most.y + 1)).toEqual([]);
  expect(shifts.filter(({ x }) => x > 1).length).toBeGreaterThan(10);
});

test('libadwaita: should give a modal dialog, whether it is a window or lies inside one', async () => {
  const own = (await open('debian-12/adwaita-dialog'))('dialog', 'Question');
  const inner = (await open('debian-13/adwaita-dialog'))('dialog', 'Question');
  expect([own.modal, own.parent?.role]).toEqual([true, undefined]);
  expect([inner.modal, inner.window.title]).toEqual([true, 'Widgets']);
});

for (const recording of ['12/qt5', '12/qt6', '13/qt6']) {
  test(`debian-${recording}: should know a toggle button and an enabled tab only with the probe`, async () => {
    const [get, without] = await Promise.all(
      [true, false].map((probe) => open(`debian-${recording}-fixture`, { probe })),
    );
    expectFacts(get('button', 'Bold'), { pressed: false });
    expectFacts(get('tab', 'More'), { enabled: true });
    expect(without('checkbox', 'Bold').unknown.roles).toEqual(['button']);
    expectFacts(without('tab', 'More'), { enabled: 'unknown' });
    expectFacts(get('combobox', 'Colour'), { value: 'Red' });
  });
}

test('Qt Quick: should be told from Qt Widgets, and trusted on ENABLED only in later releases without the probe', async () => {
  for (const [release, enabled] of [
    [12, 'unknown'],
    [13, true],
  ] as const) {
    const get = await open(`debian-${release}/quick-ranges`, { probe: false });
    expectFacts(get('slider', 'Volume'), { value: '10', enabled });
    expectFacts(get('tab', 'One'), { selected: true });
  }
});

for (const browser of ['chromium', 'firefox']) {
  test(`${browser}: should read a page as its author wrote it`, async () => {
    const get = await open(`debian-12/${browser}-page`);
    expectFacts(get('heading', 'Order'), { level: 2, isInPage: true });
    expectFacts(get('textbox', 'Name'), { value: 'Ann', ids: ['name'] });
    expectFacts(get('textbox', 'Serial'), { enabled: true, editable: false });
    expectFacts(get('button', 'Send'), { enabled: false });
    expectFacts(get('combobox', 'Colour'), { value: 'Green' });
    expectFacts(get('generic', 'Day'), { value: '2024-03-09', dateParts: ['month', 'day', 'year'] });
    expect(get('list', 'Results').unread).toMatchObject({ deferred: 'rows', startsAtTop: true });
    const shown = flatten([get('document', 'Widgets')]).flatMap(({ visible, text }) => (visible ? text : []));
    // Neither the marker of a list item nor the content of a canvas is text.
    expect(shown).toContain('Apples');
    expect(shown.filter((text) => /•|Fallback/.test(text))).toEqual([]);
  });
}

test('Chromium: should not take a read-only field for a disabled one', async () => {
  const field = (await open('debian-12/chromium-page'))('textbox', 'Serial');
  expect([reported(field).states.has('enabled'), field.enabled]).toEqual([false, true]);
});

test('Firefox: should make a node for each run of text around a link, in its place', async () => {
  const link = (await open('debian-12/firefox-page'))('link', 'terms');
  const paragraph = link.parent as UiNode;
  expect(reported(paragraph).children).toHaveLength(1);
  expect(paragraph.children.map(({ name }) => name)).toEqual(['Read the', 'terms', 'first.']);
  const lefts = paragraph.children.map(({ box }) => box?.x ?? Number.NaN);
  expect([lefts[0] < lefts[1], lefts[1] < lefts[2]]).toEqual([true, true]);
});

test('LibreOffice: should place its own widgets below those of GTK, and make one node of a combo box', async () => {
  const get = await open('debian-12/libreoffice-writer');
  const [toolbar, menuBar] = [get('toolbar', 'Standard'), get('menubar')];
  expect(reported(toolbar).mapping?.y).toBeGreaterThan(0);
  expect(toolbar.box && menuBar.box && overlaps(toolbar.box, menuBar.box)).toBe(false);
  const combos = flatten([get('group', 'Font Size')]).filter(({ role }) => role === 'combobox');
  expect(combos.map((combo) => [combo.value, reported(combo).role === 'combo_box'])).toEqual([['12 pt', false]]);
  expectFacts(get('paragraph'), { text: 'First words' });
});
