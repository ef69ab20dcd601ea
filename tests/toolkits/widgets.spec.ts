import { BRIEFLY, expect, failure, test } from '../support/test.js';

test('should focus and fill a spin button without stepping it', async ({ app, button, events }) => {
  await button('Table').click();
  const amount = app.getByRole('spinbutton', { name: 'Amount' });
  await amount.focus();
  await amount.click();
  await amount.fill('7');
  await amount.press('Enter');
  await expect(amount).toHaveValue('7');
  expect(events()).toEqual(['click Table', 'Amount 7']);
});

test("should hit a table's cells and not its header, or say that it cannot see them", async ({
  app,
  button,
  events,
}) => {
  await button('Table').click();
  const cell = (name) => app.getByRole('cell', { name, exact: true });
  if (test.info().project.name === 'gtk4') {
    await app.getByRole('spinbutton').waitFor();
    expect(await failure(expect(cell('Key 1')).toBeHidden(BRIEFLY))).toContain('does not expose its rows');
    const window = app.window({ title: 'Table' });
    for (const absent of [
      () => expect(window).not.toContainText('Key 59', BRIEFLY),
      () => expect(window.filter({ hasText: 'Key 59' })).toBeHidden(BRIEFLY),
      () => expect(window.filter({ hasNotText: 'Key 59' })).toBeVisible(BRIEFLY),
    ])
      expect(await failure(absent())).toContain('does not expose what a part of it shows');
    expect(await failure(expect(app.getByLabel('Colour')).not.toHaveText('Red'))).toContain('does not expose what');
    return;
  }
  const rows = [30, 9, 8, 7, 6, 5, 0];
  for (const row of rows) await cell(`Value ${row}`).dblclick();
  expect(events().slice(1)).toEqual(rows.map((row) => `row ${row}`));
  await expect(app.getByRole('cell', { name: /Key|Value/ }).nth(25)).toHaveText('Value 12');
  await expect(app.getByLabel('Colour')).toHaveText('Red');
});
