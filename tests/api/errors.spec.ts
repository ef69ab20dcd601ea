import { errors } from 'hands';
import { BRIEFLY, expect, failure, test } from '../support/test.js';

/** How often a line was logged depends on the machine. */
const message = async (promise) => (await failure(promise)).replace(/\d+ × /g, '');

test('should suggest the nearest locators for a name that is not found', async ({ button }) => {
  expect(await message(button('Opn dialog').click(BRIEFLY))).toBe(`locator.click: Timeout 200ms exceeded.
Call log:
  - waiting for getByRole('button', { name: 'Opn dialog', exact: true })
  - element(s) not found
  - did you mean getByRole('button', { name: 'Open dialog', exact: true })
`);
});

test('should point out a wrong role, a hidden match and a wrong title', async ({ app, button, menuItem }) => {
  expect(await message(button('Subscribe').click(BRIEFLY))).toContain(
    "did you mean getByRole('checkbox', { name: 'Subscribe'",
  );
  expect(await message(menuItem('Quit').click(BRIEFLY))).toContain('menuitem "Quit" exists but is hidden');
  expect(await message(app.getByRole('slider').click(BRIEFLY))).toContain(
    'the roles here are: button, checkbox, combobox',
  );
  expect(await message(app.window({ title: 'x y' }).close(BRIEFLY))).toContain("the app's windows are: 'Fixture'");
});

test('should list the matches of an ambiguous locator', async ({ app }) => {
  expect(await message(app.getByRole('button', { name: 'Open' }).click())).toBe(
    `locator.click: strict mode violation: getByRole('button', { name: 'Open' }) resolved to 3 elements:
    1) button "Open dialog" aka getByRole('button', { name: 'Open dialog', exact: true })
    2) button "Open window" aka getByRole('button', { name: 'Open window', exact: true })
    3) button "Open popover" aka getByRole('button', { name: 'Open popover', exact: true })

Call log:
  - waiting for getByRole('button', { name: 'Open' })
`,
  );
  expect(await message(expect(app.getByRole('button')).not.toBeVisible())).toContain('strict mode violation');
});

test('should say what stood in the way of an action, at the line that asked for it', async ({ button }) => {
  const error = await button('Disabled')
    .click(BRIEFLY)
    .catch((reason) => reason);
  expect(error).toBeInstanceOf(errors.TimeoutError);
  expect(error.stack.split('\n').find((line) => line.startsWith('    at '))).toContain('errors.spec.ts');
  expect(await message(Promise.reject(error))).toBe(`locator.click: Timeout 200ms exceeded.
Call log:
  - waiting for getByRole('button', { name: 'Disabled', exact: true })
  - locator resolved to button "Disabled" in the window "Fixture"
  - element is not enabled
`);
});

test('should say what an assertion expected and saw', async ({ app }) => {
  expect(await message(expect(app.getByLabel('Serial')).toHaveText('B-2', BRIEFLY))).toBe(
    `expect(locator).toHaveText(expected) failed

Locator:  getByLabel('Serial')
Expected: "B-2"
Received: "A-1"
Timeout:  200ms

Call log:
  - waiting for getByLabel('Serial')
  - locator resolved to textbox "Serial", which gave "A-1"
`,
  );
});

test('should refuse a role or an option that could never match', async ({ app }) => {
  expect(() => app.getByRole('buton')).toThrow("no widget has the role 'buton'. The roles are: alert,");
  expect(() => app.getByRole('button', { nmae: 'x' })).toThrow('getByRole has no option "nmae"');
  expect(() => app.getByText(undefined)).toThrow('Expected a string or a regular expression');
  expect(() => expect(app.getByText('Pad')).toHaveTitle('x')).toThrow('only be used with a Window');
  expect(await message(app.window().resize(10, 10, { timeout: 1500 }))).toMatch(
    /asked to be 10x10, but its app made it \d+x\d+/,
  );
});

test("should work with expect's configure, soft, poll, toPass and extend", async ({ app }) => {
  const serial = app.getByLabel('Serial');
  expect(await message(expect.configure({ timeout: 7 })(serial).toBeEmpty())).toContain('Timeout:  7ms');
  expect(await message(expect(serial, 'my words').toBeEmpty(BRIEFLY))).toContain('my words');
  await expect.soft(serial).toHaveText('A-1');
  await expect.poll(() => serial.inputValue()).toBe('A-1');
  await expect(() => expect(serial).toBeVisible()).toPass();
  const extended = expect.extend({ toBeSerial: async (locator) => ({ pass: (await locator.inputValue()) === 'A-1' }) });
  await extended(serial).toBeSerial();
  await extended(serial).toBeVisible();
});
