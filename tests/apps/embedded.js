// The fixture window, in the toolkit of the embedded example.
import { appendFileSync } from 'node:fs';
import { run } from '../../examples/canvas/toolkit.js';

const state = { status: 'Ready', tab: 'Rows', Size: 'Small', Serial: 'A-1' };

const log = (...words) => appendFileSync(`${process.env.HOME}/events.log`, `${words.join(' ')}\n`);
const set =
  (name, value = true) =>
  () =>
    (state[name] = value);
const text = (name) => ({ id: `text ${name}`, role: 'note', name });
const group = (role, name, children, more) => ({
  id: `${role} ${name}`,
  role,
  name,
  children: children.filter(Boolean),
  ...more,
});
const row = (...children) => group('box', '', children, { id: `row ${children[0].id}`, row: true });
const item = (name, onClick = set('isMenuOpen', false)) => ({ id: name, role: 'menuitem', name, onClick });
const tab = (name) => ({
  ...item(name, set('tab', name)),
  role: 'tab',
  states: state.tab === name ? ['selected'] : [],
});
const tick = (name, onClick = set(name, !state[name])) => ({
  id: name,
  role: 'checkbox',
  name,
  checked: !!state[name],
  onClick,
});
const radio = (name) => ({ ...tick(name, set('Size', name)), role: 'radio', checked: state.Size === name });

function button(name, then, more) {
  const onClick = () => {
    log('click', name);
    state.status = `Clicked ${name}`;
    then?.();
  };
  return { id: name, role: 'button', name, onClick, ...more };
}

function field(name, more) {
  const onInput = (value) => {
    state[name] = value;
    log(name, value);
  };
  return { id: name, role: 'textbox', name, value: state[name] ?? '', onInput, ...more };
}

const labelled = (name, more) => row(text(name), field(name, more));

function arrive() {
  state.hasArrived = true;
  refresh();
}

const mainWindow = () => [
  group('menubar', '', [item('File', set('isMenuOpen'))]),
  row(
    button('Press me', undefined, { id: 'press', description: 'Logs a click' }),
    button('Disabled', undefined, { enabled: false }),
    button('Open dialog', set('isAsking')),
    button('Open window', set('hasSecond')),
    button('Open popover'),
    button('Crash', () => process.kill(process.pid, 'SIGSEGV')),
    button('Hang', () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)),
  ),
  row(
    button('Bold'),
    tick('Subscribe'),
    radio('Small'),
    radio('Large'),
    tick('Stubborn', () => {}),
    text('Colour'),
    { id: 'Colour', role: 'combobox', name: 'Colour', value: 'Red' },
    button('In disabled group', undefined, { enabled: false }),
  ),
  row(
    labelled('Name'),
    labelled('Password', { role: 'password' }),
    field('', { id: 'Search', placeholder: 'Search here' }),
  ),
  row(
    labelled('Serial', { states: ['readonly'], onInput: undefined }),
    labelled('Code'),
    labelled('Notes', { states: ['multiline'] }),
  ),
  row(
    button('Later', () => setTimeout(arrive, 300)),
    button('Sleeper', undefined, { enabled: !!state.hasArrived }),
    state.hasArrived ? button('Arrived') : text('Leaving soon'),
  ),
  group('tablist', '', [tab('Rows'), tab('More')], { row: true }),
  state.tab === 'Rows'
    ? group(
        'scroll',
        '',
        Array.from({ length: 40 }, (_, index) => button(`Row ${index + 1}`)),
        { width: 300, height: 140 },
      )
    : button('On second page'),
  text(state.status),
  state.isMenuOpen && group('menu', '', [item('New'), item('Recent')], { at: [6, 32] }),
  state.isAsking &&
    group(
      'dialog',
      'Question',
      [labelled('Answer'), row(...['Cancel', 'OK'].map((name) => button(name, set('isAsking', false))))],
      { at: [300, 150], states: ['modal'] },
    ),
];

const refresh = await run({
  name: 'fixture',
  view: () => [
    group('window', 'Fixture', mainWindow(), { width: 720, height: 400 }),
    ...(state.hasSecond ? [group('window', 'Second', [button('In second window'), button('Retitle')])] : []),
  ],
  onEscape: set('isMenuOpen', false),
});
