import { expect, test } from '@playwright/test';
import { keyOf } from '../../src/model/node.js';
import { evaluate } from '../../src/selectors/evaluate.js';
import { Gaps } from '../../src/selectors/gaps.js';
import { parseQuery } from '../../src/selectors/parse.js';
import { step } from '../../src/selectors/query.js';
import { seeded } from '../support/seeded.js';
import { appWith, FakeApp } from './fakes/app.js';
import { nodeOf, topOf } from './fakes/tree.js';
import { box, button, checkbox, dialog, field, label, virtualList, widget, windowOf } from './fakes/widgets.js';
import { failureOf, refusalOf } from './support/outcomes.js';

const namesOf = (query, top, gaps) =>
  evaluate(typeof query === 'string' ? parseQuery(query) : query, top, gaps).map(({ name }) => name);

/** `cases` has the names that each locator finds. */
function expectMatches(top, cases) {
  expect(Object.fromEntries(Object.keys(cases).map((code) => [code, namesOf(code, top)]))).toEqual(cases);
}

const inWindow = (...widgets) => topOf(windowOf('Main', ...widgets));
const row = (name, ...cells) => widget('row', name, ...cells);
const cell = (name, facts) => widget('cell', { name, text: name, ...facts });

test.describe('steps', () => {
  test('should find by role, name and description', () => {
    const top = inWindow(
      button('Save', { description: 'Writes the file' }),
      button('Save As…'),
      button('Secret', { visible: false }),
      widget('menuitemcheckbox', 'Wrap'),
      widget('cell', { name: 'Branch', otherRoles: ['treeitem'] }),
      row('', cell('Ada'), cell('1815')),
    );
    expectMatches(top, {
      "getByRole('button')": ['Save', 'Save As…'],
      "getByRole('button', { name: 'sAVE' })": ['Save', 'Save As…'],
      "getByRole('button', { name: 'Save', exact: true })": ['Save'],
      "getByRole('button', { name: 'save', exact: true })": [],
      "getByRole('button', { name: /As\\.{3}$/ })": ['Save As…'],
      "getByRole('button', { description: 'writes' })": ['Save'],
      "getByRole('button', { includeHidden: true })": ['Save', 'Save As…', 'Secret'],
      "getByRole('menuitem')": ['Wrap'],
      "getByRole('treeitem')": ['Branch'],
      "getByRole('row', { name: 'Ada 1815', exact: true }).getByRole('cell')": ['Ada', '1815'],
    });
  });

  test('should find by state', () => {
    const top = inWindow(
      ...[true, false, 'mixed'].map((checked) => checkbox(`${checked}`, { checked })),
      button('Off', { enabled: false }),
      button('Down', { pressed: true }),
      button('Shut', { expanded: false }),
      widget('tab', { name: 'One', selected: true }),
      widget('tab', { name: 'Two', selected: false }),
    );
    expectMatches(top, {
      "getByRole('checkbox', { checked: true })": ['true'],
      "getByRole('checkbox', { checked: false })": ['false'],
      "getByRole('button', { disabled: true })": ['Off'],
      "getByRole('button', { disabled: false })": ['Down', 'Shut'],
      "getByRole('button', { pressed: true })": ['Down'],
      "getByRole('button', { pressed: false })": ['Off', 'Shut'],
      "getByRole('button', { expanded: false })": ['Shut'],
      "getByRole('tab', { selected: true })": ['One'],
    });
  });

  test('should find by text, but not that of a hidden element or a password', () => {
    const runs = ['Hel', 'lo you'].map((text) => label(text, { isInline: true }));
    const top = inWindow(
      label('Two  words'),
      label('Gone words', { visible: false }),
      field('Pass', 'abc', { password: true }),
      widget('paragraph', 'Line', ...runs),
    );
    expectMatches(top, {
      "getByText('WORDS')": ['Two  words'],
      "getByText('Two words', { exact: true })": ['Two  words'],
      "getByText('Two', { exact: true })": [],
      "getByText('•')": [],
      "getByText('Hello')": ['Line'],
      "getByText('you')": ['lo you'],
    });
  });

  test('should find a field by its label, placeholder or id, and a hidden one only if no other shows', () => {
    const top = inWindow(
      label('City'),
      field('City', '', { placeholder: 'Where?', ids: ['city'] }),
      field('City of birth', '', { visible: false, ids: ['city-2'] }),
      button('Clear city', { isNamedByLabel: true }),
    );
    expectMatches(top, {
      "getByLabel('city')": ['City'],
      "getByLabel('birth')": ['City of birth'],
      "getByLabel('Clear')": ['Clear city'],
      "getByPlaceholder('where')": ['City'],
      "getByPlaceholder('where', { exact: true })": [],
      "getByTestId('city')": ['City'],
      'getByTestId(/^city/)': ['City', 'City of birth'],
    });
  });

  test('should filter, combine and pick among matches', () => {
    const top = inWindow(
      row('A', label('Apple'), button('Eat')),
      row('B', label('Pear'), checkbox('Ripe')),
      widget('row', { name: 'C', visible: false }),
    );
    expectMatches(top, {
      "getByRole('row').filter({ hasText: 'apple eat' })": ['A'],
      "getByRole('row').filter({ hasNotText: /Apple/ })": ['B'],
      "getByRole('row').filter({ has: getByRole('checkbox') })": ['B'],
      "getByRole('row').filter({ hasNot: getByRole('checkbox') })": ['A'],
      "getByRole('row', { includeHidden: true }).filter({ visible: false })": ['C'],
      "getByText('ea').and(getByRole('button'))": ['Eat'],
      "getByRole('checkbox').or(getByRole('button')).or(getByText('Eat'))": ['Eat', 'Ripe'],
      "getByRole('row').first()": ['A'],
      "getByRole('row').last()": ['B'],
      "getByRole('row').nth(1)": ['B'],
      "getByRole('row').nth(-2)": ['A'],
      "getByRole('row').nth(2)": [],
      "locator('#row-1')": ['B'],
    });
  });

  test('should find a cell by its place, past the headers and through spans', () => {
    const table = widget(
      'table',
      {},
      row('', widget('columnheader', 'H1'), widget('columnheader', 'H2')),
      row('', cell('tall', { span: { rows: 2, columns: 1 } }), cell('b')),
      row('', cell('d')),
    );
    expectMatches(inWindow(table), {
      "getByRole('table').cell(0, 1)": ['b'],
      "getByRole('table').cell(1, 0)": ['tall'],
      "getByRole('table').cell(1, 1)": ['d'],
      "getByRole('table').cell(2, 0)": [],
    });
    expect(refusalOf(() => namesOf("getByRole('button').cell(0, 0)", inWindow(button('OK'))))).toEqual({
      code: 'unsupported',
      message: 'cell: button "OK" is not a table.',
    });
  });

  test('should find what lies beside an element, nearest first', () => {
    const places = { far: [600, 100], east: [310, 100], west: [60, 100], north: [200, 50], south: [200, 300] };
    const buttons = Object.entries(places).map(([name, [x, y]]) => button(name, { box: box(x, y) }));
    expectMatches(inWindow(label('X', { box: box(200, 100) }), ...buttons), {
      "getByRole('button').rightOf(getByText('X'))": ['east', 'far'],
      "getByRole('button').rightOf(getByText('X'), { maxDistance: 10 })": ['east'],
      "getByRole('button').rightOf(getByText('X'), { maxDistance: 9 })": [],
      "getByRole('button').leftOf(getByText('X'))": ['west'],
      "getByRole('button').above(getByText('X'))": ['north'],
      "getByRole('button').below(getByText('X'))": ['south'],
      "getByRole('button').near(getByText('X'))": ['east', 'north', 'west'],
    });
  });

  test('should find windows', () => {
    const top = topOf(dialog('Welcome', false, button('Skip')), windowOf('Notes', button('New')), windowOf('Notes 2'));
    expectMatches(top, {
      'window()': ['Notes'],
      "window({ title: 'notes' })": ['Notes', 'Notes 2'],
      "window({ title: 'Notes', exact: true }).getByRole('button')": ['New'],
    });
    expect(namesOf([step('app')], top)).toEqual(['Welcome', 'Notes', 'Notes 2']);
    expect(namesOf([step('windowWithId', 3, 'Old title')], top)).toEqual(['Notes 2']);
    expect(namesOf([step('trayItem', 'welc')], top)).toEqual(['Welcome']);
  });

  test('should follow a path through the menus that are open', () => {
    const menu = (name, visible, ...items) =>
      widget('menuitem', name, widget('menu', { visible }, ...items.map((item) => widget('menuitem', item))));
    const top = inWindow(widget('menubar', {}, menu('File', true, 'Save', 'Save As…'), menu('Edit', false, 'Undo')));
    expectMatches(top, {
      "menu('File', 'Save')": ['Save'],
      "menu('File', 'Save As...')": ['Save As…'],
      "menu('File', 'Save As')": ['Save As…'],
      "menu('Edit')": ['Edit'],
      "menu('Edit', 'Undo')": [],
    });
    expect(['File', 'Edit'].map((name) => namesOf([step('openMenu', name)], top))).toEqual([['Save'], []]);
  });

  test('should pick a choice by its whole label or its index', () => {
    const top = inWindow(widget('listbox', {}, widget('option', 'Pineapple'), widget('option', 'apple')));
    const pick = (choice) => namesOf([step('getByRole', 'listbox'), step('option', choice)], top);
    expect(['apple', { index: 0 }, { label: 'apple', index: 0 }].map(pick)).toEqual([['apple'], ['Pineapple'], []]);
  });

  test('should find the same element after it has been renamed', () => {
    const play = button('Play');
    const main = windowOf('Main', button('Stop'), play);
    const key = keyOf(nodeOf(play, topOf(main)));
    play.name = 'Pause';
    expect(namesOf([step('sameElement', key, 'button', parseQuery("getByText('Play')"))], topOf(main))).toEqual([
      'Pause',
    ]);
    expect(namesOf([step('getByRole', 'button'), step('withKey', key)], topOf(main))).toEqual(['Pause']);
  });

  test('should find painted text and images by their pixels', async () => {
    const app = appWith(
      widget('img', { paints: 'Total', box: box(5, 6) }),
      button('', { icon: 'a.png', box: box(7, 80) }),
    );
    expect(await app.getByScreenText('total').boundingBox()).toEqual(box(5, 6));
    expect(await app.getByImage('a.png').boundingBox()).toEqual(box(7, 80));
    expect(await app.getByImage('b.png').count()).toBe(0);
    expect(await failureOf(app.getByImage('a.png').getByRole('button').count())).toMatchObject({
      code: 'unsupported',
      message: "locator.count: getByRole('button') cannot search in what was found by its pixels.",
    });
  });

  test('should read a window that has no tree by OCR, and say so', async () => {
    const app = new FakeApp(widget('window', { name: 'Game', isTreeless: true, paints: 'Start' }));
    expect(await app.getByText('Start').count()).toBe(1);
    expect((await failureOf(app.getByText('Stars').waitFor({ timeout: 1 }))).log).toEqual([
      "waiting for getByText('Stars') to be visible",
      'reading the window "Game" by OCR, as it has no accessibility tree',
      'element(s) not found',
      "the nearest that OCR read: 'Start'",
    ]);
  });
});

