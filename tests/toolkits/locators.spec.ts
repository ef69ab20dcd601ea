import { BRIEFLY, expect, failure, test } from '../support/test.js';

test('should give the same roles and names in every toolkit', async ({ app }) => {
  const expected = {
    button: ['Press me', 'Bold', 'Row 1'],
    checkbox: ['Subscribe'],
    combobox: ['Colour'],
    textbox: ['Name', 'Password', 'Serial', 'Notes'],
    tab: ['Rows', 'More'],
    menuitem: ['File'],
    window: ['Fixture'],
  };
  for (const [role, names] of Object.entries(expected)) {
    for (const name of names) await expect(app.getByRole(role, { name, exact: true })).toHaveCount(1);
  }
  await expect(app.getByRole('textbox')).toHaveCount(6);
  await expect(app.getByRole('menubar')).toHaveText('File');
});

test("should match names by Playwright's rules", async ({ app }) => {
  await expect(app.getByRole('button', { name: ' PRESS   m' })).toHaveText('Press me');
  await expect(app.getByRole('button', { name: 'press me', exact: true })).toHaveCount(0);
  await expect(app.getByRole('button', { name: /^Open/g })).toHaveText(['Open dialog', 'Open window', 'Open popover']);
});

test('should find one element for one widget, by text, label or placeholder', async ({ app }) => {
  await expect(app.getByText('Press me')).toHaveRole('button');
  await expect(app.getByText('Subscribe')).toHaveRole('checkbox');
  await expect(app.getByText('Serial')).toHaveRole('text');
  await expect(app.getByText('A-1')).toHaveAccessibleName('Serial');
  await expect(app.getByLabel('Serial')).toHaveRole('textbox');
  await expect(app.getByLabel('Colour')).toHaveRole('combobox');
  await expect(app.getByPlaceholder('search')).toHaveRole('textbox');
});

test('should find by test id, or say that the toolkit has none', async ({ app }) => {
  const found = await app
    .getByTestId('press')
    .textContent()
    .catch((error) => error.message);
  const outcomes = {
    gtk3: /^Press me$/,
    embedded: /^Press me$/,
    gtk4: /^Press me$|GTK 4\.(1?\d|20)\.\d+ exposes no test ids/,
    qt5: /Qt 5\S+ exposes no test ids/,
    qt6: /^Press me$|Qt 6\.[0-4]\.\d+ exposes no/,
  };
  expect(found).toMatch(outcomes[test.info().project.name]);
});

test('should give matches in reading order', async ({ app }) => {
  const names = await app.getByRole('button').allTextContents();
  expect(names.slice(0, 3)).toEqual(['Press me', 'Disabled', 'Open dialog']);
  expect(names.filter((name) => name.startsWith('Row'))).toEqual(
    Array.from({ length: 40 }, (_, index) => `Row ${index + 1}`),
  );
  await expect(app.getByText(/./).first()).toHaveText('File');
  await expect(app.getByText(/./).last()).toHaveText('Ready');
});

test('should filter and combine', async ({ app, button }) => {
  const buttons = app.getByRole('button');
  await expect(buttons.filter({ hasText: 'open' }).filter({ hasNotText: /window/ })).toHaveText([
    'Open dialog',
    'Open popover',
  ]);
  await expect(app.getByRole('button', { disabled: true })).toHaveText(['Disabled', 'In disabled group', 'Sleeper']);
  await expect(buttons.and(app.getByText('Cr'))).toHaveText('Crash');
  await expect(button('Hang').or(button('Crash'))).toHaveText(['Crash', 'Hang']);
  await expect(buttons.nth(1)).toHaveText('Disabled');
  expect((await app.getByRole('tab').all()).map(String)).toEqual([
    "getByRole('tab').nth(0)",
    "getByRole('tab').nth(1)",
  ]);

  await button('Open window').click();
  const windows = app.getByRole('window');
  await expect(windows.filter({ has: button('Retitle') })).toHaveAccessibleName('Second');
  await expect(windows.filter({ hasNot: button('Retitle') })).toHaveAccessibleName('Fixture');
});

test('should leave out a closed menu', async ({ desktop, menuItem }) => {
  for (let round = 0; round < 2; round++) {
    await expect(menuItem('New')).toBeHidden();
    await menuItem('File').click();
    await expect(menuItem('New')).toBeVisible();
    await expect(menuItem('First')).toBeHidden();
    await desktop.keyboard.press('Escape');
  }
});

test('should leave out another tab, also one that has been shown', async ({ app, button, events }) => {
  await expect(button('On second page')).toBeHidden();
  await app.getByRole('tab', { name: 'More' }).click();
  await expect(app.getByRole('tab', { selected: true })).toHaveText('More');
  await expect(button('Row 1')).toBeHidden();
  await expect(button('Row 30')).toBeHidden();
  await button('On second page').click();
  await app.getByRole('tab', { name: 'Rows' }).click();
  expect(await failure(button('On second page').click(BRIEFLY))).toContain('element(s) not found');
  await button('Row 1').click();
  expect(events()).toEqual(['click On second page', 'click Row 1']);
});
