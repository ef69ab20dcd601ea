import { BRIEFLY, expect, expectRefusal, failure, test } from '../support/test.js';

test('should wait for an element to come, and to be enabled', async ({ button, events }) => {
  await button('Later').click();
  await button('Sleeper').click();
  await button('Arrived').click();
  expect(events()).toEqual(['click Later', 'click Sleeper', 'click Arrived']);
});

test('should not click what is disabled, by itself or by its group', async ({ button, menuItem, events }) => {
  for (const name of ['Disabled', 'In disabled group']) {
    expect(await failure(button(name).click(BRIEFLY))).toContain('element is not enabled');
  }
  await menuItem('File').click();
  await expect(menuItem('Locked')).toBeDisabled();
  expect(await failure(menuItem('Locked').click(BRIEFLY))).toContain('element is not enabled');
  expect(events()).toEqual([]);
});

test('should hit an element that is on the move', async ({ button, events }) => {
  const start = await button('Slider').boundingBox();
  await button('Slide').click();
  await expect.poll(async () => (await button('Slider').boundingBox()).x, { intervals: [1] }).toBeGreaterThan(start.x);
  await button('Slider').click();
  expect(events()).toContain('click Slider');
});

test('should hit an element that the last click has moved', async ({ button, events }) => {
  for (let round = 0; round < 5; round++) {
    await button('Shove').click();
    await button('Slider').click();
  }
  expect(events()).toEqual(Array(5).fill(['click Shove', 'click Slider']).flat());
});

test('should not click through an overlay', async ({ button, events }) => {
  await button('Cover').click();
  expect(await failure(button('Underneath').click(BRIEFLY))).toContain('button "Curtain" lies over it');
  await button('Underneath').click({ force: true });
  await button('Underneath').click();
  expect(events()).toEqual(['click Cover', 'click Curtain', 'click Underneath']);
});

test('should not act under a modal dialog', async ({ app, button, events }) => {
  await button('Open dialog').click();
  const blocked = /the modal dialog "Question" blocks the window "Fixture"/;
  await expectRefusal((options) => button('Press me').click(options), blocked);
  expect(await failure(app.getByLabel('Name').fill('x', BRIEFLY))).toMatch(blocked);
  expect(await failure(app.window().close(BRIEFLY))).toMatch(blocked);
  await button('Cancel').click();
  await button('Press me').click();
  expect(events()).toEqual(['click Open dialog', 'click Cancel', 'click Press me']);
});

test('should act beside a dialog that is not modal', async ({ button, events }) => {
  for (const name of ['Modeless', 'In palette', 'Press me', 'In palette']) await button(name).click();
  expect(events()).toEqual(['click Modeless', 'click In palette', 'click Press me', 'click In palette']);
});

test('should not spend a click on closing a menu', async ({ button, desktop, menuItem, events }) => {
  await menuItem('File').click();
  await expectRefusal((options) => button('Hang').click(options), /an open popup \(with .*\) intercepts input/);
  await desktop.keyboard.press('Escape');
  await button('Rename').click();
  expect(events()).toEqual(['click Rename']);
});

test('should not spend a click on closing a popover', async ({ button, events }) => {
  await button('Open popover').click();
  await expectRefusal((options) => button('Press me').click(options), /an open pop(up|over).* intercepts input/);
  await button('Dismiss').click();
  await button('Press me').click();
  expect(events()).toEqual(['click Open popover', 'click Dismiss', 'click Press me']);
});

test('should raise a window that is behind another', async ({ button, events }) => {
  await button('Open window').click();
  await button('In second window').click();
  await button('Rename').click();
  await button('In second window').click();
  expect(events()).toEqual(['click Open window', 'click In second window', 'click Rename', 'click In second window']);
});

test('should notice at once that a second match has come, or that a name has changed', async ({ button, events }) => {
  await button('Press me').click();
  await button('Add twin').click();
  expect(await failure(button('Press me').click())).toContain('strict mode violation');
  expect(events()).toEqual(['click Press me', 'click Add twin']);

  await button('Rename').click();
  expect(await button('Rename').count()).toBe(0);
  expect(await button('Renamed').isVisible()).toBe(true);
});
