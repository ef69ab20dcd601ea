import { hasCode } from '../../base/errors.js';
import { USUAL_FIELD_KEYS } from '../../model/field-keys.js';
import { centre, type Point, translate } from '../../model/geometry.js';
import type { Field, PageHit, RangeValue, Widget } from '../../model/widget.js';
import type { HostLink } from './link.js';
import { flattenWire } from './protocol/protocol.js';
import type { WireNode } from './protocol/replies.js';
import { boxOf, checkedOf } from './wire.js';

/** A node of a host. The protocol reads only whole trees, and knows nothing of carets, ranges or actions. */
export class HostWidget implements Widget {
  readonly key: string;
  readonly expandKeys = ['ArrowRight', 'ArrowLeft'] as const;
  readonly fieldKeys = USUAL_FIELD_KEYS;
  readonly tabsWithControl = true;
  readonly mayIgnoreActions = false;
  readonly tableFormat = 'text/html';
  placedAt = performance.now();
  hasMoved = false;

  /** `offset` leads from the host's space to the screen. */
  constructor(
    private readonly link: HostLink,
    private readonly original: WireNode,
    private readonly offset: Point,
  ) {
    this.key = original.id;
  }

  async isUnchanged(deep: boolean): Promise<boolean> {
    const asText = (node: WireNode | undefined): string => JSON.stringify(deep ? node : { ...node, children: [] });
    const now = await this.#readAgain().catch((error) =>
      hasCode(error, 'not_ready') ? undefined : Promise.reject(error),
    );
    return asText(now) === asText(this.original);
  }

  async isFocused(): Promise<boolean> {
    return (await this.#readAgain())?.focused === true;
  }

  async requestFocus(): Promise<boolean> {
    return false;
  }

  async readField(): Promise<Field | undefined> {
    const node = await this.#readAgain();
    const text = node?.value ?? '';
    return node && { text, caret: text.length, start: text.length, end: text.length };
  }

  async readRange(): Promise<RangeValue | undefined> {
    throw new Error('An embedded host does not tell the limits of a range. Use fill, or press.');
  }

  announcedChecked(): undefined {}

  async readChecked(): Promise<boolean | 'mixed' | undefined> {
    const node = await this.#readAgain();
    return node && checkedOf(node);
  }

  async locate(): Promise<Point | undefined> {
    const box = boxOf(await this.#readAgain());
    return box && centre(translate(box, this.offset));
  }

  async setCaret(): Promise<void> {}

  async locateText(): Promise<undefined> {}

  async readGroup(): Promise<undefined> {}

  async hitTest(): Promise<PageHit[]> {
    return [];
  }

  async readPlace(): Promise<undefined> {}

  async readFormulaStart(): Promise<undefined> {}

  async readShortcut(): Promise<undefined> {}

  async actions(): Promise<string[]> {
    return [];
  }

  async doAction(): Promise<boolean> {
    return false;
  }

  /** Where ids are not unique, the one that is most like it. */
  async #readAgain(): Promise<WireNode | undefined> {
    const same = flattenWire(await this.link.read()).filter(({ id }) => id === this.key);
    const place = JSON.stringify(this.original.bounds);
    return same.find(({ bounds }) => JSON.stringify(bounds) === place) ?? same[0];
  }
}