test.describe('strictness', () => {
  test('should refuse several matches at once, with a locator for each', async () => {
    const app = appWith(button('Save'), button('Save all'));
    expect(await failureOf(app.getByRole('button', { name: 'Save' }).click())).toMatchObject({
      code: 'ambiguous',
      inputDelivered: false,
      message: `locator.click: strict mode violation: getByRole('button', { name: 'Save' }) resolved to 2 elements:
    1) button "Save" aka getByRole('button', { name: 'Save', exact: true })
    2) button "Save all" aka getByRole('button', { name: 'Save all', exact: true })
`,
    });
    expect(app.now).toBe(0);
  });

  test('should let a read of all matches have several', async () => {
    const buttons = appWith(button('One'), button('Two')).getByRole('button');
    expect([await buttons.count(), await buttons.allTextContents()]).toEqual([2, ['One', 'Two']]);
  });

  test('should not combine the locators of two apps', () => {
    expect(refusalOf(() => appWith().getByText('a').or(appWith().getByText('b')))).toEqual({
      code: 'invalid_argument',
      message: 'Only locators of the same app can be combined.',
    });
  });
});

test.describe('gaps', () => {
  function search(code, ...widgets) {
    const gaps = new Gaps();
    const found = namesOf(code, inWindow(...widgets), gaps);
    const [unseen] = gaps.unseen.values();
    return { found, unseen, reason: gaps.reason, doubt: gaps.doubt };
  }
  const [items, MORE] = [virtualList(widget('listitem', 'One')), 'the list has more rows'];

  test('should note the unmade rows of a list only for what could be in them', () => {
    expect(search("getByRole('listitem')", items)).toEqual({ found: ['One'], unseen: MORE });
    expect(search("getByRole('button')", items, button('OK'))).toEqual({ found: ['OK'] });
  });

  test('should not trust an index into a list that may have rows before or after', () => {
    for (const pick of ['first()', 'last()']) expect(search(`getByRole('listitem').${pick}`, items).reason).toBe(MORE);
    const fromTop = { ...items, unread: { ...items.unread, startsAtTop: true } };
    expect(search("getByRole('listitem').first()", fromTop).reason).toBe(undefined);
    expect(search("getByRole('listitem').last()", fromTop).reason).toBe(MORE);
  });

  test('should settle a query about the viewport only if the rows that are not made cannot change its result', () => {
    const random = seeded(7);
    const pick = (choices) => choices[random(choices.length)];
    const refiners = [
      ...['filter({ inViewport: true })', 'filter({ inViewport: true })', 'filter({ inViewport: false })'],
      ...["filter({ hasText: 'B' })", "filter({ has: getByText('B') })", "filter({ hasNot: getByText('B') })"],
      ...['first()', 'last()', 'nth(1)', "getByText('A')", "or(getByText('C'))", "or(getByText('C').first())"],
      ...[
        "and(getByText('A'))",
        "within(getByRole('listitem'))",
        "within(getByRole('list').first())",
        "below(getByText('B'))",
      ],
    ];
    let settled = 0;
    for (let round = 0; round < 2000; round++) {
      const rowsAt = (...ys) =>
        ys.map((y) => widget('listitem', { name: `${y}`, box: box(0, y) }, label(pick('ABC'), { box: box(0, y) })));
      const [above, shown, below] = [rowsAt(-200, -100), rowsAt(10, 40), rowsAt(900, 1000)];
      const steps = Array.from({ length: 1 + random(3) }, () => pick(refiners));
      const code = [pick(["getByRole('list')", "getByRole('listitem')", "getByText('A')"]), ...steps].join('.');
      const list = { ...virtualList(...shown), box: box(0, 0, 100, 100) };
      const { found, unseen, reason } = search(code, list);
      if (unseen || reason) continue;
      settled++;
      expect(found, code).toEqual(
        search(code, { ...list, unread: undefined, children: [...above, ...shown, ...below] }).found,
      );
    }
    expect(settled).toBeGreaterThan(100);
  });

  test('should need no unmade rows for a compound locator that is about the viewport', () => {
    for (const code of [
      "getByText('One').or(getByRole('listitem'))",
      "getByText('One').and(getByRole('listitem'))",
      "getByText('One').within(getByRole('list'))",
      "getByRole('list').getByRole('listitem', { selected: true })",
    ])
      expect(search(`${code}.filter({ inViewport: true })`, items).unseen, code).toBeUndefined();
  });

  test('should not take a part of a list for proof that it lacks something', () => {
    expect(search("getByRole('list').filter({ hasNotText: 'Two' })", items).reason).toBe(MORE);
    expect(search("getByRole('list').filter({ hasNot: getByText('Two') })", items).reason).toBe(MORE);
  });

  test('should doubt a state or a role that the toolkit does not report', () => {
    for (const disabled of [true, false])
      expect(search(`getByRole('button', { disabled: ${disabled} })`, button('OK', { enabled: 'unknown' }))).toEqual({
        found: [],
        doubt: "the toolkit does not tell whether the button 'OK' is enabled",
      });
    expect(search("getByRole('tab')", button('One', { unknown: { roles: ['tab'] } }))).toEqual({
      found: [],
      doubt: "the toolkit calls a tab a button, so 'One' may be one",
    });
  });

  test('should name what else may hide a match', () => {
    expect(search("getByText('a')", button('a', { visible: false, unknown: { isScrolledAway: true } })).reason).toBe(
      'the toolkit does not tell whether a match is hidden or scrolled away',
    );
    expect(search("getByText('a')", widget('generic', { isOpaque: true })).reason).toBe(
      'a list in the window "Main" does not expose its rows',
    );
    expect(search("menu('File', { via: 'pointer' })").reason).toBe('the app shows no menu bar');
  });

  test('should refuse to count matches that are not all known, but act on one that is', async () => {
    const app = appWith(items);
    expect(await failureOf(app.getByRole('listitem').count())).toMatchObject({
      code: 'unsupported',
      message: `locator.count: Not all matches are known: ${MORE}.`,
    });
    await app.getByRole('listitem').click();
    expect(app.inputs).toEqual(['left click on One']);
  });
});
