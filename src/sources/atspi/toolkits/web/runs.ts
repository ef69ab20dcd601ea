// Firefox and WebKit have no nodes for plain text. It is in its parent's text, between the marks that stand for children.

import { EMBEDDED } from '../../constants.js';
import { hasSize } from '../../extents.js';
import { type RawNode, synthesizeNode } from '../../raw-node.js';
import { mapTextBox, type TextMapper } from '../../text-extents.js';

export async function readRuns(toolkit: TextMapper, raw: RawNode): Promise<void> {
  const { object } = raw;
  const lengthOf = (text: string): number => (object.dialect.countsUtf16 ? text.length : [...text].length);
  const pieces = (await object.text())?.split(EMBEDDED) ?? [];
  let end = -1;
  // The extents of a range that ends in a space are wrong.
  raw.runs = await Promise.all(
    pieces.map(async (text) => {
      const start = end + 1;
      end = start + lengthOf(text);
      if (!text.trim()) return undefined;
      const [from, to] = [end - lengthOf(text.trimStart()), start + lengthOf(text.trimEnd())];
      return {
        text,
        start,
        extents:
          pieces.length === 1 && (hasSize(raw.extents) || raw.role !== 'link')
            ? raw.extents
            : await mapTextBox(toolkit, raw, object.rangeExtents(from, to)),
      };
    }),
  );
  raw.text = undefined;
}

/** Gives each run that `readRuns` has found a node, among the children. */
export function insertRuns(raw: RawNode): void {
  const { children, runs } = raw;
  if (!runs) return;
  const leaves = runs.map((run) =>
    run
      ? [synthesizeNode(raw, 'static', [], { name: run.text, extents: run.extents, runStart: run.start, parent: raw })]
      : [],
  );
  raw.children = [
    ...leaves.flatMap((leaf, index) => [...leaf, ...children.slice(index, index + 1)]),
    ...children.slice(leaves.length),
  ];
}
