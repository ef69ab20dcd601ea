// Compares two reads of a window. A subtree in which nothing was forgotten is the same object in both, and is not entered.

import { isDeepStrictEqual } from 'node:util';
import type { RawNode } from './raw-node.js';

/** A node that differs in more than its descendants, as it was and as it is, with its ancestors. */
export interface RawChange {
  before: RawNode;
  after: RawNode;
  above?: RawChange;
}

function haveSameLabels({ labels: these }: RawNode, { labels: those }: RawNode): boolean {
  return (
    these.length === those.length &&
    these.every(({ object, name }, index) => object === those[index]?.object && name === those[index].name)
  );
}

function haveSameFacts(before: RawNode, after: RawNode): boolean {
  const isSame = (key: string): boolean =>
    /^(parent|children|labels)$/.test(key) || isDeepStrictEqual(Reflect.get(before, key), Reflect.get(after, key));
  return (
    before.children.length === after.children.length &&
    before.children.every(({ object }, index) => object === after.children[index]?.object) &&
    haveSameLabels(before, after) &&
    Object.keys({ ...before, ...after }).every(isSame)
  );
}

/** The outermost nodes that differ. Both roots are reads of the same object. */
export function findChanges(before: RawNode, after: RawNode, above?: RawChange, into: RawChange[] = []): RawChange[] {
  const pair = { before, after, above };
  if (before === after) return into;
  if (!haveSameFacts(before, after)) into.push(pair);
  else
    after.children.forEach((child, index) => {
      findChanges(before.children[index] as RawNode, child, pair, into);
    });
  return into;
}

/** It and its ancestors, innermost first. */
export function lineOf(change: RawChange | undefined): RawChange[] {
  return change ? [change, ...lineOf(change.above)] : [];
}
