import { readFileSync } from 'node:fs';
import { expect, test } from 'hands';
import { overlaps } from '../../dist/model/geometry.js';
import { alignLines } from '../../dist/model/image/align-lines.js';
import { contrastRatio } from '../../dist/model/image/contrast.js';
import { blankImage, boundsOf, crop, draw, fillBox } from '../../dist/model/image/image.js';
import { findPhrases } from '../../dist/model/image/phrases.js';
import { decodePng } from '../../dist/model/image/png.js';
import { toTemplate } from '../../dist/model/image/template.js';
import { findImage } from '../../dist/sources/pixels/image-search.js';
import { findLines, readLines, readText } from '../../dist/sources/pixels/ocr-process.js';
import { launchPython } from '../support/fixture-app.js';
import { paint, writePng } from '../support/png.js';
import { seeded } from '../support/seeded.js';

/** Blocks of random colours. */
function mosaic(random, width, height, block) {
  const colours = new Map();
  return paint(width, height, (x, y) => {
    const key = `${Math.floor(x / block)} ${Math.floor(y / block)}`;
    if (!colours.has(key)) colours.set(key, [random(256), random(256), random(256)]);
    return colours.get(key);
  });
}

test('should decode every kind of PNG to the same pixels', () => {
  const grey = paint(13, 9, (x, y) => Array(3).fill(((x + y) % 4) * 85));
  const clear = paint(13, 9, (x, y) => [...Array(3).fill((x % 2) * 255), y % 2 ? 255 : 128]);
  const kinds = [
    ...[0, 2].flatMap((kind) => [8, 16].map((depth) => [grey, { kind, depth }])),
    ...[4, 6].flatMap((kind) => [8, 16].map((depth) => [clear, { kind, depth }])),
    ...[2, 4, 8].map((depth) => [clear, { kind: 3, depth }]),
  ];
  for (const [image, options] of kinds) {
    for (const interlaced of [false, true])
      expect(decodePng(writePng(image, { ...options, interlaced }), 'It'), JSON.stringify(options)).toEqual(image);
  }
});

test('should find every exact copy, of any size and grain, at any place', async () => {
  const random = seeded(4);
  for (let round = 0; round < 150; round++) {
    const block = [1, 2, 3, 5, 9, 20][round % 6];
    const [width, height] = [2 * block + 3 + random(120), 2 * block + 3 + random(60)];
    const frame = mosaic(random, 2 * width + random(90), height + random(90), 1 + random(12));
    const wanted = mosaic(random, width, height, block);
    const room = { x: frame.width - 2 * width, y: frame.height - height };
    const places = [
      { x: random(room.x + 1), y: random(room.y + 1) },
      { x: frame.width - width, y: round % 2 ? room.y : 0 },
    ];
    for (const place of places) draw(frame, wanted, place);
    const { matches } = await findImage(frame, toTemplate(wanted, 'It'), { scale: 1, threshold: 0.8 });
    const found = matches.map(({ box: { x, y }, score }) => ({ x, y, score })).sort((a, b) => a.x - b.x);
    expect(found, `round ${round}`).toEqual(places.map((place) => ({ ...place, score: 1 })));
  }
});

test('should match no word that was read unsurely, and no other digit', () => {
  const line = (...words) => [
    words.map(([text, confidence = 0.95], index) => ({
      text,
      confidence,
      box: { x: index * 44, y: 0, width: 40, height: 10 },
    })),
  ];
  expect(findPhrases(line(['Save'], ['As', 0.2]), 'Save', true)).toEqual([]);
  expect(findPhrases(line(['Save'], ['As', 0.2]), /Save .+/)).toEqual([]);
  expect(findPhrases(line(['Page'], ['l0']), 'Page 10')).toEqual([]);
  expect(findPhrases(line(['ltem'], ['(a)…']), 'Item (a)...', true)).toHaveLength(1);
  expect(findPhrases(line(['One'], ['two'], ['three']), 'two')).toEqual([
    { text: 'One two three', box: { x: 44, y: 0, width: 40, height: 10 } },
  ]);
});

