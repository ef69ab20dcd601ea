// Painting out the caret changes nothing else in a picture.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { eraseCaret } from '../../dist/model/image/caret.js';
import { boundsOf } from '../../dist/model/image/image.js';
import { decodePng, encodePng } from '../../dist/model/image/png.js';
import { openPage } from '../support/browsers.js';
import { expect, test } from '../support/test.js';

test('should paint out the caret, and neither a letter nor a gap between two lines', async ({ desktop }) => {
  const app = await openPage(
    desktop,
    `<textarea aria-label="Notes">one\ntwo three</textarea>
    <input aria-label="Command" style="caret-color: transparent; font-size: 24px" value="list all">`,
  );
  const [notes, command] = [app.getByLabel('Notes'), app.getByLabel('Command')];
  await notes.press('Control+End');
  const atTheEnd = await notes.screenshot();
  expect(await notes.screenshot({ caret: 'initial' })).not.toEqual(atTheEnd);
  await notes.press('ArrowUp');
  expect(await notes.screenshot()).toEqual(atTheEnd);
  await command.fill('a | more');
  expect(await command.screenshot()).toEqual(await command.screenshot({ caret: 'initial' }));
});

test('should still pass a stored baseline that has a gap painted over in place of the caret', async ({ desktop }) => {
  const notes = (await openPage(desktop, '<textarea>one\ntwo three</textarea>')).getByRole('textbox');
  await notes.press('Control+End');
  const image = decodePng(await notes.screenshot({ caret: 'initial' }), 'The picture');
  const stored = encodePng(eraseCaret(image, 1, { field: boundsOf(image), controls: [] }));
  expect(stored).not.toEqual(await notes.screenshot());
  const path = test.info().snapshotPath('stored.png');
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, stored);
  await expect(notes).toHaveScreenshot('stored.png');
});
