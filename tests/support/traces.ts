// Reads traces: as files, and in Playwright's viewer.
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import yauzl from 'yauzl';

/** `files` has the bytes of each entry, and `events` the lines of all the .trace entries. */
export async function readTrace(path) {
  const zip = await promisify(yauzl.open)(path, { autoClose: false });
  const entries = [];
  await new Promise((resolve) => zip.on('entry', (entry) => entries.push(entry)).on('end', resolve));
  const files = {};
  for (const entry of entries)
    files[entry.fileName] = await buffer(await promisify(zip.openReadStream).call(zip, entry));
  zip.close();
  const lines = Object.entries(files).flatMap(([name, bytes]) =>
    name.endsWith('.trace') ? String(bytes).split('\n').filter(Boolean) : [],
  );
  const events = lines.map((line) => JSON.parse(line));
  return { files, events, ofType: (wanted) => events.filter(({ type }) => type === wanted) };
}

/** Starts a command of hands that serves a page, and opens that. */
export async function openServed(page, project, args) {
  const { output } = project.startHands(args);
  await expect.poll(output, { timeout: 30_000 }).toMatch(/http:\/\/\S+/);
  await page.goto(/http:\/\/\S*[^\s.]/.exec(output())[0]);
}

/** The viewer has two frames, and shows the one that it has last loaded. */
export function snapshotOf(page) {
  return page.frameLocator('iframe.snapshot-visible');
}

/** What the picker gives for a point, which is in logical pixels from the snapshot's corner. */
export async function pickAt(page, position) {
  const picker = page.getByRole('button', { name: 'Pick locator' }).first();
  const field = page.getByRole('tabpanel', { name: 'Locator' }).locator('.CodeMirror').first();
  const content = () => field.evaluate((element) => element.CodeMirror.getValue());
  await picker.click();
  await field.evaluate((element) => element.CodeMirror.setValue(''));
  await picker.evaluate((button) => button.classList.contains('toggled') || button.click());
  const frame = page.locator('iframe.snapshot-visible');
  const [box, width] = [await frame.boundingBox(), await frame.evaluate(({ offsetWidth }) => offsetWidth)];
  const [x, y] = [box.x + (position.x * box.width) / width, box.y + (position.y * box.width) / width];
  await expect(async () => {
    await page.mouse.move(x - 1, y);
    await page.mouse.click(x, y);
    await expect.poll(content, { timeout: 500, intervals: [20] }).not.toBe('');
  }).toPass({ timeout: 10_000 });
  return content();
}
