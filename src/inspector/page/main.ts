import type { Commands, Row, State } from '../messages.js';
import { ask, byId, inTurn, oneAtATime } from './link.js';
import { Screen } from './screen.js';
import { Tree } from './tree.js';

/** In milliseconds, between two reads of the app. */
const REST = 250;

const screen = new Screen();
const locator = byId<HTMLInputElement>('locator');
let assertions: HTMLButtonElement[] = [];
let state: State | undefined;

function tell(text: string, isProblem = false): void {
  byId('verdict').textContent = text;
  byId('verdict').classList.toggle('problem', isProblem);
}

function attempt(promise: Promise<unknown>): void {
  promise.catch((error: Error) => tell(error.message, true));
}

function order<C extends keyof Commands>(command: C, args: Parameters<Commands[C]>[0]): void {
  attempt(inTurn(() => ask(command, args)));
}

const hover = (row: Row | undefined): void => screen.mark('hovered', row?.box ? [row.box] : []);
const tree = new Tree(({ key }) => attempt(pick({ key })), hover);
const readTree = oneAtATime(async () => tree.show(await ask('tree', {})), REST);

const match = oneAtATime(async () => {
  const source = locator.value.trim();
  const found = source ? await ask('match', { locator: source }).catch((error: Error) => error) : [];
  const boxes = found instanceof Error ? [] : found;
  screen.mark(
    'matches',
    boxes.filter((box) => box !== null),
  );
  for (const button of assertions) button.disabled = boxes.length !== 1;
  if (found instanceof Error) tell(found.message, true);
  else
    tell(source && `${boxes.length} ${boxes.length === 1 ? 'match' : 'matches'}`, source !== '' && boxes.length !== 1);
}, 50);

async function pick(where: Parameters<Commands['pick']>[0]): Promise<void> {
  const picked = await inTurn(() => ask('pick', where));
  locator.value = picked.locator;
  tree.select(picked.key);
  match();
}

function setPicking(isOn: boolean): void {
  byId('pick').ariaPressed = `${isOn}`;
  byId('stage').classList.toggle('picking', isOn);
  hover(undefined);
  screen.onPick = undefined;
  if (!isOn) return;
  screen.onPick = (point) => {
    setPicking(false);
    attempt(pick({ point }));
  };
}

function describe({ hasTest, isPaused, isRecording, call }: State): string {
  if (isRecording) return 'Recording';
  if (!hasTest) return 'Not recording';
  return `${isPaused ? 'Paused at' : 'Running'}: ${call}`;
}

function assertionButton(label: string): HTMLButtonElement {
  const onclick = (): void => order('assert', { locator: locator.value, label });
  return Object.assign(document.createElement('button'), {
    type: 'button',
    textContent: label,
    disabled: true,
    onclick,
  });
}

function show(next: State): void {
  if (!state) {
    assertions = next.assertions.map(assertionButton);
    byId('assertions').append(...assertions);
  }
  const code = byId('code');
  if (next.code !== state?.code) Object.assign(code, { textContent: next.code }).scrollTop = code.scrollHeight;
  state = next;
  document.title = `${next.title} – hands inspector`;
  byId('status').textContent = describe(next);
  byId('record').ariaPressed = `${next.isRecording}`;
  byId('secret').ariaPressed = `${next.isSecret}`;
  byId<HTMLButtonElement>('secret').disabled = !next.isRecording;
  byId('debugging').hidden = !next.hasTest;
  byId('resume').textContent = next.isPaused ? 'Resume' : 'Pause';
  byId<HTMLButtonElement>('step').disabled = !next.isPaused;
  if (!screen.show(next)) return;
  readTree();
  match();
}

screen.onHover = (point) => hover(tree.rowAt(point));
locator.oninput = match;
byId('pick').onclick = () => setPicking(!screen.onPick);
byId('record').onclick = () => order('record', { on: !state?.isRecording });
byId('secret').onclick = () => order('secret', { on: !state?.isSecret });
byId('resume').onclick = () => order('run', { how: state?.isPaused ? 'resume' : 'pause' });
byId('step').onclick = () => order('run', { how: 'step' });
byId('copy').onclick = () => attempt(navigator.clipboard.writeText(state?.code ?? ''));

document.onkeydown = (event) => {
  const id = { F8: 'resume', F10: 'step' }[event.key];
  if (event.defaultPrevented) return;
  if (event.key === 'Escape') setPicking(false);
  if (!id || !state?.hasTest) return;
  event.preventDefault();
  byId(id).click();
};

const states = new EventSource('state');
states.onmessage = ({ data }) => show(JSON.parse(data));
states.onerror = () => {
  states.close();
  byId('status').textContent = 'The desktop has closed.';
  for (const button of document.querySelectorAll<HTMLButtonElement>('button:not(#copy)')) button.disabled = true;
};
