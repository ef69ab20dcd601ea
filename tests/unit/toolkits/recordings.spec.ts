// What holds for every recorded tree, whichever toolkit it is from.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { ariaOutline, renderAria } from '../../../src/model/aria/outline.js';
import { asBaseline, matchesTemplate, parseAriaTemplate } from '../../../src/model/aria/template.js';
import { containsBox } from '../../../src/model/geometry.js';
import type { UiNode } from '../../../src/model/node.js';
import { flatten } from '../../../src/model/traversal.js';
import { bestQuery } from '../../../src/selectors/best-query.js';
import { evaluate } from '../../../src/selectors/evaluate.js';
import { printQuery } from '../../../src/selectors/print.js';
import { loadRecording, RECORDINGS, recordingNames } from './recording.js';
import { type AppTree, recordedTree, replay } from './replay.js';

/** Only what a view around it scrolls may reach beyond its surface. Otherwise its toolkit's offsets are wrong. */
function sticksOut(node: UiNode): boolean {
  const { box, window, surface } = node;
  const bounds = window.surfaces.find(({ id }) => id === surface)?.bounds;
  // The fixtures scroll only plain containers and numbered rows, of which the first four always show.
  if (!box || node.role === 'generic' || /^(Row|Item) ([5-9]|\d{2,})$/.test(node.name)) return false;
  return !bounds || !containsBox(bounds, box);
}

function checkAriaSnapshot(name: string, tree: AppTree): void {
  const outline = ariaOutline(tree.children);
  const exact = renderAria(outline, true);
  const file = join(RECORDINGS, `${name}.aria.txt`);
  if (/^(all|changed)$/.test(test.info().config.updateSnapshots)) writeFileSync(file, `${exact}\n`);
  expect.soft(`${exact}\n`, 'the stored aria snapshot').toBe(readFileSync(file, 'utf8'));
  const unmatched = [asBaseline(exact), renderAria(outline)].filter(
    (source) => !matchesTemplate(outline, parseAriaTemplate(source, name)),
  );
  expect.soft(unmatched, 'written aria snapshots that do not match their own tree').toEqual([]);
}

function checkLocators(nodes: UiNode[], tree: AppTree): void {
  const wrong = nodes.flatMap((node) => {
    const query = bestQuery(node, tree);
    const [first, second] = evaluate(query, tree);
    return first === node && !second ? [] : `${printQuery(query)}, for the ${node.role} "${node.name}"`;
  });
  expect.soft(wrong, 'generated locators that do not find just their own node').toEqual([]);
}

function checkBoxes(nodes: UiNode[]): void {
  const outside = nodes
    .filter((node) => node.parent && sticksOut(node))
    .map(({ role, name, box }) => ({ role, name, box }));
  expect.soft(outside, 'controls outside their window or their popup').toEqual([]);
}

for (const name of recordingNames()) {
  test(`${name}: should give its aria snapshot, and a locator and a place for each visible node`, async () => {
    const tree = await recordedTree(name);
    const visible = flatten(tree.children).filter((node) => node.visible);
    expect(visible.filter(({ box }) => box).length).toBeGreaterThan(5);
    checkAriaSnapshot(name, tree);
    checkLocators(visible, tree);
    checkBoxes(visible);
    const without = await recordedTree(name, false);
    checkLocators(
      flatten(without.children).filter((node) => node.visible),
      without,
    );
  });
}

test('should name a call that a recording lacks, also one whose failure the reader ignores', async () => {
  for (const [name, key] of [
    ['debian-12/gtk3-menu', 'GetState'],
    ['debian-12/firefox-page', 'Action.NActions'],
  ]) {
    const recording = loadRecording(name);
    for (const replies of Object.values(recording.objects)) delete replies[key];
    await expect(replay(recording, name)).rejects.toThrow(`The recording ${name} lacks ${key} of the object @`);
  }
});
