// Visual regression tests. After a change that was meant, `npm start -- -u` renews the baselines.
import { expect, test } from 'hands';

test.use({ launch: { command: 'galculator' } });

test('galculator looks as it did', async ({ app, desktop }) => {
  await expect(app).toHaveScreenshot('start.png');

  await desktop.keyboard.type(`${Date.now() % 1000}`);
  await expect(app).toHaveScreenshot('any-number.png', { mask: [app.getByRole('textbox')] });
});

test.describe('in the dark', () => {
  test.use({ colorScheme: 'dark' });

  test('a key looks as it did', async ({ app }) => {
    await expect(app.getByRole('button', { name: 'sqrt' })).toHaveScreenshot('dark-key.png');
  });
});

test('galculator keeps its structure', async ({ app }) => {
  await expect(app).toMatchAriaSnapshot(`
    - window "galculator":
      - menubar:
        - menuitem "File"
        - menuitem "Help"
      - textbox: /^0$/
      - button "7"
      - button "="
  `);
});

test('galculator has no accessibility faults but a known one', async ({ app }) => {
  await expect(app).toPassAccessibilityAudit({
    allow: [{ rule: 'unlabelled-field', locator: app.getByRole('textbox') }],
  });
});
