// Prints the figures of docs/speed.md. It asserts what is found, and never a time.

import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, startDesktop, test } from 'hands';
import { Progress } from '../dist/base/progress.js';
import { currentMatches } from '../dist/engine/wait.js';
import { centre, containsBox, containsPoint } from '../dist/model/geometry.js';
import { decodePng } from '../dist/model/image/png.js';
import { toTemplate } from '../dist/model/image/template.js';
import { flatten } from '../dist/model/traversal.js';
import { findImage } from '../dist/sources/pixels/image-search.js';
import { median } from './report.js';

test.describe.configure({ timeout: 180_000 });

test('a 64x32 template on a 1600x1000 frame', async ({ desktop }, testInfo) => {
  const app = await desktop.launch('gtk3-widget-factory');
  const [framePath, templatePath] = ['frame.png', 'template.png'].map((name) => testInfo.outputPath(name));
  const frame = decodePng(await desktop.screenshot({ path: framePath }), 'The frame');
  const places = [];
  for (const text of ['Page 2', 'Middle', 'chaotic', 'link button', 'Groove']) {
    const { x, y } = centre(await app.getByScreenText(text, { exact: true }).boundingBox());
    const clip = { x: x - 32, y: y - 16, width: 64, height: 32 };
    places.push({ text, clip, png: await desktop.screenshot({ clip }) });
  }
  await app.close();

  for (const { text, clip, png } of places) {
    await writeFile(templatePath, png);
    const template = toTemplate(decodePng(png, 'It'), 'It');
    const times = [];
    while (times.length < 21) {
      const start = performance.now();
      const { matches } = await findImage(frame, template, { scale: 1, threshold: 0.8 });
      times.push(performance.now() - start);
      expect(matches.map(({ box }) => box)).toEqual([clip]);
    }
    const peer = JSON.parse(
      execFileSync('/usr/bin/python3', [join(import.meta.dirname, 'match_template.py'), framePath, templatePath]),
    );
    expect(peer.place).toEqual([clip.x, clip.y]);
    const [ours, theirs] = [median(times), median(peer.times)];
    console.log(
      `"${text}": ${ours.toFixed(1)} ms, OpenCV ${theirs.toFixed(1)} ms, ratio ${(ours / theirs).toFixed(2)}`,
    );
  }
});

const preferences =
  (...path) =>
  async (app) => {
    await app.menu(...path).click();
    return app.getByRole('dialog');
  };

/** By command: its arguments, and how to get to the window that is read. */
const SCREENS = {
  mousepad: [[], preferences('Edit', /^Preferences/)],
  'gtk3-demo': [[], (app) => app.window()],
  'gtk4-widget-factory': [[], (app) => app.window()],
  keepassxc: [
    ['--config', 'keepassxc.ini'],
    (app) =>
      app
        .menu('Tools', 'Settings')
        .click()
        .then(() => app.window()),
  ],
  localc: [['--norestore', '--nologo'], preferences('Format', /^Page Style/)],
};

const LABEL_ROLES = /^(text|menuitem.*|tab|checkbox|radio|columnheader|button|cell|link|listitem|treeitem)$/;

/** An icon's name is in the tree but not on the screen, and neither is all of a text that is cut short. */
function isVisibleLabel({ role, visible, text, box, clip }) {
  const narrowest = Math.min(400, 6 * text.trim().length + (role === 'button' ? 16 : 0));
  return (
    LABEL_ROLES.test(role) && visible && /[\p{L}\p{N}]/u.test(text) && box?.width >= narrowest && containsBox(clip, box)
  );
}

test.describe('OCR', () => {
  const totals = { labels: 0, found: 0, exact: 0, wrong: 0 };
  test.use({ homeTemplate: '../examples/libreoffice-home' });
  test.afterAll(() => console.log('OCR in all:', totals, `${((100 * totals.found) / totals.labels).toFixed(1)}%`));

  for (const [command, [args, open]] of Object.entries(SCREENS)) {
    test(command, async ({ desktop }) => {
      await writeFile(
        join(desktop.home, 'keepassxc.ini'),
        '[General]\nUpdateCheckMessageShown=true\n[GUI]\nCheckForUpdates=false\n',
      );
      const window = await open(await desktop.launch(command, { args }));
      await window.screenshot({ path: test.info().outputPath('window.png') });
      const nodes = flatten(
        await currentMatches(window.constructor.targetOf(window), new Progress(20_000), true, ['text']),
      );
      const placesOf = async (text, exact) =>
        (
          await currentMatches(
            window.constructor.targetOf(window.getByScreenText(text, { exact })),
            new Progress(20_000),
            false,
          ).catch((error) => (/OCR is not sure/.test(error.message) ? [] : Promise.reject(error)))
        ).map(({ box }) => centre(box));
      const start = performance.now();
      await placesOf(/./, false);
      const firstRead = performance.now() - start;

      const counts = { labels: 0, found: 0, exact: 0, wrong: 0 };
      const missed = [];
      for (const { text, box } of nodes.filter(isVisibleLabel)) {
        const [loose, exact] = [await placesOf(text, false), await placesOf(text, true)];
        const says = (node) =>
          node.text.replace(/\s+/g, ' ').toLowerCase().includes(text.replace(/\s+/g, ' ').trim().toLowerCase());
        const isRight = (point) => nodes.some((node) => node.box && containsPoint(node.box, point) && says(node));
        counts.labels++;
        if (loose.some((point) => containsPoint(box, point))) counts.found++;
        else missed.push(text);
        if (exact.some((point) => containsPoint(box, point))) counts.exact++;
        // A click needs a single match.
        if ([loose, exact].some((points) => points.length === 1 && !isRight(points[0]))) counts.wrong++;
      }
      for (const [name, count] of Object.entries(counts)) totals[name] += count;
      console.log(command, counts, `first read ${Math.round(firstRead)} ms; missed:`, missed);
    });
  }
});

for (const command of ['galculator', 'gnome-text-editor', 'kcalc', 'featherpad']) {
  test(`20 launches of ${command}`, async () => {
    const pictures = new Set();
    for (let launches = 0; launches < 20; launches++) {
      const desktop = await startDesktop();
      const png = await desktop
        .launch(command)
        .then((app) => app.screenshot())
        .finally(() => desktop.close());
      pictures.add(createHash('sha1').update(png).digest('hex'));
    }
    console.log(`20 launches of ${command}: ${pictures.size} distinct`);
    expect(pictures.size).toBe(1);
  });
}
