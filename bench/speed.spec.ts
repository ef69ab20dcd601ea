// Prints the figures of docs/speed.md. It asserts what the app shows, and never a time.
import { expect, startDesktop, test } from 'hands';

async function report(name, runs, measure) {
  const times = [];
  for (let run = 0; run < runs; run++) times.push(await measure());
  const [least, median, most] = [0, runs >> 1, runs - 1].map((index) => times.sort((a, b) => a - b)[index].toFixed(1));
  console.log(`${name}: ${median} ms (median of ${runs}, from ${least} to ${most})`);
}

test('seat', async () => {
  await report('seat ready', 21, async () => {
    const start = performance.now();
    const desktop = await startDesktop();
    const time = performance.now() - start;
    await desktop.close();
    return time;
  });
});

test('clicks', async ({ desktop }) => {
  const digits = [...'123456789'];
  const cycle = [...digits.map((key, index) => [key, digits.slice(0, index + 1).join('')]), ['AC', '0']];
  await report('find, click and verify', 5, async () => {
    const app = await desktop.launch('galculator');
    const display = app.getByRole('textbox');
    await expect(display).toHaveText('0');
    const start = performance.now();
    for (const [name, shown] of Array(10).fill(cycle).flat()) {
      await app.getByRole('button', { name, exact: true }).click();
      await expect(display).toHaveText(shown);
    }
    const time = (performance.now() - start) / 100;
    await app.close();
    return time;
  });
});
