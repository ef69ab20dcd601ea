// The tree as a page of invisible boxes, built so that whatever locator Playwright's picker makes of a box means the
// same widget in hands. The picker counts the elements that match, so each node that hands would count has one.

import type { Box, Point } from '../model/geometry.js';
import type { UiNode } from '../model/node.js';
import { visiblePart } from '../model/placement.js';
import { isMenuItem, isPlain, type Role } from '../model/roles.js';
import { normalizeSpace } from '../model/text.js';
import { indexSelector } from '../selectors/steps/indexed.js';
import { labelOf, ROW_HEIGHT } from './panel.js';

/** A node of a snapshot: text, or a tag with its attributes and children. */
export type Html = string | [string, Record<string, string>, ...Html[]];

/** The picker gives up on nth() beyond this index, and takes an element's id if it has one. */
const MAX_PICKED_INDEX = 5;

const MAX_TEXT_LENGTH = 2000;

/** ARIA lets these have no name, so the picker would take one for a label. */
const NAMELESS = new Set<Role>(['paragraph', 'caption']);

export const OVERLAY_STYLE = `body { margin: 0; overflow: hidden }
  x-screen div, x-screen section { position: absolute; width: 0; height: 0; color: transparent }
  x-screen div { overflow: hidden }
  x-entry { position: absolute; z-index: 9000; pointer-events: none; box-sizing: border-box; padding: 0 8px;
    overflow: hidden; white-space: pre; font: 13px/${ROW_HEIGHT}px monospace; background: #202428; color: #fff }
  x-entry::before { content: attr(data-label) }`;

export function placeAt({ x, y, width, height }: Box, origin: Point): string {
  return `left:${x - origin.x}px;top:${y - origin.y}px;width:${width}px;height:${height}px`;
}

class Overlay {
  readonly #counts = new Map<string, number>();

  /** `layers` has the surfaces' ids, bottom first. */
  constructor(
    private readonly layers: number[],
    private readonly panel: Map<UiNode, Box>,
  ) {}

  build(node: UiNode, origin: Point): Html[] {
    if (!node.visible) return [];
    const part = this.panel.get(node) ?? visiblePart(node);
    const layer = this.panel.has(node) || node.driver.exported ? 9001 : this.layers.indexOf(node.surface) + 1;
    const style = part ? `${placeAt(part, origin)};z-index:${layer}` : '';
    const text = node.password
      ? ''
      : normalizeSpace(node.text || (node.role === 'text' ? node.name : '')).slice(0, MAX_TEXT_LENGTH);

    const own: Html[] = [];
    if (isPlain(node)) {
      const [index, twins] = [this.#count(node.role), text ? this.#count(`"${text}`) : 0];
      if (text)
        own.push(['DIV', { style, ...(twins > MAX_PICKED_INDEX && { id: indexSelector(node.role, index) }) }, text]);
    } else {
      own.push(this.#element(node, node.role, style));
      // A field must not be picked by what happens to be in it.
      if (text) own.push(['DIV', {}, text]);
      if (text) this.#count(`"${text}`);
    }
    const others = new Set<Role>([...node.otherRoles, ...(isMenuItem(node) ? ['menuitem' as const] : [])]);
    for (const role of others) if (role !== node.role) own.push(this.#element(node, role, ''));

    const [element, ...rest] = own;
    const isScope = node.role === 'dialog' && part && Array.isArray(element);
    const children = node.children.flatMap((child) => this.build(child, isScope ? part : origin));
    return isScope ? [['SECTION', element[1], ...rest, ...children]] : [...own, ...children];
  }

  #element(node: UiNode, role: Role, style: string): Html {
    const name = NAMELESS.has(role) ? '' : normalizeSpace(node.name);
    const index = this.#count(role);
    const twins = name ? this.#count(`${role} ${name}`) : index;
    const id = indexSelector(role, index);
    if (role === 'window') return ['DIV', { style, id }];
    return ['DIV', { style, role, ...(name && { 'aria-label': name }), ...(twins > MAX_PICKED_INDEX && { id }) }];
  }

  /** How many have come before. */
  #count(key: string): number {
    const before = this.#counts.get(key) ?? 0;
    this.#counts.set(key, before + 1);
    return before;
  }
}

/** `origin` is the corner of the picture on the screen. */
export function overlayOf(roots: UiNode[], layers: number[], panel: Map<UiNode, Box>, origin: Point): Html {
  const overlay = new Overlay(layers, panel);
  const drawn = [...panel].map(
    ([node, box]): Html => [
      'X-ENTRY',
      { style: `${placeAt(box, origin)}${node.enabled !== false ? '' : ';color:#888'}`, 'data-label': labelOf(node) },
    ],
  );
  // No locator of an app finds a tray icon.
  return ['X-SCREEN', {}, ...roots.flatMap((root) => (root.tray ? [] : overlay.build(root, origin))), ...drawn];
}

/** Text and elements count alike. */
export function countNodes(html: Html): number {
  if (typeof html === 'string') return 1;
  const [, , ...children] = html;
  return children.reduce((sum, child) => sum + countNodes(child), 1);
}
