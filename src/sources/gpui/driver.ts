import { HandsError, hasCode } from '../../base/errors.js';
import { BaseDriver, type Limits, USUAL_CONVENTIONS } from '../../model/base-driver.js';
import type { Conventions, Driver, Field, RangeValue } from '../../model/driver.js';
import { USUAL_EDITING_KEYS } from '../../model/field-keys.js';
import { centre, type Point, translate } from '../../model/geometry.js';
import type { HostCommand } from '../../model/input.js';
import type { HostLink } from './link.js';
import type { WireNode } from './protocol/replies.js';
import { boxOf, checkedOf, flattenWire } from './wire.js';

const CONVENTIONS: Conventions = {
  ...USUAL_CONVENTIONS,
  expandKeys: ['ArrowRight', 'ArrowLeft'],
  fieldKeys: { singleLine: { ...USUAL_EDITING_KEYS, end: 'End' }, multiline: USUAL_EDITING_KEYS },
  focusBy: 'Tab',
};

const LIMITS: Limits = {
  position: null,
  states: null,
  focus: null,
  // The protocol knows no caret, so what is said of one would be made up.
  selection: (subject) => `An embedded host does not tell what is selected in ${subject}.`,
};

/** Of a node of an embedded host. The protocol reads only whole trees, and knows nothing of carets, ranges or actions. */
export class GpuiDriver extends BaseDriver {
  readonly source = 'gpui';
  readonly key: string;
  readonly isWidget = true;
  readonly host = { send: (command: HostCommand) => this.link.send({ ...command, target: this.key }) };
  protected readonly limits = LIMITS;

  /** `offset` leads from the host's space to the screen. */
  constructor(
    private readonly link: HostLink,
    private readonly original: WireNode,
    private readonly offset: Point,
    readonly placement: Driver['placement'],
  ) {
    super();
    this.key = original.id;
  }

  override get conventions(): Conventions {
    return CONVENTIONS;
  }

  override async isUnchanged(deep: boolean): Promise<boolean> {
    const asText = (node: WireNode | undefined): string => JSON.stringify(deep ? node : { ...node, children: [] });
    const now = await this.#readAgain().catch((error) =>
      hasCode(error, 'not_ready') ? undefined : Promise.reject(error),
    );
    return asText(now) === asText(this.original);
  }

  override async isFocused(): Promise<boolean> {
    return (await this.#readAgain())?.focused === true;
  }

  override async readField(): Promise<Field | undefined> {
    const node = await this.#readAgain();
    const text = node?.value ?? '';
    return node && { text, caret: text.length, start: text.length, end: text.length };
  }

  override async readRange(): Promise<RangeValue | undefined> {
    throw new HandsError('unsupported', 'An embedded host does not tell the limits of a range. Use fill, or press.');
  }

  override async readChecked(): Promise<boolean | 'mixed' | undefined> {
    const node = await this.#readAgain();
    return node && checkedOf(node);
  }

  override async locate(): Promise<Point | undefined> {
    const box = boxOf(await this.#readAgain());
    return box && centre(translate(box, this.offset));
  }

  /** Where ids are not unique, the one that is most like it. */
  async #readAgain(): Promise<WireNode | undefined> {
    const same = flattenWire(await this.link.read()).filter(({ id }) => id === this.key);
    const place = JSON.stringify(this.original.bounds);
    return same.find(({ bounds }) => JSON.stringify(bounds) === place) ?? same[0];
  }
}
