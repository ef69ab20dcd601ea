// Prints what reading the screen adds to an absence, beside the same look at the tree alone.
import { test } from '@playwright/test';
// Not the bundle, whose classes are out of reach.
import { expect, startDesktop } from '../dist/index.js';
import { Eyes } from '../dist/locators/eyes.js';
import { Gaps } from '../dist/locators/query.js';
import { launchFixture, TOOLKITS } from '../tests/support/fixture-app.js';
import { median } from './report.js';

const ROUNDS = 40;

/** By name: how to launch it, and a button that repaints a part of it. */
const APPS = {
  galculator: [(desktop) => desktop.launch('galculator'), 'C'],
  kcalc: [(desktop) => desktop.launch('kcalc'), 'AC'],
  ...Object.fromEntries(TOOLKITS.map((toolkit) => [toolkit, [(desktop) => launchFixture(desktop, toolkit), 'Bold']])),
};

for (const [name, [launch, button]] of Object.entries(APPS)) {
  test(`an absence in ${name}`, async () => {
    test.slow();
    await using desktop = await startDesktop();
    const app = await launch(desktop);
    const time = async (readsScreen) => {
      const gaps = Gaps.prototype;
      const { mayLookFurther } = gaps;
      const { anticipate } = Eyes.prototype;
      if (!readsScreen) gaps.mayLookFurther = () => false;
      if (!readsScreen) Eyes.prototype.anticipate = () => {};
      const start = performance.now();
      await expect(app.getByText('Payment failed')).toBeHidden();
      gaps.mayLookFurther = mayLookFurther;
      Eyes.prototype.anticipate = anticipate;
      return performance.now() - start;
    };
    const compare = async (before) => {
      const times = [[], []];
      for (let round = 0; round < 2 * ROUNDS; round++) {
        await before();
        // In pairs, so that both meet a toggle button in each of its states.
        const side = (round >> 1) % 2;
        times[side].push(await time(side === 1));
      }
      const [tree, both] = times.map(median);
      return `${both.toFixed(1)} ms against ${tree.toFixed(1)}, ratio ${(both / tree).toFixed(2)}`;
    };
    await time(false);
    const first = await time(true);
    const still = await compare(() => {});
    const clicked = await compare(() => app.getByRole('button', { name: button, exact: true }).click());
    console.log(`${name}: the first ${first.toFixed(0)} ms; again ${still}; after a click ${clicked}`);
  });
}
