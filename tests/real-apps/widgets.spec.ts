import { pythonApp } from '../support/fixture-app.js';
import { PAGE_OPENERS } from '../support/pages.js';
import { BRIEFLY, expect, failure, test } from '../support/test.js';

test('should find a toast of libadwaita, and not click through it', async ({ desktop, events }) => {
  const app = await PAGE_OPENERS.libadwaita(desktop, 'toast');
  await app.getByRole('button', { name: 'Delete' }).click();
  await expect(app.getByRole('alert')).toContainText('Deleted');
  expect(await failure(app.getByRole('button', { name: 'Beneath' }).click(BRIEFLY))).toContain('lies over it');
  await app.getByRole('alert').getByRole('button', { name: 'Undo' }).click();
  expect(events()).toEqual(['click Undo']);
});

test('should drag a slider to a value between the steps of its keys', async ({ desktop, events }) => {
  const app = await PAGE_OPENERS['GTK 3'](desktop, 'coarse');
  await app.getByRole('slider').setValue(73);
  expect(events().at(-1)).toBe('Coarse 73.0');
});

test('should not hang GTK 3 by an action that waits in a dialog', async ({ desktop, events }) => {
  const { command, args } = pythonApp('blocking.py');
  const app = await desktop.launch(command, { args });
  await app.getByRole('button', { name: 'Ask' }).performAction();
  await app.getByRole('dialog').getByRole('button', { name: 'Yes' }).performAction();
  await expect.poll(events).toEqual(['answered']);
});
