import { type Box, sameBox } from '../../base/geometry.js';
import type { Detail, Field, Widget } from '../node.js';
import { type Accessible, orWhenRefused } from './accessible.js';
import { checkedFrom } from './describe.js';
import { ariaRole } from './roles.js';
import { flattenRaw, forgetNode, forgetSubtree, type RawNode, Walk } from './walk.js';

const NO_DETAILS: ReadonlySet<Detail> = new Set();

function sameFacts(a: RawNode, b: RawNode | undefined): boolean {
  const plain = (raw: RawNode): unknown[] => {
    const { role, name, presence, text, number, description, placeholder, id, labels } = raw;
    return [role, name, presence, text, number, description, placeholder, id, labels.map((label) => label.name)];
  };
  return (
    b?.object === a.object &&
    a.states.equals(b.states) &&
    sameBox(a.extents, b.extents) &&
    JSON.stringify(plain(a)) === JSON.stringify(plain(b))
  );
}

/** `original` is the node as it was read, before its toolkit repaired it. */
export class AtspiWidget implements Widget {
  readonly placedAt: number;
  readonly hasMoved: boolean;
  readonly #object: Accessible;

  constructor(
    readonly original: RawNode,
    private readonly details: ReadonlySet<Detail>,
    box: Box | undefined,
  ) {
    const object = original.object;
    if (box && !(object.placement && sameBox(object.placement.box, box))) {
      object.placement = { box, since: performance.now(), hasMoved: object.placement !== undefined };
    }
    this.#object = object;
    this.placedAt = object.placement?.since ?? 0;
    this.hasMoved = object.placement?.hasMoved ?? false;
  }

  async isUnchanged(deep: boolean): Promise<boolean> {
    const { original } = this;
    const walk = new Walk(this.details);
    if (!deep) {
      forgetNode(original);
      return sameFacts(original, await orWhenRefused(walk.readAlone(this.#object, original.parent), undefined));
    }
    forgetSubtree(original);
    // Asked for at once, the children are at hand when the walk comes to them. Not a table's: the walk
    // has to check its size first.
    const [again] = await Promise.all([
      walk.read(this.#object, original.parent),
      original.states.has('managesDescendants') || orWhenRefused(this.#object.children(), []),
    ]);
    const [before, after] = [flattenRaw(original), again ? flattenRaw(again) : []];
    return before.length === after.length && before.every((raw, index) => sameFacts(raw, after[index]));
  }

  async isFocused(): Promise<boolean> {
    forgetSubtree(this.original);
    const again = await new Walk(NO_DETAILS).read(this.#object, this.original.parent);
    return again !== undefined && flattenRaw(again).some((raw) => raw.states.has('focused'));
  }

  async requestFocus(): Promise<boolean> {
    const focusable = flattenRaw(this.original).find((raw) => raw.states.has('focusable'));
    return focusable !== undefined && orWhenRefused(this.#object.app.toolkit.requestFocus(focusable.object), false);
  }

  async readChecked(): Promise<boolean | 'mixed' | undefined> {
    this.#object.forget('states');
    const states = await orWhenRefused(this.#object.states(), undefined);
    return states && !states.has('defunct') ? checkedFrom(states, ariaRole(this.original.role)) : undefined;
  }

  readField(): Promise<Field | undefined> {
    return orWhenRefused(this.#readField(this.#field()), undefined);
  }

  async #readField(object: Accessible): Promise<Field> {
    object.forget('text');
    const [text = '', caret, selections] = await Promise.all([
      object.text(),
      object.property<number>('Text', 'CaretOffset'),
      object.call<number>('Text', 'GetNSelections'),
    ]);
    const [start = 0, end = 0] =
      selections > 0 ? await object.callForAll<number[]>('Text', 'GetSelection', 'i', 0) : [];
    return { text, caret, selected: Math.abs(end - start) };
  }

  async setCaret(offset: number): Promise<void> {
    await orWhenRefused(this.#field().call('Text', 'SetCaretOffset', 'i', offset), false);
  }

  /** An editable combo box keeps its text in a child. */
  #field(): Accessible {
    const inner = flattenRaw(this.original).findLast((raw) => raw.states.has('editable') && raw.presence === 'shown');
    return this.original.role === 'combo_box' && inner ? inner.object : this.#object;
  }
}
