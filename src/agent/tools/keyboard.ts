import { existsSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { z } from 'zod';
import { kindOf } from '../../base/validate.js';
import { awaited, DESKTOP } from '../../codegen/statements.js';
import { callCode, code, declaredName, methodCode } from '../../model/code.js';
import { readPng } from '../../model/image/png.js';
import { keyOf, type UiNode } from '../../model/node.js';
import { hasRole } from '../../model/roles.js';
import { takesSecret } from '../../model/secrets/secrets.js';
import { flatten } from '../../model/traversal.js';
import { act, OPENS_NOTHING, opensWhatItNames } from '../act.js';
import type { Agent } from '../agent.js';
import {
  type AgentElement,
  APP,
  ELEMENT,
  elementFor,
  elementOrFocus,
  NAMED_ELEMENT,
  requireElement,
  TIMEOUT,
} from '../elements.js';
import { AgentError } from '../errors.js';
import type { OpenApp } from '../open-app.js';
import { quote } from '../state.js';
import { type AgentStep, actionStep, deviceStep } from '../steps.js';
import { cellChecks } from './cell-checks.js';
import { defineTool, type Tool } from './define.js';
import { holdKey, PHASE } from './pointer.js';

const MAX_TYPED_LENGTH = 10_000;

const SECRET = {
  secret: z.boolean().optional().describe('A password, outside a password field'),
};

/** What cannot be given the focus is clicked, and the keys go to its window. */
function keysFor(agent: Agent, element: AgentElement): { first: AgentStep[]; to: AgentElement } {
  const { app, view, node, point } = element;
  if (node && !point && node.role !== 'cell') return { first: [], to: element };
  const root = view.children.find(({ window }) => window.id === node?.window.id) ?? view.children.at(-1);
  const click = point
    ? deviceStep(agent.desktop, 'mouse', 'click', point.x, point.y)
    : actionStep(element, 'click', {});
  return { first: [click], to: root ? elementFor(app, view, root) : element };
}

const typeText = defineTool({
  name: 'type_text',
  description:
    'Types at the caret of an element, or where the focus is. A line break is Enter. To replace a text, use set_value.',
  effect: 'acts',
  input: {
    ...APP,
    text: z.string().min(1).max(MAX_TYPED_LENGTH, 'is too long to type; use paste_text'),
    ...SECRET,
    ...ELEMENT,
    ...TIMEOUT,
  },
  example: { text: 'Hello' },
  async run(agent, { text, secret, ...args }) {
    const element = await elementOrFocus(agent, args, true);
    const { first, to } = keysFor(agent, element);
    const expects = text.includes('\n') && !to.node?.multiline ? opensWhatItNames() : OPENS_NOTHING;
    return act(agent, element, [...first, actionStep(to, 'pressSequentially', text, { secret })], {
      ...args,
      expects,
    });
  },
});

const pressKey = defineTool({
  name: 'press_key',
  description: "Presses a key or a shortcut by Playwright's names: Enter, ArrowDown, Control+S.",
  effect: 'acts',
  input: { ...APP, key: z.string().min(1), ...NAMED_ELEMENT, ...PHASE, ...TIMEOUT },
  example: { key: 'Control+S' },
  async run(agent, { key, phase, ...args }) {
    const element = await elementOrFocus(agent, args, false);
    const { first, to } = keysFor(agent, element);
    const isForPassword = flatten(element.node ? [element.node] : []).some(
      (node) => takesSecret(node) && (node.focused === true || node === element.node),
    );
    if (isForPassword && /^(Shift\+)?(.|Key.|Digit.)$/u.test(key))
      throw new AgentError(
        'bad_arguments',
        'Use type_text or set_value for a password, which keep it out of the spec.',
      );
    const steps = phase
      ? [...(phase === 'down' ? [actionStep(to, 'focus', {})] : []), holdKey(agent, phase, key)]
      : [actionStep(to, 'press', key, {})];
    const expects = /.\+|Enter|Space|^F\d/.test(key) ? opensWhatItNames() : OPENS_NOTHING;
    return act(agent, element, [...first, ...steps], { ...args, expects });
  },
});

const pasteText = defineTool({
  name: 'paste_text',
  description:
    'Pastes long text, a table with tabs and line breaks, files, or an image, through the private clipboard.',
  effect: 'acts',
  input: {
    ...APP,
    text: z.string().optional(),
    ...SECRET,
    files: z.array(z.string()).min(1).optional().describe('Paths'),
    image: z.string().optional().describe('The path of a PNG'),
    ...NAMED_ELEMENT,
    ...TIMEOUT,
  },
  example: { text: 'Tea\t19\nCake\t23', target: { cell: [0, 0] } },
  async run(agent, { text, secret, files, image, ...args }) {
    if ([text, files, image].filter((each) => each !== undefined).length !== 1)
      throw new AgentError('bad_arguments', 'Give one of "text", "files" and "image".');
    const paths = (files ?? [image ?? []].flat()).map((each) => agent.path(each));
    for (const path of paths) if (!existsSync(path)) throw new AgentError('bad_arguments', `There is no file ${path}.`);
    const found = await elementOrFocus(agent, args, true);
    const how = { ...args, expects: OPENS_NOTHING };
    if (text !== undefined && found.node) {
      // A spreadsheet is given a table only if the cell is named.
      const cell = found.node.parent
        ? undefined
        : flatten([found.node]).findLast(({ role, focused }) => role === 'cell' && focused === true);
      const subject = cell ? elementFor(found.app, found.view, cell) : found;
      return act(agent, found, [actionStep(subject, 'paste', text, { secret })], how);
    }
    const { first, to } = keysFor(agent, found);
    if (text !== undefined) return act(agent, found, [...first, actionStep(to, 'paste', text, { secret })], how);
    const [png = ''] = paths;
    const { clipboard } = agent.desktop;
    if (image) await readPng(png, 'The image');
    const copy: AgentStep = image
      ? {
          statement: awaited(
            methodCode(code`${DESKTOP}.clipboard`, 'write', 'image/png', callCode(declaredName('readFileSync'), [png])),
          ),
          run: () => clipboard.write('image/png', readFileSync(png)),
        }
      : deviceStep(
          agent.desktop,
          'clipboard',
          'write',
          'text/uri-list',
          paths.map((path) => `${pathToFileURL(path)}\r\n`).join(''),
        );
    return act(
      agent,
      found,
      [...first, actionStep(to, 'focus', {}), copy, actionStep(to, 'press', 'Control+V', {})],
      how,
    );
  },
});

function stepsToSet(
  agent: Agent,
  element: AgentElement,
  value: string | number | boolean | string[],
  secret?: boolean,
): AgentStep[] {
  const { node } = element;
  const refuse = (wanted: string): never => {
    throw new AgentError(
      'bad_arguments',
      `The value of this ${node?.role ?? 'text'} must be ${wanted}, not ${secret || (node && takesSecret(node)) ? kindOf(value) : JSON.stringify(value)}.`,
    );
  };
  if (!node) return refuse('typed, with type_text');
  // Any cell may be a check box, for all that some toolkits tell.
  if (node.role === 'cell' ? typeof value === 'boolean' : node.checked !== undefined || node.pressed !== undefined)
    return /^(true|false)$/.test(String(value))
      ? [actionStep(element, String(value) === 'true' ? 'check' : 'uncheck', {})]
      : refuse('true or false');
  if (node.role === 'slider' || node.role === 'spinbutton')
    return /^-?[\d.]+(e-?\d+)?$/.test(String(value))
      ? [actionStep(element, 'setValue', Number(value), {})]
      : refuse('a number');
  const isChoice =
    (node.role === 'combobox' && (node.editable === false || Array.isArray(value))) ||
    hasRole(node, 'listbox') ||
    node.role === 'table';
  if (isChoice) return [actionStep(element, 'selectOption', Array.isArray(value) ? value : String(value), {})];
  if (Array.isArray(value)) return refuse('a text');
  if (node.role !== 'cell') return [actionStep(element, 'fill', String(value), { secret })];
  return stepsToSetCell(agent, element, node, String(value), secret);
}

/** Keys may also search a table, or do nothing, so what they have done is checked before Enter and after it. */
function stepsToSetCell(
  agent: Agent,
  element: AgentElement,
  cell: UiNode,
  value: string,
  secret?: boolean,
): AgentStep[] {
  const { first, to } = keysFor(agent, element);
  const press = (key: string): AgentStep => actionStep(to, 'press', key, {});
  const type = (text: string): AgentStep => actionStep(to, 'pressSequentially', text, { secret });
  const { isEditing, holdsValue } = cellChecks(element.target, cell, value);
  if (!cell.place)
    return [
      ...first,
      ...(value === '' ? [press('F2'), press('Backspace')] : [type(value)]),
      isEditing,
      press('Enter'),
      holdsValue,
    ];
  if (value === '') return [...first, press('Delete'), holdsValue];
  // A spreadsheet completes a text to one that its column has. Delete declines that.
  const keys = /\p{L}/u.test(value) ? [type(value), press('Delete'), type('\n')] : [type(`${value}\n`)];
  return [...first, ...keys, holdsValue];
}

/** As far as its toolkit lists them while it is closed. */
async function choicesOf(agent: Agent, app: OpenApp, combo: UiNode): Promise<string[]> {
  const { children } = await agent.readView(app, { more: ['hidden'] });
  const same = flatten(children).find((node) => keyOf(node) === keyOf(combo));
  return flatten(same?.children ?? []).flatMap((node) => (hasRole(node, 'option') ? node.name : []));
}

const setValue = defineTool({
  name: 'set_value',
  description:
    'Replaces the text of a field or cell, sets a check box, slider or spin button, or chooses in a combo box or list.',
  effect: 'acts',
  input: {
    ...APP,
    ...NAMED_ELEMENT,
    value: z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]),
    ...SECRET,
    ...TIMEOUT,
  },
  example: { target: { role: 'textbox', name: 'Name' }, value: 'Ann' },
  async run(agent, { value, secret, ...args }) {
    const element = await requireElement(agent, args);
    const how = { ...args, expects: OPENS_NOTHING };
    const { app, node } = element;
    if (node?.role !== 'combobox' || node.editable === false || Array.isArray(value) || secret)
      return act(agent, element, stepsToSet(agent, element, value, secret), how);
    // To type into a combo box that takes text is not yet to choose.
    if ((await choicesOf(agent, app, node)).includes(String(value)))
      return act(agent, element, [actionStep(element, 'selectOption', String(value), {})], how);
    const receipt = await act(agent, element, stepsToSet(agent, element, value), how);
    const advice = `To choose it from the list, give the value as ${JSON.stringify([String(value)])}.`;
    return { text: `${receipt.text}\nThe text is only typed, and the app may need Enter to apply it. ${advice}` };
  },
});

const selectText = defineTool({
  name: 'select_text',
  description: 'Selects all the text of an element, or in a field the first place that has "text".',
  effect: 'acts',
  input: { ...APP, ...NAMED_ELEMENT, text: z.string().min(1).optional(), ...TIMEOUT },
  example: { target: { role: 'textbox' }, text: 'milk' },
  async run(agent, { text, ...args }) {
    const element = await elementOrFocus(agent, args, true);
    await act(agent, element, [actionStep(element, 'selectText', { text })], {
      ...args,
      expects: OPENS_NOTHING,
      kind: 'support',
    });
    return { text: `Selected ${text === undefined ? 'all of it' : quote(text)}.` };
  },
});

export const KEYBOARD_TOOLS: Tool[] = [typeText, pressKey, pasteText, setValue, selectText];
