import { expect } from 'hands';

/** A key of galculator stays down for 100 ms, and a press in that time only lifts it. */
const liftedKey = (app, name) => app.getByRole('button', { name, exact: true, pressed: false });

export async function enter(app, digits) {
  for (const digit of digits) await liftedKey(app, digit).click();
  await expect(app.getByRole('textbox')).toHaveText(digits);
}

export async function clearByKeyboard(desktop, app) {
  await liftedKey(app, 'AC').waitFor();
  await desktop.keyboard.press('Escape');
  await expect(app.getByRole('textbox')).toHaveText('0');
}
