/** For each matcher: a widget of the fixture app for which it holds, one for which it does not, and its arguments. */
export async function matcherCases(app, button) {
  const [press, serial, code, nothing] = [
    button('Press me'),
    app.getByLabel('Serial'),
    app.getByLabel('Code'),
    button('Nothing'),
  ];
  await press.focus();
  return [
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
}
