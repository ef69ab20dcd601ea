// One test for each row of the table in docs/actions.md, run in every toolkit.
import { loggedEvents, UNICODE } from '../support/fixture-app.js';
import { action } from '../support/matrix.js';
import { BRIEFLY, expect, expectRefusal, failure } from '../support/test.js';

const range = (start, length) => String.fromCodePoint(...Array.from({ length }, (_, index) => start + index));

action('click, check, hover', 'form', async ({ page, button, logged }) => {
  await button('Press me').click();
  await logged('click Press me');
  await page.getByLabel('Subscribe').hover();
  await logged('enter Subscribe');
  await expect(page.getByLabel('Subscribe')).not.toBeChecked();
  await page.getByLabel('Subscribe').check();
  await logged('Subscribe True');
  await button('Press me').click({ modifiers: ['Shift'], position: { x: 3, y: 3 } });
  await logged('click Press me');
});

action('any Unicode text', 'form', async ({ page, logged }) => {
  const text = `${UNICODE} مرحبا 👩‍👩‍👧 ${range(0x4e00, 200)}`;
  await page.getByLabel('Name', { exact: true }).fill('old');
  await page.getByLabel('Name', { exact: true }).fill(text);
  await logged(`Name ${text}`);
  await page.getByLabel('Notes').fill('one\ntwo');
  await expect(page.getByLabel('Notes')).toHaveValue('one\ntwo');
});

action('getByLabel by layout', 'form', async ({ page, logged }) => {
  await page.getByLabel('Street', { exact: true }).fill('High St');
  await logged('Street High St');
  await page.getByLabel('City').fill('Leeds');
  await logged('City Leeds');
});

action('near, leftOf, rightOf, above, below', 'form', async ({ page, button, logged }) => {
  const text = (name) => page.getByText(name, { exact: true });
  await button('Edit').rightOf(text('Bob')).click();
  await logged('click Edit Bob');
  await button('Edit').near(text('Ann')).first().click();
  await logged('click Edit Ann');
  await expect(page.getByText(/Ann|Bob/).leftOf(button('Edit').last())).toHaveText('Bob');
  await expect(page.getByText(/Ann|Bob/).below(text('City'))).toHaveText(['Ann', 'Bob']);
  await expect(page.getByText(/Ann|City/).above(text('Bob'))).toHaveText(['Ann', 'City']);
  await expect(button('Edit').leftOf(text('Bob'))).toHaveCount(0);
});

action('selectText, selection', 'form', async ({ page }) => {
  const field = page.getByLabel('Name', { exact: true });
  await field.fill('a😀bc');
  await field.press('Shift+ArrowLeft');
  expect(await field.selection()).toMatchObject({ start: 4, end: 5, text: 'c' });
  await field.selectText();
  expect(await field.selection()).toMatchObject({ start: 0, end: 5, text: 'a😀bc' });
  await field.press('Home');
  expect(await field.selection()).toEqual({ caret: 0, start: 0, end: 0, text: '' });
});

action('paste, clipboard', 'form', async ({ page, desktop, logged }) => {
  const field = page.getByLabel('Name', { exact: true });
  await field.paste(UNICODE);
  await logged(`Name ${UNICODE}`);
  await field.fill('copié');
  await field.selectText();
  await field.press('Control+C');
  await expect.poll(() => desktop.clipboard.readText()).toBe('copié');
});

action('ime', 'form', async ({ page, desktop, logged }) => {
  const field = page.getByLabel('Name', { exact: true });
  await field.fill('a');
  await desktop.ime.compose('にほん');
  await desktop.ime.commit('日本');
  await logged('Name a日本');
});

action('tooltip', 'form', async ({ app, button }) => {
  await button('Press me').hover();
  await expect(app.getByRole('tooltip')).toHaveText('A hint');
});

action('modal dialog', 'form', async ({ app, page, button, logged }) => {
  await button('Open dialog').click();
  await expect(app.getByRole('dialog')).toBeVisible();
  // A browser takes what lies behind a modal dialog out of its tree.
  await expectRefusal(
    (options) => button('Press me').click(options),
    page === app
      ? /the modal dialog "Question ?" blocks/
      : /'Press me' shows where the tree has no element for it|a match behind its modal dialog/,
  );
  await app.getByRole('dialog').getByRole('button', { name: 'OK' }).click();
  await logged('click OK');
  await expect(app.getByRole('dialog')).toBeHidden();
});

action('performAction', 'form', async ({ button, logged }) => {
  expect(await failure(button('Press me').performAction('fly'))).toContain('has no action "fly". It has: ');
  await button('Press me').performAction(undefined, { timeout: 3000 });
  await logged('click Press me');
});

