// An aria snapshot as it is written in a test: its syntax, and whether an outline matches it.

import type { ParsedNode } from 'yaml';
import { messageOf } from '../../base/errors.js';
import { yaml } from '../../base/package.js';
import { describeNode } from '../describe-node.js';
import { withoutImageHint } from '../image-hint.js';
import { CURRENT_KINDS, SORT_ORDERS } from '../marks.js';
import type { UiNode } from '../node.js';
import { hasRole, ROLES, type Role } from '../roles.js';
import { knownState, refuseUnknownExpansion, refuseUnknownMixed } from '../states.js';
import { normalizeSpace } from '../text.js';
import { textComparer, textMatcher } from '../text-match.js';
import { pageOf } from '../traversal.js';
import { type AriaNode, exactPlaceholderOf, exactStatesOf, exactValueOf } from './outline.js';

const MAX_LENGTH = 4_000_000;

/** The first line of each snapshot that hands writes for a test. */
const EXACT = '- /match: exact';

export function asBaseline(snapshot: string): string {
  return `${EXACT}\n${snapshot}`;
}

const MODES = ['contain', 'equal', 'deep-equal'] as const;
export type ChildrenMode = (typeof MODES)[number];

const NUMBER = /^-?\d+(\.\d+)?(e[-+]\d+)?$/;

const STATES: Record<string, RegExp> = {
  active: /^(true|false)$/,
  checked: /^(true|false|mixed)$/,
  current: new RegExp(`^(true|false|${CURRENT_KINDS.join('|')})$`),
  disabled: /^(true|false)$/,
  expanded: /^(true|false)$/,
  invalid: /^(true|false)$/,
  level: /^\d+$/,
  max: NUMBER,
  min: NUMBER,
  pressed: /^(true|false|mixed)$/,
  readonly: /^(true|false)$/,
  required: /^(true|false)$/,
  selected: /^(true|false)$/,
  sort: new RegExp(`^(${SORT_ORDERS.join('|')})$`),
};

const HEAD =
  /^([a-z]+)\s*(?:"((?:[^"\\]|\\.)*)"|\/((?:[^/\\[]|\\.|\[(?:[^\]\\]|\\.)*\])+)\/)?((?:\s*\[[^\]]*\])*)\s*$/s;

type TextTest = (text: string) => boolean;

export interface AriaTemplate {
  /** Undefined at the top. */
  role?: Role;
  hasName?: TextTest;
  hasPlaceholder?: TextTest;
  /** As its page has written it, or as a regular expression between slashes. */
  url?: string;
  /** Its content, where that is one text, or else the last of its texts. */
  written?: string;
  states: [string, string][];
  mode?: ChildrenMode;
  /** At the top: whatever the snapshot does not say must not be there. */
  isExact?: boolean;
  children: (AriaTemplate | TextTest)[];
}

type Outline = Omit<AriaNode, 'node'>;

/** Text between slashes is a regular expression. */
function textTest(written: string, isField = false): TextTest {
  const isEqual = textComparer(written, { keepsEllipsis: isField });
  const source = /^\/(.+)\/$/s.exec(written)?.[1];
  const isMatch = source === undefined ? undefined : textMatcher(new RegExp(source));
  return (text) => isEqual(text) || (isMatch?.(text) ?? false);
}

function parseHead(head: string): AriaTemplate {
  const [, role, name, source, attributes = ''] = HEAD.exec(head.trim()) ?? [];
  if (!role) throw new Error(`"${head}" is not of the form: role "name" [state]`);
  if (!ROLES.includes(role as Role) || role === 'text' || role === 'generic')
    throw new Error(`a snapshot has no role "${role}"; text is written as "text: ..."`);
  const states = [...attributes.matchAll(/\[\s*([^=\]\s]*)\s*(?:=\s*([^\]]*?)\s*)?\]/g)].map(
    ([, state = '', value = 'true']): [string, string] => {
      if (!Object.hasOwn(STATES, state))
        throw new Error(`there is no state [${state}]; there are: ${Object.keys(STATES).join(', ')}`);
      if (!STATES[state]?.test(value)) throw new Error(`[${state}] cannot be "${value}"`);
      return [state, STATES[state] === NUMBER ? String(Number(value)) : value];
    },
  );
  if (states.length !== attributes.split(']').length - 1)
    throw new Error(`"${attributes.trim()}" is not a list of states`);
  // Stored snapshots may have that hint.
  const pattern = source === undefined ? name && withoutImageHint(name.replace(/\\(.)/gs, '$1')) : new RegExp(source);
  return {
    role: role as Role,
    hasName: pattern === undefined ? undefined : textMatcher(pattern, true),
    states,
    children: [],
  };
}

