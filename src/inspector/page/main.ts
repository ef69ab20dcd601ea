import type { State } from '../messages.js';
import { CodePanel } from './code.js';
import { ask, byId, inTurn, oneAtATime, order } from './link.js';
import { LocatorPanel } from './locator.js';
import { Screen } from './screen.js';
import { TestPanel } from './test.js';
import { Tree } from './tree.js';

/** In milliseconds, between two reads of the app. */
const REST = 250;

const SHORTCUTS: Record<string, string> = { F8: 'resume', F10: 'step' };

const screen = new Screen();
const [locator, code, testPanel] = [new LocatorPanel(screen), new CodePanel(), new TestPanel()];
const tree = new Tree(
  ({ key }) => locator.pick({ key }),
  (row) => screen.mark('hovered', [row?.box]),
);
let state: State | undefined;

const readTree = oneAtATime(async () => tree.show(await ask('tree', {})), REST);

const markTarget = oneAtATime(async () => {
  const isBeforeCall = (): boolean => Boolean(state?.isPaused && state.test && state.test.failure === undefined);
  const found = isBeforeCall() ? await ask('target', {}).catch(() => undefined) : undefined;
  screen.mark('target', (isBeforeCall() && found?.boxes) || []);
}, REST);

function describe({ test, isPaused, isRecording, output, ending }: State): string {
  if (ending) return ending.text;
  if (isRecording) return output ? `Recording to ${output}` : 'Recording';
  if (!test) return 'Not recording';
  const place = test.location ? ` (${test.location.name}:${test.location.line})` : '';
  if (test.failure !== undefined) return test.failure ? `Failed${place}` : 'Paused at the end of the test';
  return `${isPaused ? 'Paused at' : 'Running'}: ${test.call}${place}`;
}

/** Without a desktop, only what was recorded is of use. */
function setUsable(isUsable: boolean): void {
  for (const part of document.querySelectorAll<HTMLElement>('.live')) part.inert = !isUsable;
  document.body.classList.toggle('offline', !isUsable);
}

function show(next: State): void {
  const isAnotherCall = next.test?.callId !== state?.test?.callId || next.isPaused !== state?.isPaused;
  state = next;
  document.title = `${next.title} – hands inspector`;
  Object.assign(byId('status'), { textContent: describe(next), className: next.test?.failure ? 'problem' : '' });
  byId('record').ariaPressed = `${next.isRecording}`;
  byId('secret').ariaPressed = `${next.isSecret}`;
  byId<HTMLButtonElement>('secret').disabled = !next.isRecording;
  for (const id of ['debugging', 'test', 'call']) byId(id).hidden = !next.test;
  byId('finish').hidden = Boolean(next.test);
  byId('output').textContent = next.output ?? '';
  byId('resume').textContent = next.isPaused ? 'Resume' : 'Pause';
  byId<HTMLButtonElement>('step').disabled = !next.isPaused;
  setUsable(!next.ending);
  code.show(next.code);
  locator.show(next);
  if (next.test) testPanel.show(next.test);
  if (next.ending) return;
  const hasRepainted = screen.show(next);
  if (hasRepainted || isAnotherCall) markTarget();
  if (!hasRepainted) return;
  readTree();
  locator.match();
}

locator.onPicked = (key) => tree.select(key);
byId('record').onclick = () => order('record', { on: !state?.isRecording });
byId('secret').onclick = () => order('secret', { on: !state?.isSecret });
byId('resume').onclick = () => order('run', { how: state?.isPaused ? 'resume' : 'pause' });
byId('step').onclick = () => order('run', { how: 'step' });
// The command ends as soon as it has the seat back, and may not live to reply.
byId('finish').onclick = () => void inTurn(() => ask('run', { how: 'resume' })).catch(() => {});
byId('error').onclick = () => byId('error').replaceChildren();

// While it captures, since the live screen would pass these keys on to the app.
document.addEventListener(
  'keydown',
  (event) => {
    const id = event.shiftKey || event.ctrlKey || event.altKey ? undefined : SHORTCUTS[event.key];
    const endsPicking = event.key === 'Escape' && screen.onPick !== undefined;
    if (endsPicking) locator.setPicker(undefined);
    else if (id && state?.test) byId(id).click();
    else return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

/** The next worker of a run serves the same address, and a tunnel may come back. */
function connect(): void {
  const states = new EventSource('state');
  states.onmessage = ({ data }) => {
    show(JSON.parse(data));
    if (state?.ending?.isFinal) states.close();
  };
  states.onerror = () => {
    states.close();
    setUsable(false);
    screen.forget();
    if (!state?.ending) byId('status').textContent = 'The connection is lost. Trying again…';
    setTimeout(connect, 2 * REST);
  };
}

connect();
