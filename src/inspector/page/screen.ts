// The live screen, which passes the pointer and the keys on.

import type { Box, Point } from '../../model/geometry.js';
import type { InputEvent, MouseButton } from '../../model/input.js';
import type { State } from '../messages.js';
import { ask, byId, element, inTurn, oneAtATime } from './link.js';

const BUTTONS: MouseButton[] = ['left', 'middle', 'right'];
const PIXELS_PER_NOTCH = 120;
const MARGIN = 16;
const ZOOMS = [0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4];

function modifiersOf({ ctrlKey, altKey, metaKey, shiftKey }: MouseEvent | KeyboardEvent): string[] {
  return Object.entries({ Control: ctrlKey, Alt: altKey, Meta: metaKey, Shift: shiftKey }).flatMap(([name, isHeld]) =>
    isHeld ? name : [],
  );
}

function strokes(keys: string[], down: boolean): InputEvent[] {
  return (down ? keys : keys.toReversed()).map((key) => ({ type: 'key', key, down }));
}

/** Undefined for a key that makes text, which comes through the text area with dead keys and input methods applied. */
function chordOf(event: KeyboardEvent): string[] | undefined {
  const { key, code, isComposing } = event;
  const held = modifiersOf(event);
  if (isComposing || /^(Control|Alt|AltGraph|Meta|Shift|Dead|Process|Unidentified|\w+Lock)$/.test(key))
    return undefined;
  if ([...key].length > 1) return [...held, key];
  if (held.every((name) => name === 'Shift') || event.getModifierState('AltGraph')) return undefined;
  if (!/\p{L}/u.test(key)) return [...held.filter((name) => name !== 'Shift'), key];
  return [...held, (/[a-z]/i.test(key) || !code.startsWith('Key') ? key : code.slice(-1)).toLowerCase()];
}

export class Screen {
  /** While it is set, a click picks, and does not reach the app. */
  onPick: ((point: Point) => void) | undefined;
  onHover: (point: Point) => void = () => {};
  readonly #view = byId('view');
  readonly #desk = byId('desk');
  readonly #canvas = byId<HTMLCanvasElement>('canvas');
  readonly #queue: InputEvent[][] = [];
  #state: State | undefined;
  /** The one that the person has chosen. Without one, the windows are made to fit. */
  #zoom: number | undefined;
  #shownZoom = 1;
  #held: { button: MouseButton; keys: string[] } | undefined;