/** Stored snapshots may have a progress bar's name in place of its value, and a range's value in single precision. */
function addContent(template: AriaTemplate, written: string): void {
  const { role, hasName } = template;
  template.written = written;
  const isText = textTest(written, role === 'textbox');
  const isRange = role === 'slider' || role === 'progressbar' || role === 'meter';
  if (role === 'progressbar' && hasName?.(written)) template.mode = 'contain';
  else template.children.push((text) => isText(text) || (isRange && String(Math.fround(Number(text))) === written));
}

function addEntry(
  parent: AriaTemplate,
  key: string,
  value: ParsedNode | null,
  addAll: (to: AriaTemplate, list: ParsedNode) => void,
): void {
  const { isScalar, isSeq } = yaml();
  const text = isScalar(value) ? String(value.value) : undefined;
  if (key !== 'text' && !key.startsWith('/')) {
    const child = parseHead(key);
    parent.children.push(child);
    if (isScalar(value) && !text && value.type === 'PLAIN' && value.comment)
      throw new Error(`#${value.comment} is a comment: put it in quotes`);
    if (isSeq(value) && value.items.length === 0) child.mode = 'equal';
    else if (value && text === undefined) addAll(child, value);
    else if (text) addContent(child, text);
    // Empty quotes ask for no content, where a bare colon asks for nothing.
    else if (isScalar(value) && value.type !== 'PLAIN') child.mode = 'equal';
  } else if (text === undefined) {
    throw new Error(`"${key}" takes a text`);
  } else if (key === 'text') {
    parent.written = text;
    parent.children.push(textTest(text));
  } else if (key === '/placeholder') {
    parent.hasPlaceholder = textTest(text);
  } else if (key === '/url') {
    parent.url = text;
  } else if (key === '/children') {
    parent.mode = MODES.find((mode) => mode === text);
    if (!parent.mode) throw new Error(`/children is one of ${MODES.join(', ')}`);
  } else if (key === '/match') {
    if (text !== 'exact' || parent.role) throw new Error(`/match is written at the top, as "${EXACT}"`);
    parent.isExact = true;
  } else {
    throw new Error(`there is no property ${key}; there are: /children, /match, /placeholder, /url`);
  }
}

/** `name` starts each error. */
export function parseAriaTemplate(source: string, name: string, mode?: ChildrenMode): AriaTemplate {
  if (source.length > MAX_LENGTH) throw new Error(`${name} is longer than the limit of ${MAX_LENGTH} characters.`);
  const { isMap, isScalar, isSeq, LineCounter, parseDocument } = yaml();
  const lineCounter = new LineCounter();
  // Every value is text: 007 is not 7.
  const document = parseDocument(source, { schema: 'failsafe', lineCounter, prettyErrors: false });
  let position = 0;
  const addAll = (parent: AriaTemplate, list: ParsedNode): void => {
    position = list.range[0];
    if (!isSeq(list)) throw new Error('expected a list, with each line starting with "- "');
    for (const item of list.items as ParsedNode[]) {
      position = item.range[0];
      if (isScalar(item)) parent.children.push(parseHead(String(item.value)));
      else if (!isMap(item)) throw new Error('expected a role');
      else for (const { key, value } of item.items) addEntry(parent, String(key), value, addAll);
    }
  };
  const top: AriaTemplate = { states: [], mode, children: [] };
  try {
    const [error] = document.errors;
    position = error?.pos[0] ?? 0;
    if (error || !document.contents) throw error ?? new Error('it has no entry');
    addAll(top, document.contents);
    if (top.children.length === 0) throw new Error('it has no entry');
    return top;
  } catch (error) {
    throw new Error(`${name} is not valid, at line ${lineCounter.linePos(position).line}: ${messageOf(error)}`);
  }
}

function matchesChildren({ children, gap }: Outline, template: AriaTemplate, isDeep: boolean): boolean {
  const mode = template.mode ?? (isDeep ? 'deep-equal' : 'contain');
  if (mode !== 'contain') {
    return (
      !gap &&
      children.length === template.children.length &&
      template.children.every((wanted, index) => matches(children[index] ?? '', wanted, mode === 'deep-equal'))
    );
  }
  let found = 0;
  for (const child of children) {
    const wanted = template.children[found];
    if (wanted && matches(child, wanted, false)) found++;
  }
  return found === template.children.length;
}

function matches(child: AriaNode | string, wanted: AriaTemplate | TextTest, isDeep: boolean): boolean {
  if (typeof wanted === 'function' || typeof child === 'string')
    return typeof wanted === 'function' && typeof child === 'string' && wanted(child);
  return matchesHead(child.node, wanted) && matchesChildren(child, wanted, isDeep);
}

