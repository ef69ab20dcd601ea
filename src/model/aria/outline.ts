// The outline of a tree that an aria snapshot shows: what a screen reader would say, without the layout.
import type * as Yaml from 'yaml';
import { yaml } from '../../base/package.js';
import type { UiNode } from '../node.js';
import { isBreak } from '../node-text.js';
import { hasRole, type Role } from '../roles.js';
import { escapeRegExp, normalizeSpace } from '../text.js';

/** Toolkits differ in where they have these, so they count only with a name. */
const SILENT_UNLESS_NAMED = new Set<Role>(['group', 'img', 'form']);

const ALWAYS_SILENT = new Set<Role>(['generic', 'text', 'scrollbar', 'separator']);

export interface AriaNode {
  node: UiNode;
  /** A string is text. */
  children: (AriaNode | string)[];
  /** Why some of its children are missing. */
  gap?: string;
}

type Child = AriaNode | string;

interface Content {
  children: Child[];
  gap?: string;
}

export interface OutlineStyle {
  /** Stands for a `br` in Chromium. */
  atBreak?: string;
  /** An element that is otherwise silent has an entry if it has one of these roles. */
  keeps?: readonly Role[];
}

function contentOf(node: UiNode, style: OutlineStyle): Content {
  // A screen reader says the title of an abbreviation too.
  const title = node.isInline && node.role === 'text' ? node.name : '';
  const children: Child[] = node.isTreeless ? [] : [node.value ?? (node.text || title)];
  let gap = node.unread?.reason ?? (node.isOpaque ? 'the toolkit does not expose what this shows' : undefined);
  for (const [index, child] of node.children.entries()) {
    if (child.unknown.isScrolledAway) gap ??= 'the toolkit does not tell whether a part is hidden or scrolled away';
    const isHiddenBreak = !child.visible && isBreak(child);
    if ((!child.visible && !isHiddenBreak) || child.role === 'scrollbar') continue;
    const inner: Content = isHiddenBreak ? { children: [style.atBreak ?? ' '] } : outlineOf([child], style);
    gap ??= inner.gap;
    const [first, last] = [inner.children[0], children.at(-1)];
    const runsOn = child.isInline && node.children[index - 1]?.isInline;
    if (runsOn && typeof first === 'string' && typeof last === 'string')
      children.splice(-1, 1, last + inner.children.shift());
    for (const each of inner.children) children.push(each);
  }
  return { children: children.filter((each) => each !== ''), gap };
}

function tidy(children: Child[]): Child[] {
  const trimmed = children
    .map((each) => (typeof each === 'string' ? normalizeSpace(each) : each))
    .filter((each) => each !== '');
  // Only Firefox lists the label of a tick beside it.
  const isLabelOf = (tick: Child | undefined, text: Child): boolean =>
    typeof tick === 'object' && /^(checkbox|radio|switch)$/.test(tick.node.role) && tick.node.name === text;
  return trimmed.filter((each, index) => !isLabelOf(trimmed[index - 1], each));
}

function outlineOf(nodes: UiNode[], style: OutlineStyle): Content {
  const contents = nodes.map((node): Content => {
    const content = contentOf(node, style);
    const isSilent = ALWAYS_SILENT.has(node.role) || (SILENT_UNLESS_NAMED.has(node.role) && !node.name);
    if (isSilent && !style.keeps?.some((role) => hasRole(node, role))) return content;
    const children = tidy(content.children);
    // The text that gives the name is not said twice, but a field's content is its own.
    const isName =
      node.value === undefined &&
      children.every((each) => typeof each === 'string') &&
      children.join(' ') === node.name;
    const rest = node.value === undefined && children[0] === node.name ? children.slice(1) : children;
    return { children: [{ node, children: isName ? [] : rest, gap: content.gap }] };
  });
  return { children: contents.flatMap(({ children }) => children), gap: contents.find(({ gap }) => gap)?.gap };
}

/** The nodes themselves, or what is inside those that are only layout. */
export function ariaOutline(nodes: UiNode[], style: OutlineStyle = {}): Omit<AriaNode, 'node'> {
  const { children, gap } = outlineOf(
    nodes.filter(({ visible }) => visible),
    style,
  );
  return { children: tidy(children), gap };
}