action('selectOption: combo box', 'choices', async ({ page, logged }) => {
  const colour = page.getByLabel('Colour');
  await expect(colour).toHaveValue('Red');
  expect(await colour.selectOption('Blue')).toEqual(['Blue']);
  await logged('Colour Blue');
  expect(await failure(colour.selectOption('Pink', { timeout: 1500 }))).toContain("are: 'Red', 'Green', 'Blue'");
  await colour.selectOption({ index: 1 });
  await logged('Colour Green');
  await expect(colour).toHaveValue('Green');
});

action('selectOption: long combo box', 'choices', async ({ page, logged }) => {
  for (const label of ['No. 87', 'No. 8']) {
    await page.getByLabel('Number').selectOption(label);
    await logged(`Number ${label}`);
  }
});

action('selectOption: editable combo box', 'choices', async ({ page, logged }) => {
  await page.getByLabel('Font').selectOption('Mono');
  await logged('Font Mono');
});

action('selectOption: list', 'choices', async ({ page, logged }) => {
  await page.getByLabel('Fruit').selectOption('Pear');
  await logged('Fruit Pear');
  await page.getByLabel('Fruit').selectOption(['Apple', 'Plum']);
  await logged('Fruit Apple,Plum');
  // SWT and wxWidgets make a list of a table with one column.
  const selected = page.getByRole('option', { selected: true }).or(page.getByRole('cell', { selected: true }));
  await expect(selected).toHaveText(['Apple', 'Plum']);
});

action('setValue: slider', 'ranges', async ({ page, logged }) => {
  for (const value of [73, 100, 4]) {
    await page.getByRole('slider').setValue(value);
    await logged(`Volume ${value}`);
  }
  await expect(page.getByRole('slider')).toHaveValue('4');
  expect(await failure(page.getByRole('slider').setValue(101, { timeout: 3000 }))).toMatch(
    /from 0 to 100|It came to 100/,
  );
});

action('setValue: spin button', 'ranges', async ({ page, logged }) => {
  await page.getByLabel('Amount').setValue(42);
  await logged('Amount 42');
  await expect(page.getByRole('spinbutton')).toHaveValue('42');
});

action('tabs', 'ranges', async ({ page, button, logged }) => {
  await expect(button('On Two')).toBeHidden();
  await page.getByRole('tab', { name: 'Two' }).click();
  await expect(page.getByRole('tab', { selected: true })).toHaveText('Two');
  await button('On Two').click();
  await logged('click On Two');
});

action('expand, collapse', 'tree', async ({ page, logged }) => {
  const item = (name) => page.getByRole('tree').getByRole('treeitem', { name, exact: true });
  await item('Animals').expand();
  await item('Cats').expand();
  await logged('expanded Cats');
  await expect(item('Lion')).toBeVisible();
  expect(await failure(item('Lion').expand())).toContain('nothing to show or hide');
  await item('Cats').collapse();
  await logged('collapsed Cats');
  await expect(item('Lion')).toBeHidden();
});

action('menu', 'menus', async ({ app, desktop, logged }) => {
  await app.menu('File', 'Recent', 'Second').click();
  await logged('menu Second');
  await expect(app.menu('Help', 'About')).toBeVisible();
  expect(await failure(app.menu('File', 'Ne').click({ timeout: 1500 }))).toContain("'New', 'Newer', 'Recent'");
  await app.menu('File', 'New').click();
  await expect.poll(() => loggedEvents(desktop.home)).toEqual(['menu Second', 'menu New']);
});

action('context menu', 'menus', async ({ page, logged }) => {
  await page.getByText('Pad').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Copy' }).click();
  await logged('menu Copy');
});

action('scroll: nested views', 'nested', async ({ button, logged }) => {
  for (const name of ['Row 27', 'Top', 'Row 12', 'Row 7']) {
    await button(name).click();
    await logged(`click ${name}`);
  }
});

action('scroll: long or virtualised list', 'long', async ({ page, logged }) => {
  for (const name of ['Item 237', 'Item 200']) {
    await page.getByText(name, { exact: true }).click();
    await logged(`chose ${name}`);
  }
  expect(await failure(expect(page.getByText('Item 837')).toBeHidden(BRIEFLY))).toMatch(
    /Received: visible|makes its parts only as they are scrolled to/,
  );
  await expect(page.getByText('Item 837')).not.toBeInViewport();
  await expect(page.getByText(/^Item (200|837)$/).filter({ inViewport: true })).toHaveText(['Item 200']);
});

action('cell', 'table', async ({ page, logged }) => {
  const table = page.getByRole('table');
  await expect(table.cell(0, 1)).toHaveText('R0C1');
  await table.cell(47, 2).click();
  await logged('chose R47C2');
  await table.cell(3, 0).scrollIntoViewIfNeeded();
  await expect(table.cell(3, 0)).toHaveText('R3C0');
});

action('dragTo', 'drag', async ({ page, logged }) => {
  await page.getByText('Parcel').dragTo(page.getByText('Basket'));
  await logged('dropped parcel');
});
