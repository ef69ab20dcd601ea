import { expect } from 'hands';

const DIGITS = [...'123456789'];
const CYCLE = [...DIGITS.map((key, index) => [key, DIGITS.slice(0, index + 1).join('')]), ['AC', '0']];

/** In galculator: finds a key, clicks it and asserts the display. Gives the mean time of that. */
export async function timeClicks(app, count) {
  const display = app.getByRole('textbox');
  await expect(display).toHaveText('0');
  const start = performance.now();
  for (let index = 0; index < count; index++) {
    const [name, shown] = CYCLE[index % CYCLE.length];
    await app.getByRole('button', { name, exact: true }).click();
    await expect(display).toHaveText(shown);
  }
  return (performance.now() - start) / count;
}
