// The inspector's page, in Playwright's Chromium.
import { expect as usualExpect } from './test.js';

/** The recorder reads the app between two keys, which on overloaded cores may take a second each time. */
export const expect = usualExpect.configure({ timeout: 30_000 });

const NO_DISPLAY = { DISPLAY: '', WAYLAND_DISPLAY: '' };

export async function open(page, project, args, env) {
  const run = project.startHands(args, { ...NO_DISPLAY, ...env });
  await expect.poll(run.output).toMatch(/inspector is at \S+\n/);
  const url = /inspector is at (\S+)/.exec(run.output())[1];
  await page.goto(url);
  return { ...run, url };
}

export const tool = (page, name) => page.getByRole('button', { name, exact: true });

/** Types the locator, and gives the middle of its match on the page. */
export async function find(page, locator) {
  await page.getByLabel('Locator').fill('');
  await expect(page.locator('#matches div')).toHaveCount(0);
  await page.getByLabel('Locator').fill(locator);
  await expect(page.getByLabel('Matches')).toHaveText('1 match');
  // In one step, since each repaint of the app replaces the mark.
  const { x, y, width, height } = await page
    .locator('#matches')
    .evaluate((marks) => marks.firstElementChild.getBoundingClientRect().toJSON());
  return [x + width / 2, y + height / 2];
}
