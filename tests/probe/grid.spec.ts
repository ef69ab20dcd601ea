import { expect, test } from '../support/test.js';
import { clickThrough, SIZES, WRAPPERS } from './grid.js';

for (const wrapper of Object.keys(WRAPPERS)) {
  for (const size of process.env.WHOLE_GRID ? SIZES : [18]) {
    test(`should land every click in GTK 4: ${wrapper} of ${size} px`, async ({ desktop, events }) => {
      expect(await clickThrough(desktop, wrapper, size)).toEqual(events());
    });

    test(`should land every click in GTK 4 without the probe: ${wrapper} of ${size} px`, async ({
      desktop,
      events,
    }) => {
      expect(await clickThrough(desktop, wrapper, size, { probe: false })).toEqual(events());
    });
  }
}
