import type { Detail } from '../../model/details.js';
import type { Conventions, Driver, Field, PageHit, RangeValue } from '../../model/driver.js';
import {
  type Box,
  centre,
  type Point,
  sameBox,
  sameSize,
  subtract,
  toShares,
  translate,
} from '../../model/geometry.js';
import { withoutImageHint } from '../../model/image-hint.js';
import { parseShortcut } from '../../model/shortcuts.js';
import type { PageGuard, WidgetProbe } from '../../model/widget-probe.js';
import { orWhenRefused } from '../../session/dbus/bus-errors.js';
import { isHandle } from '../probe/protocol.js';
import type { Accessible } from './accessible.js';
import type { Application } from './application.js';
import { SCROLL_ANYWHERE } from './constants.js';
import { checkedFrom } from './describe.js';
import { hasSize } from './extents.js';
import { hitTest } from './hit-test.js';
import { flattenRaw, forgetNode, forgetSubtree, outermostPage, type RawNode } from './raw-node.js';
import { ariaRole } from './roles.js';
import { distanceByIndex, positionByIndex } from './table.js';
import { offsetOf, readField, setCaret } from './text.js';
import { mapTextBox } from './text-extents.js';
import { type Toolkit, toolkitOf } from './toolkits/toolkit.js';
import { Walk } from './walk.js';
import { AtspiWidgetProbe } from './widget-probe.js';

const NO_DETAILS: ReadonlySet<Detail> = new Set();

const NEVER_PLACED = { since: 0, hasMoved: false };

async function scrollTo(object: Accessible): Promise<void> {
  await orWhenRefused(object.call('Component', 'ScrollTo', 'u', SCROLL_ANYWHERE), false);
}

function sameFacts(a: RawNode, b: RawNode | undefined): boolean {
  const plain = (raw: RawNode): unknown[] => {
    const { role, name, presence, text, number, description, placeholder, id, choice, labels } = raw;
    return [
      role,
      name,
      presence,
      text,
      number,
      description,
      placeholder,
      id,
      choice,
      labels.map((label) => label.name),
      raw.widget?.id,
    ];
  };
  return (
    b?.object === a.object &&
    a.states.equals(b.states) &&
    sameBox(a.extents, b.extents) &&
    JSON.stringify(plain(a)) === JSON.stringify(plain(b))
  );
}

/** `original` is the node as it was read, before its toolkit repaired it. */
export class AtspiDriver implements Driver {
  readonly source = 'atspi';
  key: string;
  readonly isWidget = true;
  readonly conventions: Conventions;
  readTextBoxes?: Driver['readTextBoxes'];
  identify?: Driver['identify'];
  reveal?: Driver['reveal'];
  probe?: WidgetProbe;
  readonly #object: Accessible;
  readonly #toolkit: Toolkit;

