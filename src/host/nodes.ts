// An app's nodes as clients see them, and the assertions on them.
import { HandsError } from '../base/errors.js';
import type { Bounds } from '../model/embedded-host.js';
import type { HostNode } from './app.js';
import type { Predicate } from './requests.js';

export interface Found {
  node: HostNode;
  /** The nearest that it is in, or itself. */
  window?: HostNode;
}

function isSecret({ role, states }: HostNode): boolean {
  return role === 'password' || states?.includes('password') === true;
}

/** Spells out what the protocol has other defaults for. */
export function complete(nodes: HostNode[], isShown = true): HostNode[] {
  return nodes.map((node) => {
    const { checked, enabled = true, states = [], children = [] } = node;
    const visible = isShown && node.visible !== false;
    const tick = checked === undefined ? [] : [checked ? 'checked' : 'unchecked'];
    return { ...node, enabled, visible, states: [...states, ...tick], children: complete(children, visible) };
  });
}

/** Only the protocol's fields, whatever else the app keeps in its nodes, and no secret. */
export function publish(nodes: HostNode[]): object[] {
  return nodes.map((node) => {
    const { id, role, name, checked, enabled, focused, visible, bounds, states, description, placeholder } = node;
    return {
      id,
      role,
      name,
      checked,
      enabled,
      bounds,
      description,
      placeholder,
      value: isSecret(node) ? node.value?.replace(/./gsu, '•') : node.value,
      focused: focused || undefined,
      visible: visible ? undefined : false,
      states: states?.length ? states : undefined,
      children: node.children?.length ? publish(node.children) : undefined,
    };
  });
}

function findAll(nodes: HostNode[], id: string, outer?: HostNode): Found[] {
  return nodes.flatMap((node) => {
    const window = node.role === 'window' ? node : outer;
    return [...(node.id === id ? [{ node, window }] : []), ...findAll(node.children ?? [], id, window)];
  });
}

export function findOne(nodes: HostNode[], id: string): Found {
  const [only, ...others] = findAll(nodes, id);
  if (!only) throw new Error(`node \`${id}\` not found`);
  if (others.length > 0) throw new Error(`duplicate id \`${id}\` (${others.length + 1} nodes)`);
  return only;
}

export function hasArea(bounds: Bounds | undefined): bounds is Bounds {
  return bounds !== undefined && bounds.w > 0 && bounds.h > 0;
}

function isInViewport({ node: { id, bounds }, window }: Found, isHeadless: boolean): boolean {
  const view = window?.bounds;
  if (isHeadless || !hasArea(bounds) || !hasArea(view))
    throw new HandsError('unknown_state', `in_viewport_unavailable: node \`${id}\` has no bounds in a window`);
  const { x, y, w, h } = bounds;
  return x < view.x + view.w && view.x < x + w && y < view.y + view.h && view.y < y + h;
}

/** Throws the first mismatch. */
export function assertThat(nodes: HostNode[], predicate: Predicate, isHeadless: boolean): void {
  const { target, exists, state, states, in_viewport: inViewport } = predicate;
  if (exists === false) {
    if (findAll(nodes, target).length > 0) throw new Error(`node \`${target}\` exists but should be absent`);
    return;
  }
  const found = findOne(nodes, target);
  const { node } = found;
  const mismatch = (field: string, expected: unknown, actual: unknown): Error => {
    const show = (value: unknown): string =>
      field === 'value' && isSecret(node) ? '(secret)' : JSON.stringify(value ?? null);
    return new Error(`node \`${target}\` ${field}: expected ${show(expected)}, got ${show(actual)}`);
  };
  for (const field of ['name', 'value', 'role', 'checked', 'visible'] as const) {
    if (predicate[field] != null && predicate[field] !== node[field])
      throw mismatch(field, predicate[field], node[field]);
  }
  const wanted = [...(state == null ? [] : [state]), ...(states ?? [])];
  if (!wanted.every((each) => node.states?.includes(each))) throw mismatch('states', wanted, node.states);
  if (inViewport != null && inViewport !== isInViewport(found, isHeadless))
    throw mismatch('in_viewport', inViewport, !inViewport);
}
