// Toolkits that no other suite has: AccessKit, and two that have no tree.
import { fileURLToPath } from 'node:url';
import { expect, test } from 'hands';
import { loggedEvents } from '../support/fixture-app.js';
import { failure } from '../support/test.js';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));

const TREELESS = {
  JavaFX: ['java', ['-p', '/usr/share/openjfx/lib', '--add-modules', 'javafx.controls', here('Palette.java')]],
  FLTK: ['/usr/bin/python3', ['-B', here('palette.py')]],
};

async function openToolbox(app) {
  await app.getByText('Window').click();
  await app.getByText('Panels').hover();
  await app.getByText('Toolbox').click();
}

for (const [toolkit, [command, args]] of Object.entries(TREELESS))
  test(`${toolkit}: should use menus and a modeless tool window by their pixels`, async ({ desktop }) => {
    const app = await desktop.launch(command, { args });
    const [main, tools] = ['Canvas', 'Tools'].map((title) => app.window({ title }));
    await openToolbox(app);
    for (const [window, text] of [
      [tools, 'Eraser'],
      [main, 'Publish'],
      [tools, 'Eraser'],
    ])
      await window.getByText(text).click();
    await expect.poll(() => loggedEvents(desktop.home)).toEqual(['Eraser', 'Publish', 'Eraser']);
  });

test('FLTK: should not click a window that a modal one blocks', async ({ desktop }) => {
  const app = await desktop.launch('/usr/bin/python3', { args: ['-B', here('palette.py'), 'modal'] });
  await openToolbox(app);
  await app.getByText('Eraser').click();
  expect(await failure(app.getByText('Publish').click({ timeout: 3000 }))).toContain('"Tools" blocks');
});

