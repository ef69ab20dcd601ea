// A Tk app has no accessibility tree, so getByText reads the screen.
import { join } from 'node:path';
import { expect, test } from 'hands';

test.use({ launch: { command: '/usr/bin/python3', args: [join(import.meta.dirname, 'kitchen.py')] } });

test('a Tk app takes an order', async ({ app }) => {
  for (const dish of ['Dumplings', 'Pancakes']) await app.getByText('Add').rightOf(app.getByText(dish)).click();
  await expect(app.getByText('Total')).toHaveText('Total: 19 euros');
  await expect(app.getByText('Nothing ordered')).toBeHidden();

  await app.window().pressSequentially('Table 4');
  await app.getByText('Send order').click();
  expect((await app.waitForExit()).stdout).toBe('Table 4: Dumplings, Pancakes\n');
});
