// The live screen, which passes the pointer and the keys on.

import type { Box, Point } from '../../model/geometry.js';
import type { InputEvent, MouseButton } from '../../model/input.js';
import type { State } from '../messages.js';
import { ask, byId, inTurn, oneAtATime } from './link.js';

const BUTTONS: MouseButton[] = ['left', 'middle', 'right'];
const PIXELS_PER_NOTCH = 120;
const MARGIN = 16;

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
  readonly #stage = byId('stage');
  readonly #desk = byId('desk');
  readonly #canvas = byId<HTMLCanvasElement>('canvas');
  readonly #queue: InputEvent[][] = [];
  #state: State | undefined;
  #held: { button: MouseButton; keys: string[] } | undefined;

  constructor() {
    const [stage, keys] = [this.#stage, byId<HTMLTextAreaElement>('keys')];
    new ResizeObserver(() => this.#place()).observe(stage);
    stage.oncontextmenu = () => false;
    stage.onpointermove = (event) =>
      this.onPick ? this.onHover(this.#pointOf(event)) : this.#send([{ type: 'move', ...this.#pointOf(event) }]);
    stage.onpointerdown = (event) => this.#press(event, keys);
    stage.onlostpointercapture = () => this.#release();
    stage.onwheel = ({ deltaX, deltaY }) =>
      this.#send([{ type: 'wheel', x: deltaX / PIXELS_PER_NOTCH, y: deltaY / PIXELS_PER_NOTCH }]);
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

  mark(kind: 'matches' | 'hovered', boxes: Box[]): void {
    const marks = boxes.map(({ x, y, width, height }) => {
      const mark = document.createElement('div');
      mark.style.cssText = `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
      return mark;
    });
    byId(kind).replaceChildren(...marks);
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
    const { clientWidth, clientHeight } = this.#stage;
    const zoom = Math.min(1, fit('x', 'width', clientWidth), fit('y', 'height', clientHeight));
    const [left, top] = [clientWidth - screen.width * zoom, clientHeight - screen.height * zoom].map((room) =>
      Math.round(room / 2),
    );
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
      this.#stage.setPointerCapture(event.pointerId);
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
