// The rows of docs/actions.md for the widgets that real apps have beyond a plain form.
import { loggedEvents } from '../support/fixture-app.js';
import { action } from '../support/matrix.js';
import { expect } from '../support/test.js';

action('submenus of button and context menus', 'submenus', async ({ page, button, logged }) => {
  const item = (name) => page.getByRole('menuitem', { name, exact: true });
  await button('Actions').click();
  await item('Sort').click();
  await item('By size').click();
  await logged('menu By size');
  await page.getByText('Pad').click({ button: 'right' });
  await item('Sort').click();
  await item('By name').click();
  await logged('menu By name');
});

action('submenu that opens on hover', 'submenus', async ({ page, logged }) => {
  await page.getByText('Pad').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Sort' }).hover();
  await page.getByRole('menuitem', { name: 'By name' }).click();
  await logged('menu By name');
});

action('check boxes in a list or a tree', 'ticks', async ({ page, logged }) => {
  const box = (name) => page.getByRole('checkbox', { name });
  await expect(box('Tea')).toBeChecked();
  await expect(box('Eggs')).not.toBeChecked();
  await box('Eggs').check();
  await logged('Eggs True');
  await page.getByLabel('Tea').uncheck();
  await logged('Tea False');
  await expect(page.getByRole('checkbox')).toHaveCount(3);
  await expect(page.getByRole('checkbox', { checked: true })).toHaveCount(1);
});

action('switch row', 'switches', async ({ page, logged }) => {
  await page.getByLabel('Backups').check();
  await logged('Backups True');
  await expect(page.getByRole('switch')).toHaveCount(2);
  await expect(page.getByRole('switch', { name: 'Autosave' })).not.toBeChecked();
  await page.getByRole('switch', { name: 'Backups' }).uncheck();
  await logged('Backups False');
});

action('dialog that scrolls over a text view', 'settings', async ({ page, button, logged }) => {
  await button('Settings').click();
  await page.getByLabel('Option 27').check();
  await logged('Option 27 True');
});

action('cell editor', 'editor', async ({ page, logged }) => {
  await page.getByText('Eggs').dblclick();
  await page.getByRole('textbox').fill('Ham');
  await page.getByRole('textbox').press('Enter');
  await logged('edited 1 Ham');
  await expect(page.getByText('Ham')).toBeVisible();
});

action('fill: date', 'date', async ({ page, button, desktop }) => {
  await page.getByLabel('Day').fill('2020-02-29');
  await button('Done').click();
  const days = () => loggedEvents(desktop.home).filter((line) => line.startsWith('Day'));
  await expect.poll(() => days().at(-1)).toBe('Day 2020-02-29');
});

action('fill: time', 'date', async ({ page, logged }) => {
  await page.getByLabel('Time').fill('17:45');
  await logged('Time 17:45');
});

for (const [title, pageName] of [
  ['table that scrolls sideways', 'wide'],
  ['table from right to left', 'reversed'],
])
  action(title, pageName, async ({ page, logged }) => {
    for (const [row, column] of [
      [2, 17],
      [1, 0],
    ]) {
      await page.getByRole('table').cell(row, column).click();
      await logged(`chose R${row}C${column}`);
    }
  });

action('tree rows of a column view', 'columns', async ({ page, logged }) => {
  await page.getByRole('row', { name: 'Animals' }).expand();
  await page.getByRole('treeitem', { name: 'Cats' }).expand();
  await logged('expanded Cats');
  await expect(page.getByRole('row', { name: 'Lion' })).toBeVisible();
  await page.getByRole('row', { name: 'Animals', expanded: true }).collapse();
  await expect(page.getByText('Cats')).toBeHidden();
});

action('MDI children', 'mdi', async ({ page, logged }) => {
  for (const name of ['Alpha', 'Beta']) {
    await page.getByRole('group', { name }).getByRole('button', { name: 'Save' }).click();
    await logged(`click Save ${name}`);
  }
});

action('splitter', 'splitter', async ({ page, desktop }) => {
  await page.getByRole('separator').dragTo(page.getByText('Right'));
  await expect.poll(() => Number(loggedEvents(desktop.home).at(-1)?.split(' ')[1])).toBeGreaterThan(160);
});

action('phrase in a document', 'document', async ({ page }) => {
  await page.getByText('lazy').dblclick();
  expect(await page.getByRole('textbox').selection()).toMatchObject({ text: 'lazy' });
  await page.getByRole('textbox').selectText({ text: 'brown fox' });
  expect(await page.getByRole('textbox').selection()).toMatchObject({ start: 10, text: 'brown fox' });
});

action('names without mnemonics or markup', 'mnemonics', async ({ page, button, logged }) => {
  await page.getByLabel('Name', { exact: true }).fill('Ada');
  await logged('Name Ada');
  await expect(button('Save')).toBeVisible();
  await expect(button('snake_case')).toBeVisible();
  await expect(page.getByRole('checkbox')).toHaveAccessibleName('Wrap');
  await expect(page.getByRole('tab', { name: 'Details', exact: true })).toBeVisible();
  for (const text of ['General', 'More']) await expect(page.getByText(text, { exact: true }).first()).toBeVisible();
  expect((await page.window().ariaSnapshot()).replace('snake_case', '')).not.toMatch(/[_&<]/);
});
