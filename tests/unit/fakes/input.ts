import { containsPoint } from '../../../src/model/geometry.js';
import { flatten } from '../../../src/model/traversal.js';

/** Logs what is delivered, and lets the widget under the pointer, or the one that has the focus, react to it. */
export class FakeInput {
  log = [];
  position;
  focusMoves = 0;
  /** Runs after each move of the pointer. */
  onMove = () => {};
  /** Runs after each line of the log. */
  onInput = () => {};

  constructor(tree) {
    this.tree = tree;
  }

  get deliveries() {
    return this.log.length;
  }

  async move({ progress }, point) {
    progress.throwIfAborted();
    this.position = point;
    this.onMove();
  }

  async leave() {
    this.position = undefined;
  }

  async click(to, { button = 'left', clickCount = 1 }) {
    const isHit = ({ box }) => box && containsPoint(box, this.position);
    const { widget } = flatten(this.tree.nodes()).findLast(isHit).driver;
    this.#deliver(to, `${button} click${clickCount > 1 ? ` ×${clickCount}` : ''} on ${widget.name}`, () => {
      if (widget.enabled !== false) widget.onClick?.(widget);
    });
  }

  async press(to, chord) {
    this.#deliver(to, `press ${chord}`, (field) => {
      if (field && chord === 'Control+A') field.isAllSelected = true;
      if (field?.isAllSelected && chord === 'Backspace') this.insert('');
    });
  }

  async type(to, text) {
    this.#deliver(to, `type ${text}`, () => this.insert(text));
  }

  async withModifiers(to, modifiers, gesture) {
    for (const key of modifiers) this.#deliver(to, `hold ${key}`);
    await gesture();
    for (const key of modifiers) this.#deliver(to, `release ${key}`);
  }

  doubleClickTimeLeft() {
    return 0;
  }

  /** Puts the text at the end of the focused field, or in place of its selection. */
  insert(text) {
    const field = this.#focused;
    if (!field) return;
    const wanted = (field.isAllSelected ? '' : field.value) + text;
    Object.assign(field, { value: field.accept?.(wanted) ?? wanted, isAllSelected: false });
  }

  get #focused() {
    return this.tree.widgets.find(({ focused, value }) => focused === true && value !== undefined);
  }

  #deliver({ progress }, line, react) {
    progress.throwIfAborted();
    this.log.push(line);
    react?.(this.#focused);
    this.onInput(line);
  }
}