export function maskOutline(
  { children, gap }: Omit<AriaNode, 'node'>,
  mask: (text: string) => string,
): Omit<AriaNode, 'node'> {
  const maskChild = (child: Child): Child =>
    typeof child === 'string'
      ? mask(child)
      : {
          ...maskOutline(child, mask),
          node: {
            ...child.node,
            name: mask(child.node.name),
            placeholder: mask(child.node.placeholder),
            value: child.node.value && mask(child.node.value),
          },
        };
  return { children: children.map(maskChild), gap: gap && mask(gap) };
}

/** The states that a snapshot can ask for. */
export function statesOf(node: UiNode): Record<string, boolean | number | string | undefined> {
  const { role, checked, enabled, expanded, level, pressed, selected } = node;
  return {
    checked: role === 'button' ? undefined : checked,
    disabled: enabled === false,
    expanded,
    level,
    pressed,
    selected: selected === 'unknown' ? false : selected,
  };
}

/** Those that an exact snapshot has. */
export function exactStatesOf(node: UiNode): ReturnType<typeof statesOf> {
  const readonly = node.role === 'textbox' && node.enabled !== false && node.editable === false;
  const { current, sort, min, max } = node.marks ?? {};
  const { invalid, required } = node;
  return { ...statesOf(node), invalid, readonly, required, current: current === 'true' || current, sort, min, max };
}

/** The value of a text field with its white space, which an exact snapshot has in place of its content. */
export function exactValueOf({ node, children }: AriaNode): string | undefined {
  const isPlainField = node.role === 'textbox' && children.length <= 1 && typeof children[0] !== 'object';
  return isPlainField && !node.unknown.finalBreak ? node.value : undefined;
}

/** One that serves as the name is not said twice. */
export function exactPlaceholderOf({ name, placeholder }: UiNode): string {
  const text = normalizeSpace(placeholder);
  return text === name ? '' : text;
}

function headOf({ node }: AriaNode, isExact: boolean): string {
  const states = Object.entries(isExact ? exactStatesOf(node) : statesOf(node))
    .filter(([, value]) => value)
    .map(([name, value]) => (value === true ? `[${name}]` : `[${name}=${value}]`));
  const name = normalizeSpace(node.name).replace(/["\\]/g, '\\$&');
  return [node.role, ...(name ? [`"${name}"`] : []), ...states].join(' ');
}

/** Text between slashes would be read back as a regular expression, so it is written as one that means it. */
function literal(text: string): string {
  return /^\/.*\/$/s.test(text) ? `/^${escapeRegExp(text)}$/` : text;
}

/** In Playwright's YAML syntax. What could not be read is named in a comment. */
export function renderAria(outline: Omit<AriaNode, 'node'>, isExact = false): string {
  const { Document, isScalar, Pair, YAMLMap, YAMLSeq } = yaml();
  const document = new Document(undefined, { schema: 'failsafe' });
  const entry = (key: string, value: unknown): Yaml.YAMLMap => {
    const [map, content] = [new YAMLMap(), document.createNode(value)];
    // On one line, a value is the same however the snapshot is indented.
    if (isScalar(content) && /[^\S ]/.test(String(value))) content.type = 'QUOTE_DOUBLE';
    map.items.push(new Pair(document.createNode(key), content));
    return map;
  };
  const listOf = (children: Child[]): Yaml.YAMLSeq => {
    const list = new YAMLSeq();
    for (const child of children) {
      if (typeof child === 'string') {
        list.items.push(entry('text', literal(child)));
        continue;
      }
      const value = isExact && exactValueOf(child);
      const placeholder = isExact && exactPlaceholderOf(child.node);
      const parts = value ? [value] : child.children;
      const [only, second] = parts;
      const inner = listOf(parts);
      if (placeholder) inner.items.unshift(entry('/placeholder', literal(placeholder)));
      const head = headOf(child, isExact);
      const content = typeof only === 'string' && second === undefined && !placeholder ? literal(only) : inner;
      const item = inner.items.length === 0 ? document.createNode(head) : entry(head, content);
      if (child.gap) item[isScalar(item) ? 'comment' : 'commentBefore'] = ` ${normalizeSpace(child.gap)}`;
      list.items.push(item);
    }
    return list;
  };
  if (outline.children.length === 0) return '';
  document.contents = listOf(outline.children);
  if (outline.gap) document.commentBefore = ` ${normalizeSpace(outline.gap)}`;
  return document.toString({ lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true, indentSeq: false }).trimEnd();
}