  constructor() {
    const [desk, keys] = [this.#desk, byId<HTMLTextAreaElement>('keys')];
    new ResizeObserver(() => this.#place()).observe(this.#view);
    desk.oncontextmenu = () => false;
    desk.onpointermove = (event) =>
      this.onPick ? this.onHover(this.#pointOf(event)) : this.#send([{ type: 'move', ...this.#pointOf(event) }]);
    desk.onpointerdown = (event) => this.#press(event, keys);
    desk.onlostpointercapture = () => this.#release();
    desk.onwheel = (event) => {
      event.preventDefault();
      this.#send([{ type: 'wheel', x: event.deltaX / PIXELS_PER_NOTCH, y: event.deltaY / PIXELS_PER_NOTCH }]);
    };
    byId('zoom-in').onclick = () => this.#setZoom(ZOOMS.find((each) => each > this.#shownZoom) ?? this.#zoom);
    byId('zoom-out').onclick = () => this.#setZoom(ZOOMS.findLast((each) => each < this.#shownZoom) ?? this.#zoom);
    byId('zoom').onclick = () => this.#setZoom(undefined);
    keys.onkeydown = (event) => {
      const chord = chordOf(event);
      if (!chord) return;
      event.preventDefault();
      if (chord.join('+') === 'Shift+Escape') byId('locator').focus();
      else this.#send([...strokes(chord, true), ...strokes(chord, false)]);
    };
    const type = (event: Event): void => {
      if ('isComposing' in event && event.isComposing) return;
      for (const text of keys.value) this.#send([{ type: 'text', text }]);
      keys.value = '';
    };
    for (const name of ['input', 'compositionend']) keys.addEventListener(name, type);
  }

  /** Whether the picture has changed. */
  show(state: State): boolean {
    const isNew =
      JSON.stringify([state.frame, state.boxes]) !== JSON.stringify([this.#state?.frame, this.#state?.boxes]);
    this.#state = state;
    this.#place();
    if (isNew) this.#paint();
    return isNew;
  }

  /** The next state may be of another desktop. */
  forget(): void {
    this.#state &&= { ...this.#state, frame: -1 };
  }

  mark(kind: 'matches' | 'hovered' | 'target', boxes: (Box | null | undefined)[]): void {
    const marks = boxes
      .flatMap((box) => box ?? [])
      .map(({ x, y, width, height }) => {
        const mark = element('div', {});
        mark.style.cssText = `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
        return mark;
      });
    byId(kind).replaceChildren(...marks);
  }

  /** Beside that point of the screen, and within the page. */
  showTooltip(tooltip: { text: string; point: Point } | undefined): void {
    const label = Object.assign(byId('tooltip'), { textContent: tooltip?.text ?? '' });
    if (!tooltip) return;
    const { left, top } = this.#desk.getBoundingClientRect();
    const x = Math.min(left + tooltip.point.x * this.#shownZoom, window.innerWidth - label.offsetWidth - MARGIN);
    label.style.translate = `${Math.max(0, x)}px ${top + tooltip.point.y * this.#shownZoom + MARGIN}px`;
  }

  #setZoom(zoom: number | undefined): void {
    const view = this.#view;
    this.#zoom = zoom;
    this.#place();
    view.scrollTo((view.scrollWidth - view.clientWidth) / 2, (view.scrollHeight - view.clientHeight) / 2);
  }

  readonly #paint = oneAtATime(async () => {
    const response = await fetch('frame');
    const image = new ImageData(
      new Uint8ClampedArray(await response.arrayBuffer()),
      Number(response.headers.get('x-width')),
    );
    Object.assign(this.#canvas, { width: image.width, height: image.height })
      .getContext('2d')
      ?.putImageData(image, 0, 0);
  });

  /** The middle of the screen, where windows open, stays in the middle. */
  #place(): void {
    if (!this.#state) return;
    const { screen, boxes } = this.#state;
    const fit = (start: 'x' | 'y', side: 'width' | 'height', room: number): number => {
      const middle = screen[side] / 2;
      return (
        room /
        2 /
        (MARGIN + Math.max(0, ...boxes.flatMap((box) => [middle - box[start], box[start] + box[side] - middle])))
      );
    };
    const isZoomed = this.#view.classList.toggle('zoomed', this.#zoom !== undefined);
    const { clientWidth, clientHeight } = this.#view;
    const zoom = this.#zoom ?? Math.min(1, fit('x', 'width', clientWidth), fit('y', 'height', clientHeight));
    // Nothing can be scrolled to that lies before the origin.
    const [left, top] = [clientWidth - screen.width * zoom, clientHeight - screen.height * zoom].map((room) =>
      Math.round((isZoomed ? Math.max(0, room) : room) / 2),
    );
    this.#shownZoom = zoom;
    byId('zoom').textContent = `${Math.round(100 * zoom)}%`;
    this.#desk.style.cssText = `width:${screen.width}px;height:${screen.height}px;left:${left}px;top:${top}px;scale:${zoom}`;
  }

  #pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top, width } = this.#desk.getBoundingClientRect();
    const { offsetWidth, offsetHeight } = this.#desk;
    const along = (distance: number, size: number): number =>
      Math.max(0, Math.min(size - 1, (distance * offsetWidth) / width));
    return { x: along(clientX - left, offsetWidth), y: along(clientY - top, offsetHeight) };
  }

  #press(event: PointerEvent, keys: HTMLElement): void {
    event.preventDefault();
    const button = BUTTONS[event.button];
    if (this.onPick) this.onPick(this.#pointOf(event));
    else if (button) {
      keys.focus();
      this.#desk.setPointerCapture(event.pointerId);
      this.#held = { button, keys: modifiersOf(event) };
      this.#send([
        ...strokes(this.#held.keys, true),
        { type: 'move', ...this.#pointOf(event) },
        { type: 'button', button, down: true },
      ]);
    }
  }

  #release(): void {
    if (this.#held)
      this.#send([{ type: 'button', button: this.#held.button, down: false }, ...strokes(this.#held.keys, false)]);
    this.#held = undefined;
  }

  #send(events: InputEvent[]): void {
    const isMove = (batch: InputEvent[] | undefined): boolean => batch?.length === 1 && batch[0]?.type === 'move';
    // A drag needs its steps.
    if (isMove(events) && isMove(this.#queue.at(-1)) && !this.#held) this.#queue.pop();
    else inTurn(() => ask('input', { events: this.#queue.shift() ?? [] })).catch(() => {});
    this.#queue.push(events);
  }
}
