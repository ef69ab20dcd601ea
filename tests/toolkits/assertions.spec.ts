import { BRIEFLY, expect, failure, test } from '../support/test.js';

test('should pass each matcher when it holds, and fail it when it does not', async ({ app, button }) => {
  const [press, serial, code, nothing] = [
    button('Press me'),
    app.getByLabel('Serial'),
    app.getByLabel('Code'),
    button('Nothing'),
  ];
  await press.focus();
  const cases = [
    ['toBeVisible', press, nothing],
    ['toBeHidden', nothing, press],
    ['toBeAttached', press, nothing],
    ['toBeEnabled', press, button('Disabled')],
    ['toBeDisabled', button('Disabled'), press],
    ['toBeChecked', app.getByLabel('Small'), app.getByLabel('Large')],
    ['toBeFocused', press, code],
    ['toBeEditable', code, serial],
    ['toBeEmpty', code, serial],
    ['toBeInViewport', press, button('Row 40')],
    ['toHaveText', serial, press, 'A-1'],
    ['toContainText', press, serial, 'ess m'],
    ['toHaveValue', serial, code, /^A-\d$/],
    ['toHaveCount', app.getByRole('tab'), press, 2],
    ['toHaveRole', press, code, 'button'],
    ['toHaveAccessibleName', code, serial, 'Code'],
    ['toHaveAccessibleDescription', press, serial, 'Logs a click'],
  ];
  for (const [matcher, yes, no, ...args] of cases) {
    await expect(yes)[matcher](...args);
    await expect(no).not[matcher](...args);
    expect(await failure(expect(no)[matcher](...args, { timeout: 1 }))).toContain(`.${matcher}(`);
    expect(await failure(expect(yes).not[matcher](...args, { timeout: 1 }))).toContain(`.not.${matcher}(`);
  }
});

test('should wait for what is asserted', async ({ app, button }) => {
  await button('Later').click();
  await expect(app.getByText('Leaving soon')).toBeHidden();
  await expect(button('Sleeper')).toBeEnabled();
  await button('Arrived').waitFor();
  await expect(app.getByText('Clicked')).toHaveText('clicked later', { ignoreCase: true });
});

test('should not pass a negated matcher for want of an element, or for a wrong argument', async ({ button }) => {
  for (const [matcher, ...args] of [['toBeEnabled'], ['toBeChecked'], ['toHaveText', 'x'], ['toBeFocused']]) {
    expect(await failure(expect(button('Nothing')).not[matcher](...args, { timeout: 1 }))).toContain(
      'element(s) not found',
    );
  }
  for (const [matcher, argument, cause] of [
    ['toHaveRole', 'buton', "no widget has the role 'buton'"],
    ['toBeInViewport', { ratio: 50 }, 'from 0 to 1'],
    ['toBeChecked', { cheked: false }, 'has no option "cheked"'],
  ])
    expect(await failure((async () => expect(button('Press me')).not[matcher](argument))())).toContain(cause);
});

test('should not call a dialog hidden that the last click has opened', async ({ app, button }) => {
  for (let round = 0; round < 3; round++) {
    await button('Open dialog').click();
    expect(await failure(expect(app.getByRole('dialog')).toBeHidden(BRIEFLY))).toContain('toBeHidden() failed');
    await button('OK').click();
    await expect(app.getByRole('dialog')).toBeHidden();
  }
});
