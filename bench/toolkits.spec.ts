// Prints the time to find, click and verify in each toolkit.
import { expect, test } from 'hands';
import { openInChromium, servePage } from '../tests/support/browsers.js';
import { launchFixture, TOOLKITS } from '../tests/support/fixture-app.js';
import { report } from './report.js';

const SIZES = ['Large', 'Small'];
const PAGE = SIZES.map((name) => `<p><label><input type="radio" name="size">${name}</label>`).join('');

for (const toolkit of [...TOOLKITS, 'Chromium']) {
  test(toolkit, async ({ desktop }) => {
    const app = await (toolkit === 'Chromium'
      ? openInChromium(desktop, (await servePage(desktop.home, PAGE)).url)
      : launchFixture(desktop, toolkit));
    const times = [];
    while (times.length < 51) {
      const name = SIZES[times.length % 2];
      const choice = app.getByRole('radio', { name }).or(app.getByRole('checkbox', { name }));
      const start = performance.now();
      await choice.click();
      await expect(choice).toBeChecked();
      times.push(performance.now() - start);
    }
    report(`find, click and verify in ${toolkit}`, times);
  });
}
