import { expect, failure, test } from '../support/test.js';

test('should refuse a control character and an unknown key, and type nothing', async ({ app, events }) => {
  expect(await failure(app.getByLabel('Code').fill('a\u0007'))).toContain('U+0007 at index 1');
  expect(await failure(app.getByLabel('Code').press('Enterr'))).toContain('Unknown key: "Enterr"');
  expect(events()).toEqual([]);
});
