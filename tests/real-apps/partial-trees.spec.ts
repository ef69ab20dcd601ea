import { pythonApp } from '../support/fixture-app.js';
import { BRIEFLY, expect, failure, test } from '../support/test.js';

test.use({ launch: pythonApp('lists.py'), probe: false });

test('should never take a row that is filtered out for one that is scrolled away, without the probe', async ({
  app,
  button,
}) => {
  await expect(button('Even 38')).toBeVisible();
  await app.getByPlaceholder('Filter').fill('Odd');
  expect(await failure(expect(button('Even 38')).toBeVisible(BRIEFLY))).toContain('hidden or scrolled away');
  expect(await failure(expect(button('Odd 39')).toBeHidden(BRIEFLY))).toContain('hidden or scrolled away');
  await app.getByPlaceholder('Filter').fill('Odd 7');
  await expect(button('Even 38')).toBeHidden();
  await expect(button('Odd 7')).toBeInViewport();
});
