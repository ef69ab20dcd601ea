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
  await expect(app.getByRole('tab')).toHaveText(['Rows', 'More']);
  await expect(app.getByRole('button', { disabled: true })).toHaveText(['Disabled', 'In disabled group', 'Sleeper']);
});

test('should find one element for one widget, by text, label, placeholder or test id', async ({ app }) => {
  await expect(app.getByText('Press me')).toHaveRole('button');
  await expect(app.getByText('Subscribe')).toHaveRole('checkbox');
  await expect(app.getByText('Serial')).toHaveRole('text');
  await expect(app.getByText('A-1')).toHaveAccessibleName('Serial');
  await expect(app.getByLabel('Serial')).toHaveRole('textbox');
  await expect(app.getByLabel('Colour')).toHaveRole('combobox');
  await expect(app.getByPlaceholder('search')).toHaveRole('textbox');
  await expect(app.getByTestId('press')).toHaveText('Press me');
});

test('should give matches in reading order', async ({ app }) => {
  const names = await app.getByRole('button').allTextContents();
  expect(names.slice(0, 7)).toEqual([
    'Press me',
    'Disabled',
    'Open dialog',
    'Open window',
    'Open popover',
    'Crash',
    'Hang',
  ]);
  expect(names.filter((name) => name.startsWith('Row'))).toEqual(
    Array.from({ length: 40 }, (_, index) => `Row ${index + 1}`),
  );
  await expect(app.getByText(/./).first()).toHaveText('File');
  await expect(app.getByText(/./).last()).toHaveText('Ready');
});

test('should keep each widget inside its own window', async ({ app, button }) => {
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