test.describe('Slint', () => {
  const env = { SLINT_BACKEND: 'winit-software' };
  const launchWindow = (desktop, name, SLINT_STYLE = 'fluent') =>
    desktop.launch(process.execPath, { args: [here('slint/main.js'), name], env: { ...env, SLINT_STYLE } });
  test.use({ launch: { command: process.execPath, args: [here('slint/main.js')], env } });

  test('should fill a field that does not tell its text, and keep the clipboard', async ({ app, desktop }) => {
    await desktop.clipboard.writeText('Kept');
    for (const text of ['Ada', 'Zoë', '']) {
      await app.getByLabel('Name').fill(text);
      await expect.poll(() => loggedEvents(desktop.home).at(-1).trim()).toBe(`Name ${text}`.trim());
    }
    expect(await desktop.clipboard.readText()).toBe('Kept');
  });

  test('should scroll to rows that have no nodes, and not call them absent', async ({ desktop }) => {
    const app = await launchWindow(desktop, 'Lists');
    for (const name of ['Row 25', 'Item 25']) {
      const row = app.getByRole('button', { name });
      expect(await failure(expect(row).toHaveCount(0, { timeout: 500 }))).toContain('scrolled');
      await row.click({ timeout: 30_000 });
      await expect.poll(() => loggedEvents(desktop.home).at(-1)).toBe(`click ${name}`);
    }
  });

  for (const style of ['fluent', 'material', 'cupertino', 'cosmic']) {
    for (const window of ['Form', 'Strip'])
      test(`should know a scroll view by its bar alone, in the ${style} ${window}`, async ({ desktop }) => {
        const app = await launchWindow(desktop, window, style);
        for (const hidden of [app.getByText('Payment failed'), app.getByRole('slider')])
          expect(await failure(expect(hidden).toHaveCount(0, { timeout: 500 }))).toContain('scrolled');
        for (const name of ['Last', 'First', 'Done']) await app.getByRole('button', { name }).click();
        await expect.poll(() => loggedEvents(desktop.home)).toEqual(['click Last', 'click First', 'click Done']);
      });

    test(`should count the rows that are on the screen, in the style ${style}`, async ({ desktop }) => {
      const app = await launchWindow(desktop, 'Plain', style);
      for (const widget of [app.getByLabel('Name'), app.getByRole('button', { name: 'Done' })]) {
        await widget.click();
        await expect(app.getByRole('button', { name: 'Row' }).filter({ inViewport: true })).toHaveCount(3);
      }
    });
  }

  test('should not call absent what a view with no sign of scrolling has left out', async ({ desktop }) => {
    const app = await launchWindow(desktop, 'Bare');
    const [error, buttons, timeout] = [app.getByText('Payment failed'), app.getByRole('button'), 500];
    for (const claim of [
      () => expect(error).toBeHidden({ timeout }),
      () => expect(error).not.toBeAttached({ timeout }),
      () => expect(buttons).toHaveCount(2, { timeout }),
      () => expect(app.window()).not.toContainText('Payment failed', { timeout }),
      () => expect(app.getByRole('group')).not.toContainText('Payment failed', { timeout }),
      () => expect(app.getByRole('group').filter({ hasNot: error })).toBeVisible({ timeout }),
      () => expect(app.getByRole('group').filter({ has: error, inViewport: true })).toHaveCount(0, { timeout }),
      () => expect(buttons.nth(1)).toHaveText('Done', { timeout }),
      () => expect(buttons.nth(2)).not.toBeInViewport({ timeout }),
      () => error.isVisible(),
    ])
      expect(await failure(claim()), `${claim}`).toContain('scrolled away');
  });

  test('should tell what is on the screen of such a view', async ({ desktop }) => {
    const app = await launchWindow(desktop, 'Bare');
    const [error, buttons] = [app.getByText('Payment failed'), app.getByRole('button').filter({ inViewport: true })];
    await expect(error).not.toBeInViewport();
    await expect(error.filter({ inViewport: true })).toBeHidden();
    await expect(buttons).toHaveText(['First', 'Done']);
    await expect(app.getByRole('dialog')).toBeHidden();
    await expect(app.window()).toMatchAriaSnapshot('- button "Done"');
    await buttons.first().hover();
    await desktop.mouse.wheel(0, 1000);
    await expect(error).toBeInViewport();
    await buttons.first().click();
    await expect.poll(() => loggedEvents(desktop.home)).toEqual(['click Last']);
  });

  test('should suggest a locator for a twin that can be used', async ({ desktop }) => {
    const app = await launchWindow(desktop, 'Twins');
    const twins = app.getByRole('button', { name: 'Add', exact: true });
    expect(await failure(twins.click())).toContain('.filter({ inViewport: true }).nth(1)');
    await twins.filter({ inViewport: true }).nth(1).click();
    await expect.poll(() => loggedEvents(desktop.home)).toEqual(['click second']);
  });

  test('should choose from a combo box that then goes away', async ({ desktop }) => {
    const app = await launchWindow(desktop, 'Once');
    await app.getByLabel('Size').selectOption('Large');
    await expect.poll(() => loggedEvents(desktop.home)).toEqual(['Size Large']);
  });

  test('should use its controls', async ({ app, desktop }) => {
    const logged = (line) => expect.poll(() => loggedEvents(desktop.home).at(-1)).toBe(line);
    await expect(app.getByText('Payment failed')).toBeVisible();
    await app.getByRole('button', { name: 'Press me' }).click();
    await logged('click Press me');
    await app.getByRole('checkbox', { name: 'Subscribe' }).check();
    await logged('Subscribe True');
    await app.getByRole('button', { name: 'Autosave' }).check();
    await logged('Autosave True');
    await app.getByLabel('Name').pressSequentially('Zoë');
    await logged('Name Zoë');
    await app.getByLabel('Colour').selectOption('Blue');
    await logged('Colour Blue');
    await app.getByRole('button', { name: 'Row 3' }).click();
    await logged('click Row 3');
  });

  test('should not take a state for known that AccessKit leaves out', async ({ app }) => {
    await expect(app.getByRole('checkbox', { name: 'Locked' })).toBeDisabled();
    for (const name of ['Name', 'Colour'])
      expect(await failure(app.getByLabel(name).inputValue())).toContain('does not expose');
    expect(await failure(app.getByRole('button', { name: 'Off' }).isEnabled())).toContain('whether');
    expect(await failure(expect(app.getByText('Row 25')).toHaveCount(0, { timeout: 1000 }))).toContain('scrolled');
  });
});
