import { matcherCases } from '../support/matcher-cases.js';
import { BRIEFLY, expect, failure, test } from '../support/test.js';

test('should pass each matcher when it holds, and its negation when it does not', async ({ app, button }) => {
  for (const [matcher, yes, no, ...args] of await matcherCases(app, button)) {
    await expect(yes)[matcher](...args);
    await expect(no).not[matcher](...args);
  }
});

test('should wait for what is asserted', async ({ app, button }) => {
  await button('Later').click();
  await expect(app.getByText('Leaving soon')).toBeHidden();
  await expect(button('Sleeper')).toBeEnabled();
  await button('Arrived').waitFor();
  await expect(app.getByText('Clicked')).toHaveText('clicked later', { ignoreCase: true });
});

test('should not call a dialog hidden that the last click has opened', async ({ app, button }) => {
  for (let round = 0; round < 3; round++) {
    await button('Open dialog').click();
    expect(await failure(expect(app.getByRole('dialog')).toBeHidden(BRIEFLY))).toContain('Received: visible');
    await button('OK').click();
    await expect(app.getByRole('dialog')).toBeHidden();
  }
});