test('should recognise only the lines that have changed, and outlive its reader', async ({ desktop }) => {
  const app = await launchPython(desktop, 'treeless.py', 'form');
  const read = async () => readText(decodePng(await app.screenshot(), 'It'), 1, 'eng');
  await read();
  expect((await read()).recognised).toBe(0);
  await desktop.keyboard.type(`run ${process.pid}`);
  await expect.poll(async () => (await read()).recognised).toBeGreaterThan(0);

  const children = readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').match(/\d+/g);
  const reader = children.find((pid) => readFileSync(`/proc/${pid}/comm`, 'utf8') === 'hands-ocr\n');
  const image = crop(decodePng(await app.screenshot(), 'It'), { x: 0, y: 0, width: 200, height: 200 });
  process.kill(Number(reader), 'SIGKILL');
  // This asks at once, before the reader's end can have been noticed.
  await expect(readLines(image, 1, 'eng', [{ x: 3, y: 3, width: 97, height: 19 }])).rejects.toThrow(
    'The text reader has ended: SIGKILL',
  );
  await expect(app.getByText('Save As')).toBeVisible();
});

test('should give the contrast ratios of WCAG', () => {
  expect(contrastRatio([0, 0, 0], [255, 255, 255])).toBe(21);
  expect(contrastRatio([255, 255, 255], [118, 118, 118])).toBeCloseTo(4.54, 2);
});

test('should give up on a template that is nearly like everything, and say so', async () => {
  const stripes = (_, y) => Array(3).fill(y % 20 < 10 ? 255 : 100);
  const wanted = paint(400, 100, (x, y) => (x > 200 && x < 206 && y > 42 && y < 48 ? [0, 0, 0] : stripes(x, y)));
  await expect(
    findImage(paint(1600, 1000, stripes), toTemplate(wanted, 'It'), { scale: 1, threshold: 0.8 }),
  ).rejects.toThrow('too many places');
});

test('should find no line in an explained text, until a panel lies over it', async () => {
  const random = seeded(9);
  const strokes = (image, { x, y, width, height }, colour) => {
    for (let left = x; left < x + width; left += 5) fillBox(image, { x: left, y, width: 2, height }, colour);
  };
  for (let round = 0; round < 40; round++) {
    const page = blankImage({ width: 300, height: 200 });
    fillBox(page, boundsOf(page), [255, 255, 255]);
    const rows = Array.from({ length: 10 }, (_, row) => ({ x: -5, y: row * 20, width: 400, height: 20 }));
    for (const { y } of rows) strokes(page, { x: 4, y: y + 5, width: 290, height: 10 }, [0, 0, 0]);
    const regions = (mayBeCovered) => rows.map((row) => ({ ...row, isWanted: false, mayBeCovered }));
    expect(await findLines(page, 1, regions(true))).toEqual([]);

    const panel = { x: 5 + random(150), y: 5 + random(140), width: 60 + random(80), height: 24 + random(24) };
    const line = { x: panel.x + 8, y: panel.y + 7, width: 42, height: 10 };
    fillBox(page, panel, [60 + random(60), 60, 60]);
    strokes(page, line, [255, 255, 255]);
    expect(await findLines(page, 1, regions(true))).toContainEqual(line);
    expect(await findLines(page, 1, regions(false))).toEqual([]);
  }
});

test('should place lines by their widths, and cover no hint beside or between them', () => {
  const random = seeded(43);
  for (let round = 0; round < 300; round++) {
    const spans = Array.from({ length: 100 }, () => ({ x: 4 + 8 * random(3), width: 40 + 8 * random(60) }));
    const shown = spans.slice(random(70)).slice(0, 30);
    const lines = shown.map((span, row) => ({ ...span, y: 40 * row, height: 12 }));
    const host = lines[5 + random(20)];
    // One on a blank row is exactly as wide as the line after it.
    const hint = random(2) ? { ...host, x: host.x + host.width + 20, width: 60 } : { ...host, y: host.y - 20 };
    const boxes = alignLines(
      spans.map((span) => ({ parts: [span] })),
      [hint, ...lines],
    );
    expect(boxes.length).toBeGreaterThan(shown.length / 2);
    expect(boxes.filter((box) => overlaps(box, hint))).toEqual([]);
  }
  const [short, hint] = [0, 200].map((x) => ({ x, y: 0, width: 100, height: 12 }));
  expect(alignLines([{ parts: [{ x: 0, width: 300 }] }], [short, hint])).toEqual([]);
  expect(alignLines([{ parts: [short, hint] }], [short, { ...short, x: 130, width: 40 }, hint])).toEqual([short, hint]);
  const rows = [0, 20, 40].map((y) => ({ x: 0, y, width: 100 + 5 * y, height: 12 }));
  expect(alignLines([{ parts: [short] }], rows)).toEqual([]);
});