  constructor(
    private readonly app: Application,
    readonly original: RawNode,
    private readonly details: ReadonlySet<Detail>,
    private readonly box: Box | undefined,
    /** From its extents to the screen. */
    private readonly offset: Point,
    /** The run of text that the node stands for, which in Firefox is only a part of its object. */
    private readonly run?: RawNode,
  ) {
    const object = original.object;
    if (box && !(object.placement && sameBox(object.placement.box, box))) {
      object.placement = { box, since: performance.now(), hasMoved: object.placement !== undefined };
    }
    this.#object = object;
    this.key = object.key;
    this.#toolkit = toolkitOf(original);
    this.conventions = this.#toolkit;
    if (this.#toolkit.hidesScrollViews) this.reveal = () => scrollTo(object);
    if (app.probe && original.place) this.probe = new AtspiWidgetProbe(app.probe, object, offset);
  }

  get placement(): { since: number; hasMoved: boolean } {
    return this.#object.placement ?? NEVER_PLACED;
  }

  whyLacks(): undefined {}

  async isUnchanged(deep: boolean): Promise<boolean> {
    const { original } = this;
    const walk = new Walk(this.details);
    await this.app.lag.catchUp({ mayBeBrief: true });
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
    return again !== undefined && this.#toolkit.holdsFocus(again);
  }

  async locateText(index: number): Promise<Box | undefined> {
    const toolkit = this.#toolkit;
    if (!toolkit.placesCharacters(this.original)) return undefined;
    const object = this.#field();
    const runStart = this.run?.runStart;
    const offset = runStart === undefined ? await offsetOf(object, index) : runStart + index;
    if (await toolkit.misplacesCharacter?.(object, offset)) return undefined;
    const box = await mapTextBox(toolkit, this.original, object.characterExtents(offset));
    return box.height > 0 ? translate(box, this.offset) : undefined;
  }

  async requestFocus(): Promise<boolean> {
    const focusable = flattenRaw(this.original).find((raw) => raw.states.has('focusable'));
    return focusable !== undefined && orWhenRefused(this.#toolkit.requestFocus(focusable), false);
  }

  async readChecked(): Promise<boolean | 'mixed' | undefined> {
    this.#object.forget('states', 'widget');
    const [states, widget] = await orWhenRefused(Promise.all([this.#object.states(), this.#object.widget()]), []);
    const again = states && !states.has('defunct') ? { ...this.original, states, widget } : undefined;
    if (again?.widget) this.#toolkit.probe?.apply(again);
    const state = again && checkedFrom(again.states, ariaRole(this.original.role));
    if (state) this.#object.noteChecked();
    return state;
  }

  announcedChecked(since: number): boolean | undefined {
    const { at = Number.NEGATIVE_INFINITY, isChecked } = this.#object.lastToggle ?? {};
    return at > since ? isChecked : undefined;
  }

  async readField(): Promise<Field | undefined> {
    const object = this.#field();
    const field = await orWhenRefused(readField(this.#toolkit, object), undefined);
    if (field?.text !== '') return field;
    // Chromium goes on answering for a field that has gone, with no text.
    object.forget('states');
    return (await orWhenRefused(object.states(), undefined))?.has('defunct') === false ? field : undefined;
  }

  setCaret(index: number): Promise<void> {
    return setCaret(this.#field(), index);
  }

  async readRange(): Promise<RangeValue | undefined> {
    // WebKit gives a field for a number only its text.
    if (!(await orWhenRefused(this.#object.implements('Value'), true))) {
      const field = await this.readField();
      return field && { value: Number(field.text || Number.NaN), minimum: 0, maximum: 0 };
    }
    const read = Promise.all([this.#object.readNumber(), this.#object.readLimits()]);
    const [value, [minimum = 0, maximum = 0] = []] = await orWhenRefused(read, []);
    return value === undefined ? undefined : { value, minimum, maximum };
  }

  async locate(): Promise<Point | undefined> {
    const { original, offset, box } = this;
    const { parent } = original;
    this.#object.forget('extents', 'states', 'name', 'containsCentre', 'widget');
    const again = await orWhenRefused(new Walk(NO_DETAILS).readAlone(this.#object, parent), undefined);
    // A list may have reused it for another row.
    if (again?.name !== original.name) return undefined;
    // A repair may have moved it from where its toolkit says that it is.
    const toScreen = box && sameSize(box, original.extents) ? subtract(box, original.extents) : offset;
    if (again.presence === 'shown') return centre(translate(again.extents, toScreen));
    if (!parent?.states.has('managesDescendants')) return undefined;
    if (again.place?.box && hasSize(again.place.box)) return centre(translate(again.place.box, offset));
    const distance = await orWhenRefused(
      distanceByIndex(parent.object, this.#object, this.#toolkit.position),
      undefined,
    );
    return distance && centre(translate(translate(parent.extents, offset), distance));
  }

  hitTest(point: Point): Promise<PageHit[]> {
    return orWhenRefused(hitTest(this.#toolkit, this.run ?? this.original, subtract(point, this.offset)), []);
  }

  async guardPagePress(point: Point): Promise<PageGuard | undefined> {
    const { original, run, offset } = this;
    const page = outermostPage(original);
    // A select element opens its list outside the page.
    if (!this.app.lag.watch || !page || run || original.role === 'combo_box') return undefined;
    const [isUnchanged, { tag } = {}] = await Promise.all([this.isUnchanged(false), this.readAttributes()]);
    if (!isUnchanged || !tag) return undefined;
    const { name, extents } = page;
    return this.app.lag.guardPress({
      title: withoutImageHint(name),
      aspectRatio: extents.width / extents.height,
      tag,
      box: toShares(original.extents, extents),
      point: toShares(subtract(point, offset), extents),
    });
  }

  async actions(): Promise<string[]> {
    const object = this.#object;
    const count = (await object.implements('Action')) ? await object.property<number>('Action', 'NActions') : 0;
    return Promise.all(
      Array.from({ length: count }, (_, index) => object.call<string>('Action', 'GetName', 'i', index)),
    );
  }

  async readAttributes(): Promise<Record<string, string> | undefined> {
    if (isHandle(this.#object.reference[1])) return {};
    this.#object.forget('attributes');
    return orWhenRefused(this.#object.attributes(), undefined);
  }

  readGroup(): Promise<string | undefined> {
    return orWhenRefused(this.#toolkit.radioGroup(this.original), undefined);
  }

  async countSelected(): Promise<{ rows?: number; children?: number }> {
    const object = this.#object;
    const count = async (name: 'Table' | 'Selection', property: string): Promise<number | undefined> =>
      (await orWhenRefused(object.implements(name), false))
        ? orWhenRefused(object.property<number>(name, property), 0)
        : undefined;
    const rows = await count('Table', 'NSelectedRows');
    return rows === undefined ? { children: await count('Selection', 'NSelectedChildren') } : { rows };
  }

  async readPlace(): Promise<[number, number] | undefined> {
    const [row, column] =
      (await orWhenRefused(this.#toolkit.position(this.#object), undefined)) ??
      (await orWhenRefused(positionByIndex(this.#object), undefined)) ??
      [];
    return row === undefined || column === undefined ? undefined : [row, column];
  }

  async readFormulaStart(): Promise<string | undefined> {
    return this.#toolkit.formulaStart?.(this.#object);
  }

  async readShortcut(): Promise<string | undefined> {
    if ((await this.actions()).length === 0) return undefined;
    // GTK gives an access key, the way to it through the menus, and then the shortcut.
    const [first = '', , last] = (await this.#object.call<string>('Action', 'GetKeyBinding', 'i', 0)).split(';');
    return parseShortcut(last ?? first);
  }

  async doAction(index: number): Promise<boolean> {
    const object = this.#object;
    return (await this.app.callApart<[boolean]>(object.describeCall('Action', 'DoAction', 'i', index)))[0];
  }

  /** An editable combo box keeps its text in a child. */
  #field(): Accessible {
    const inner = flattenRaw(this.original).findLast((raw) => raw.states.has('editable') && raw.presence === 'shown');
    return inner && (this.original.role === 'combo_box' || !this.original.states.has('editable'))
      ? inner.object
      : this.#object;
  }
}
