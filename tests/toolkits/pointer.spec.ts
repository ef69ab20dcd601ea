import { loggedEvents } from '../support/fixture-app.js';
import { BRIEFLY, expect, expectRefusal, failure, test } from '../support/test.js';

/** Clicks the middle of an element, and just inside two of its corners. `open` shows it again each time. */
async function clickAllOver(locator, open = async () => {}) {
  for (const corner of [undefined, 'first', 'last']) {
    await open();
    const { width, height } = await locator.boundingBox();
    const position = corner && (corner === 'first' ? { x: 3, y: 3 } : { x: width - 4, y: height - 4 });
    await locator.click({ position });
  }
}

test('should have run the handler when a click resolves', async ({ button, events }) => {
  for (let count = 1; count <= 10; count++) {
    await button('Press me').click();
    expect(events()).toEqual(Array(count).fill('click Press me'));
  }
});

test('should know the corners of a button in a dialog', async ({ button, events }) => {
  await clickAllOver(button('OK'), () => button('Open dialog').click());
  expect(events().filter((line) => line === 'click OK')).toHaveLength(3);
});

test('should know the corners of a button, also in a popover', async ({ button, events }) => {
  await clickAllOver(button('Press me'));
  await button('Open popover').click();
  await clickAllOver(button('In popover'));
  expect(events()).toEqual([
    ...Array(3).fill('click Press me'),
    'click Open popover',
    ...Array(3).fill('click In popover'),
  ]);
});

test('should know the corners of a menu item', async ({ menuItem, events }) => {
  await clickAllOver(menuItem('Save As...'), () => menuItem('File').click());
  await expect.poll(events).toEqual(Array(3).fill('menu Save As…'));
});

test('should know the corners of a submenu item', async ({ menuItem, events }) => {
  await clickAllOver(menuItem('Second'), async () => {
    await menuItem('File').click();
    await menuItem('Recent').click();
  });
  await expect.poll(events).toEqual(Array(3).fill('menu Second'));
});

test('should not lose the first click after a submenu', async ({ button, menuItem, events }) => {
  for (const name of ['File', 'Recent', 'First']) await menuItem(name).click();
  await button('Rename').click();
  expect(events()).toEqual(['menu First', 'click Rename']);
});

test('should click at a position or by screen coordinates, with a button and modifiers', async ({
  app,
  desktop,
  events,
}) => {
  await app.getByText('Pad').click({ position: { x: 7, y: 9 }, button: 'right', modifiers: ['Shift'] });
  await app.getByText('Pad').click({ position: { x: 50, y: 20 }, button: 'middle', delay: 20 });
  expect(events()).toEqual(['press 3 7 9 shift', 'press 2 50 20']);

  const { x, y } = await app.getByText('Pad').boundingBox();
  await desktop.mouse.move(x + 30, y + 10, { steps: 3 });
  await desktop.keyboard.down('Shift');
  await desktop.mouse.down();
  await desktop.mouse.up();
  await desktop.keyboard.up('Shift');
  await desktop.mouse.click(x + 60, y + 11);
  expect(events().slice(2)).toEqual(['press 1 30 10 shift', 'press 1 60 11']);
});

test('should make a double click of dblclick, and of nothing else', async ({ app, desktop, events }) => {
  const pad = app.getByText('Pad');
  await pad.click();
  await pad.click();
  await pad.click({ position: { x: 5, y: 5 } });
  await pad.click({ position: { x: 5, y: 5 } });
  const { x, y } = await pad.boundingBox();
  await desktop.mouse.click(x + 5, y + 5);
  expect(events().map((line) => line.split(' ')[0])).toEqual(Array(5).fill('press'));
  await pad.dblclick();
  expect(events().filter((line) => line.startsWith('double'))).toHaveLength(1);
});

test('should hover without clicking', async ({ app, desktop }) => {
  await app.getByText('Pad').hover();
  await app.getByText('Pad').click({ trial: true });
  expect(loggedEvents(desktop.home)).toEqual(['enter Pad']);
});

test('should check and uncheck, clicking only when it must', async ({ app, button, events }) => {
  const subscribe = app.getByRole('checkbox', { name: 'Subscribe' });
  await subscribe.check();
  await subscribe.check();
  expect(await subscribe.isChecked()).toBe(true);
  await subscribe.setChecked(false);
  await button('Bold').check();
  await expect(app.getByRole('button', { pressed: true })).toHaveText('Bold');
  await app.getByLabel('Large').check();
  await expect(app.getByLabel('Small')).not.toBeChecked();
  expect(events().sort()).toEqual(['Bold True', 'Large True', 'Small False', 'Subscribe False', 'Subscribe True']);
});

test('should check a menu item, though its menu closes', async ({ menuItem, events }) => {
  await menuItem('File').click();
  await menuItem('Autosave').check();
  await expect.poll(events).toEqual(['Autosave True']);
});

test('should fail a check that the app undoes', async ({ app }) => {
  await expectRefusal((options) => app.getByLabel('Stubborn').check(options), /did not change its state/);
  expect(await failure(app.getByText('Pad').check(BRIEFLY))).toContain('Not a checkbox');
});

test('should scroll to an element, down and up again', async ({ button, events }) => {
  await expect(button('Row 35')).toBeVisible();
  await expect(button('Row 35')).not.toBeInViewport();
  await button('Row 35').click();
  await expect(button('Row 35')).toBeInViewport();
  await button('Row 2').click();
  await button('Row 20').scrollIntoViewIfNeeded();
  await expect(button('Row 20')).toBeInViewport();
  expect(events()).toEqual(['click Row 35', 'click Row 2']);
});

test('should turn the wheel', async ({ button, desktop }) => {
  await button('Row 1').hover();
  await desktop.mouse.wheel(0, 1200);
  await expect(button('Row 1')).not.toBeInViewport();
});