/** A browser tells only the whole address of a link, and its page may have written any part of that. */
function leadsTo(link: UiNode, written: string): boolean {
  const [target, base] = [link.marks?.url, pageOf(link)?.marks?.url];
  if (target === undefined) throw new Error(`The toolkit does not tell where the ${describeNode(link)} leads.`);
  const { pathname = '', search = '', hash = '' } = URL.parse(target) ?? {};
  return (
    URL.parse(written, base)?.href === target ||
    (/^\/.+\/$/s.test(written) && [target, pathname + search + hash].some(textTest(written)))
  );
}

function matchesHead(node: UiNode, wanted: AriaTemplate): boolean {
  const { role = node.role } = wanted;
  const isPasswordAsked =
    node.password && role === 'textbox' && wanted.hasName?.(node.name) && wanted.children.length > 0;
  if (
    isPasswordAsked &&
    !wanted.children.every((test) => [node.text, '•••'].some((text) => matches(text, test, false)))
  )
    throw new Error(`The content of a password field is not read: textbox "${node.name}".`);
  const states: Record<string, unknown> = {
    ...exactStatesOf(node),
    active: node.focused === true && node.window.active,
  };
  const isMeant =
    hasRole(node, role) && (wanted.hasName?.(node.name) ?? true) && (wanted.hasPlaceholder?.(node.placeholder) ?? true);
  return (
    isMeant &&
    (wanted.url === undefined || leadsTo(node, wanted.url)) &&
    wanted.states.every(([state, value]) => {
      if (state === 'disabled') knownState(node, 'enabled');
      if (state === 'selected') knownState(node, 'selected');
      if (state === 'readonly') knownState(node, 'editable');
      if (state === 'active' && node.window.active) knownState(node, 'focused');
      if (state === 'expanded') refuseUnknownExpansion(node);
      if (value === 'mixed' && states[state] !== 'mixed') refuseUnknownMixed(node);
      return String(states[state] ?? false) === value;
    })
  );
}

/** Undefined for all but a text field. */
function hasSameValue(field: AriaNode, { written = '', children: [isText], mode }: AriaTemplate): boolean | undefined {
  const value = exactValueOf(field);
  if (value === undefined || mode === 'contain' || (isText && !written)) return undefined;
  const isExpression = /^\/.+\/$/s.test(written) && typeof isText === 'function';
  return isExpression ? isText(value) : value.normalize() === written.normalize();
}

/** A part that could not be read is no difference: the snapshot was written without it. `/children` loosens a node again. */
function matchesExactly(outline: Outline, template: AriaTemplate): boolean {
  if (template.role && template.mode === 'contain') return matchesChildren(outline, template, false);
  const isSame = (child: AriaNode | string | undefined, wanted: AriaTemplate | TextTest): boolean => {
    if (child === undefined || typeof child === 'string' || typeof wanted === 'function')
      return child !== undefined && matches(child, wanted, false);
    const { node } = child;
    const isWritten = ([state, value]: [string, unknown]): boolean =>
      !value || wanted.states.some(([each]) => each === state);
    return (
      node.role === wanted.role &&
      (wanted.hasName !== undefined || normalizeSpace(node.name) === '') &&
      (wanted.hasPlaceholder !== undefined || exactPlaceholderOf(node) === '') &&
      Object.entries(exactStatesOf(node)).every(isWritten) &&
      matchesHead(node, wanted) &&
      (hasSameValue(child, wanted) ?? matchesExactly(child, wanted))
    );
  };
  const { children } = outline;
  return (
    children.length === template.children.length &&
    template.children.every((wanted, index) => isSame(children[index], wanted))
  );
}

/** Whether the snapshot lists every node and text of the outline, and no others. */
export function listsAllOf(outline: Outline, template: AriaTemplate): boolean {
  return matchesChildren(outline, { ...template, mode: 'deep-equal' }, true);
}

/** As in Playwright, the entries at the top may be the children of any node. */
export function matchesTemplate(outline: Outline, template: AriaTemplate): boolean {
  if (template.isExact) return matchesExactly(outline, template);
  return (
    matchesChildren(outline, template, false) ||
    outline.children.some((child) => typeof child !== 'string' && matchesTemplate(child, template))
  );
}

export function rolesIn({ role, children }: AriaTemplate): Role[] {
  return [...(role ? [role] : []), ...children.flatMap((child) => (typeof child === 'function' ? [] : rolesIn(child)))];
}

export function firstGap({ gap, children }: Outline): string | undefined {
  return children.reduce<string | undefined>(
    (known, child) => known ?? (typeof child === 'string' ? undefined : firstGap(child)),
    gap,
  );
}
