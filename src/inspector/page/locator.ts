// The locator field with its matches, picking, and the buttons for assertions.

import type { Point } from '../../model/geometry.js';
import type { Commands, Matches, State } from '../messages.js';
import { ask, attempt, byId, element, inTurn, oneAtATime, order } from './link.js';
import type { Screen } from './screen.js';

type Place = Parameters<Commands['pick']>[0];

function describe({ boxes: { length }, note }: Matches): string {
  return note ?? `${length} ${length === 1 ? 'match' : 'matches'}`;
}

export class LocatorPanel {
  /** Is told of the element that was picked on the screen. */
  onPicked: (key: string) => void = () => {};
  readonly #field = byId<HTMLInputElement>('locator');
  #buttons: HTMLButtonElement[] = [];
  /** The button whose click has begun the picking. */
  #picker: HTMLElement | undefined;
  #pointer: Point | undefined;
  #lastPick = 0;

  constructor(private readonly screen: Screen) {
    const [kind, path, text] = [
      byId<HTMLSelectElement>('kind'),
      byId<HTMLInputElement>('path'),
      byId<HTMLInputElement>('part'),
    ];
    this.#field.oninput = this.match;
    byId('copy-locator').onclick = () => attempt(navigator.clipboard.writeText(this.#field.value));
    for (const button of document.querySelectorAll<HTMLElement>('[data-picks]'))
      button.onclick = () => this.setPicker(this.#picker === button ? undefined : button);
    kind.onchange = () => {
      path.hidden = kind.value !== 'File';
    };
    byId('assert-outcome').onclick = () =>
      order('assertOutcome', { label: kind.value, path: path.value || path.dataset.last, text: text.value });
    screen.onHover = (point) => {
      this.#pointer = point;
      this.#showTooltip();
    };
  }

  show({ assertions, outcomes, files }: State): void {
    if (this.#buttons.length === 0) {
      const assert = (label: string) => (): void => order('assert', { locator: this.#field.value, label });
      this.#buttons = assertions.map((label) =>
        element('button', { type: 'button', disabled: true, onclick: assert(label) }, label),
      );
      byId('assertions').append(...this.#buttons);
      byId('kind').append(...outcomes.map((label) => element('option', {}, label)));
    }
    const [path, [last]] = [byId<HTMLInputElement>('path'), files];
    if (path.dataset.last === last) return;
    if (last) Object.assign(path, { placeholder: last }).dataset.last = last;
    byId('files').replaceChildren(...files.map((value) => element('option', { value })));
  }

  readonly match = oneAtATime(async () => {
    const locator = this.#field.value.trim();
    const found: Matches = locator
      ? await ask('match', { locator }).catch((error: Error) => ({ boxes: [], note: error.message }))
      : { boxes: [], note: '' };
    if (locator !== this.#field.value.trim()) return;
    this.screen.mark('matches', found.boxes);
    for (const button of this.#buttons) button.disabled = found.boxes.length !== 1;
    const className = found.boxes.length === 1 ? '' : 'problem';
    Object.assign(byId('verdict'), { textContent: describe(found), title: describe(found), className });
  }, 50);

  /** Puts the locator of that element into the field, and with a `label` adds that assertion about it. */
  pick(where: Place, label?: string): void {
    const turn = ++this.#lastPick;
    const run = async (): Promise<void> => {
      // The arrow keys may have gone on meanwhile.
      if (turn !== this.#lastPick && !label) return;
      const { locator, key } = await ask('pick', where);
      this.#field.value = locator;
      if ('point' in where) this.onPicked(key);
      this.match();
      if (label) await ask('assert', { locator, label });
    };
    attempt(inTurn(run));
  }

  setPicker(button: HTMLElement | undefined): void {
    if (this.#picker) this.#picker.ariaPressed = 'false';
    if (button) button.ariaPressed = 'true';
    [this.#picker, this.#pointer] = [button, undefined];
    byId('stage').classList.toggle('picking', button !== undefined);
    this.screen.mark('hovered', []);
    this.screen.showTooltip(undefined);
    this.screen.onPick =
      button &&
      ((point) => {
        this.setPicker(undefined);
        this.pick({ point }, button.dataset.picks);
      });
  }

  readonly #showTooltip = oneAtATime(async () => {
    const point = this.#pointer;
    const found = point && (await ask('pick', { point }).catch(() => undefined));
    if (!this.#picker) return;
    this.screen.mark('hovered', [found?.box]);
    this.screen.showTooltip(found && point && { text: found.locator, point });
  }, 30);
}
