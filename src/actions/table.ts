// The actions on an element. Locator's methods, the agents' tools, recipes and the recorder all go through this table.

import { keyTitle } from '../model/keys.js';
import { type Action, defineAction } from './action.js';
import { setChecked } from './check.js';
import { dragTo } from './drag-to.js';
import { drop } from './drop.js';
import { setExpanded } from './expand.js';
import { fill } from './fill.js';
import { blur } from './keyboard/blur.js';
import { aimKeys } from './keyboard/focus.js';
import type {
  ClickOptions,
  FillOptions,
  HoverOptions,
  PointerOptions,
  SelectTextOptions,
  TapOptions,
  TimeoutOptions,
} from './options.js';
import { paste } from './paste.js';
import { performAction } from './perform-action.js';
import { pointAt } from './pointer/point-at.js';
import { press, typeInto } from './press.js';
import { scrollIntoView } from './scroll-into-view.js';
import { selectOption } from './select-option.js';
import { selectPart, selectText } from './select-text.js';
import { setValue } from './set-value.js';
import { throughLabel } from './through-label.js';

const POINTER = ['position', 'force', 'trial', 'scroll', 'delivery'];
const CLICK = ['button', 'delay', 'steps', 'modifiers', ...POINTER];
const FILL = ['force', 'delivery'];
const KEYS = ['delay', 'delivery'];

export const ACTIONS = {
  click: defineAction('click', {
    title: 'Click',
    options: ['clickCount', ...CLICK],
    leavesMenu: true,
    run: async (target, progress, options: ClickOptions) => void (await pointAt(target, progress, options, options)),
  }),
  dblclick: defineAction('dblclick', {
    title: 'Double click',
    options: CLICK,
    leavesMenu: true,
    run: async (target, progress, options: Omit<ClickOptions, 'clickCount'>) =>
      void (await pointAt(target, progress, options, { ...options, clickCount: 2 })),
  }),
  tap: defineAction('tap', {
    title: 'Tap',
    options: ['modifiers', 'position', 'force', 'trial', 'scroll'],
    leavesMenu: true,
    async run(target, progress, options: TapOptions) {
      target.scope.ports.input.requireTouch();
      await pointAt(target, progress, options, { isTouch: true });
    },
  }),
  hover: defineAction('hover', {
    title: 'Hover',
    options: ['modifiers', ...POINTER],
    onTakeover: 'repeat',
    leavesMenu: true,
    run: async (target, progress, options: HoverOptions) => void (await pointAt(target, progress, options)),
  }),
  check: defineAction('check', {
    title: 'Check',
    options: POINTER,
    onTakeover: 'repeat',
    run: (target, progress, options: PointerOptions) => throughLabel(setChecked)(target, progress, true, options),
  }),
  uncheck: defineAction('uncheck', {
    title: 'Uncheck',
    options: POINTER,
    onTakeover: 'repeat',
    run: (target, progress, options: PointerOptions) => throughLabel(setChecked)(target, progress, false, options),
  }),
  expand: defineAction('expand', {
    title: 'Expand',
    isOfferedByName: true,
    options: POINTER,
    onTakeover: 'repeat',
    run: (target, progress, options: PointerOptions) => setExpanded(target, progress, true, options),
  }),
  collapse: defineAction('collapse', {
    title: 'Collapse',
    isOfferedByName: true,
    options: POINTER,
    onTakeover: 'repeat',
    run: (target, progress, options: PointerOptions) => setExpanded(target, progress, false, options),
  }),
  selectOption: defineAction('selectOption', {
    title: 'Select option',
    options: ['force'],
    onTakeover: 'repeat',
    run: throughLabel(selectOption),
  }),
  setValue: defineAction('setValue', {
    title: ([value]) => `Set value to ${value}`,
    onTakeover: 'repeat',
    run: setValue,
  }),
  dragTo: defineAction('dragTo', {
    title: 'Drag and drop',
    options: ['sourcePosition', 'targetPosition', 'steps', 'force', 'trial', 'scroll'],
    onTakeover: 'repeat',
    run: dragTo,
  }),
  drop: defineAction('drop', { title: 'Drop', options: ['position'], run: drop }),
  performAction: defineAction('performAction', {
    title: 'Perform action',
    leavesMenu: true,
    run: (target, progress, name: string | undefined, _: TimeoutOptions) => performAction(target, progress, name),
  }),
  selectText: defineAction('selectText', {
    title: 'Select text',
    options: ['text', 'force'],
    onTakeover: 'repeat',
    run: (target, progress, { text, force }: SelectTextOptions) =>
      text === undefined ? selectText(target, progress, force) : selectPart(target, progress, text, force),
  }),
  paste: defineAction('paste', { title: 'Paste', options: ['secret'], run: paste }),
  fill: defineAction('fill', {
    title: 'Fill',
    options: ['secret', ...FILL],
    onTakeover: 'repeat',
    run: throughLabel(fill),
  }),
  clear: defineAction('clear', {
    title: 'Clear',
    options: FILL,
    onTakeover: 'repeat',
    run: (target, progress, options: FillOptions) => throughLabel(fill)(target, progress, '', options),
  }),
  press: defineAction('press', {
    title: ([key]) => keyTitle('Press', key),
    options: KEYS,
    leavesMenu: true,
    run: press,
  }),
  pressSequentially: defineAction('pressSequentially', { title: 'Type', options: ['secret', ...KEYS], run: typeInto }),
  focus: defineAction('focus', {
    title: 'Focus',
    isOfferedByName: true,
    onTakeover: 'repeat',
    run: async (target, progress, _: TimeoutOptions) => void (await aimKeys(target, progress)),
  }),
  blur: defineAction('blur', { title: 'Blur', onTakeover: 'repeat', run: blur }),
  scrollIntoViewIfNeeded: defineAction('scrollIntoViewIfNeeded', {
    title: 'Scroll into view',
    run: async (target, progress, _: TimeoutOptions) => void (await scrollIntoView(target, progress)),
  }),
};

export type ActionName = keyof typeof ACTIONS;

export type ArgumentsOf<A> = A extends Action<infer Args, unknown> ? Args : never;

export type ActionArguments<N extends ActionName> = ArgumentsOf<(typeof ACTIONS)[N]>;
