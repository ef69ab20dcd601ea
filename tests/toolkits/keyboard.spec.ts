import { UNICODE } from '../support/fixture-app.js';
import { BRIEFLY, expect, expectRefusal, failure, test } from '../support/test.js';

test('should fill, replace and clear', async ({ app, events }) => {
  const name = app.getByLabel('Name', { exact: true });
  for (const text of ['Ada', 'Grace Hopper', 'Grace Hopper']) {
    await name.fill(text);
    expect(events().at(-1)).toBe(`Name ${text}`);
    expect(await name.inputValue()).toBe(text);
  }
  await name.clear();
  expect(events().at(-1)).toBe('Name ');
  await expect(name).toBeEmpty();
});

test('should type any Unicode text, all of ASCII, and more characters than a keyboard has keys', async ({
  app,
  events,
}) => {
  await app.getByPlaceholder('Search here').pressSequentially(UNICODE);
  expect(events().at(-1)).toBe(`Search ${UNICODE}`);
  await expect(app.getByPlaceholder('Search here')).toHaveValue(UNICODE);

  const range = (start, length) => String.fromCodePoint(...Array.from({ length }, (_, index) => start + index));
  const text = range(0x20, 95) + range(0xa1, 12) + range(0x4e00, 150);
  await app.getByLabel('Notes').fill(text);
  expect(events().at(-1)).toBe(`Notes ${text}`);
});

test('should fill lines into a text view, but not into a field', async ({ app, events }) => {
  await app.getByLabel('Notes').fill('one\r\ntwo\n\tthree');
  await expect(app.getByLabel('Notes')).toHaveValue('one\ntwo\n\tthree');
  expect(await failure(app.getByLabel('Code').fill('a\nb'))).toContain('single-line field');
  expect(events().at(-1)).toBe('Notes one\\ntwo\\n\tthree');
});

test('should fail a fill of which the field keeps only a part', async ({ app }) => {
  await expectRefusal((options) => app.getByLabel('Code').fill('abcdef', options), /'abc' in place of 'abcdef'/);
  await app.getByLabel('Code').fill('xyz');
  await expect(app.getByLabel('Code')).toHaveValue('xyz');
});

test('should not fill what takes no text', async ({ app, button }) => {
  expect(await failure(app.getByLabel('Serial').fill('x', BRIEFLY))).toContain('element is not editable');
  await expectRefusal(
    (options) => app.getByLabel('Serial').fill('x', { force: true, ...options }),
    /did not take the input/,
  );
  expect(await failure(button('Press me').fill('x'))).toContain('it is not a text field');
  await expect(app.getByLabel('Serial')).toHaveValue('A-1');
});

test('should keep text and caret when the focus comes back', async ({ app, events }) => {
  for (const label of ['Name', 'Notes']) {
    await app.getByLabel(label).fill('Aa');
    await app.getByLabel(label).press('ArrowLeft');
    await app.getByLabel('Code').fill('1');
    await app.getByLabel(label).pressSequentially('d');
    expect(events().at(-1)).toBe(`${label} Ada`);
  }
});

test('should press keys and shortcuts', async ({ app, desktop, events }) => {
  const name = app.getByLabel('Name', { exact: true });
  await name.fill('abc');
  for (const key of ['Shift+ArrowLeft', 'Backspace', 'Z', 'Shift+KeyY', 'é', 'Digit1', '+']) await name.press(key);
  await name.press('Enter');
  await desktop.keyboard.press('Control+N');
  await expect.poll(() => events().slice(-3)).toEqual(['Name abZYé1+', 'activate Name', 'menu New']);
});

test('should type the text as given, whatever is held or locked', async ({ app, desktop, events }) => {
  await app.getByLabel('Notes').focus();
  await desktop.keyboard.press('CapsLock');
  await desktop.keyboard.down('Shift');
  await desktop.keyboard.type('aB1é');
  await desktop.keyboard.up('Shift');
  expect(events().at(-1)).toBe('Notes aB1é');
});

test('should focus a button without clicking it, and say that a label cannot take the focus', async ({
  app,
  button,
  events,
}) => {
  await button('Rename').focus();
  await expect(button('Rename')).toBeFocused();
  await expect(button('Press me')).not.toBeFocused();
  expect(events()).toEqual([]);
  await button('Later').press('Space');
  await expect.poll(events).toEqual(['click Later']);
  expect(await failure(app.getByText('Pad').focus())).toContain('cannot take the keyboard focus');
});

test('should fill a password, and never give it back', async ({ app, events }) => {
  const password = app.getByRole('textbox', { name: 'Password' });
  await password.fill('hunter1');
  await password.fill('hunter2');
  expect(events().at(-1)).toBe('Password hunter2');
  expect(await password.textContent()).toBe('•••••••');
  await expect(password).not.toBeEmpty();
  expect(await failure(expect(password).not.toHaveValue('other'))).toContain('password field is not read');
  const message = await failure(expect(password).toHaveText('hunter'));
  expect(message).toContain('password field is not read');
  expect(message).not.toContain('hunter2');
});

test('should type into a dialog', async ({ app, button, events }) => {
  await button('Open dialog').click();
  await app.getByRole('dialog').getByLabel('Answer').fill('42');
  expect(events().at(-1)).toBe('Answer 42');
});
