// GTK 4.8 reports the box within a widget's padding, so baselines of the first format version are pictures of that.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { launchSketch } from '../support/fixture-app.js';
import { expect, failure, test } from '../support/test.js';

test('should accept a baseline of a content box, and notice a change in it', async ({ desktop }) => {
  const buttonOf = async (label, probe) => {
    const app = await launchSketch(desktop, 'gtk4', `add(Gtk.Button(label='${label}', focusable=False))`, { probe });
    return { app, button: app.getByRole('button', { name: label }) };
  };
  const plain = await buttonOf('Pay', false);
  const content = await plain.button.boundingBox();
  const path = test.info().snapshotPath('content.png');
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, await plain.button.screenshot());
  await plain.app.close();
  const probed = await buttonOf('Pay', true);
  expect((await probed.button.boundingBox()).width).toBeGreaterThan(content.width);
  await expect(probed.button).toHaveScreenshot('content.png');
  await probed.app.close();
  const { button } = await buttonOf('Buy', true);
  expect(await failure(expect(button).toHaveScreenshot('content.png', { timeout: 1000 }))).toMatch(/pixels.*differ/);
});
