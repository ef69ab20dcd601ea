// How nodes are built. Only a source may hold a draft, and it hands that on as a read-only node.

import type { Driver } from './driver.js';
import type { Inferences, UiNode, Unknowns } from './node.js';
import type { Role } from './roles.js';

type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

export interface NodeDraft
  extends Writable<
    Omit<UiNode, 'parent' | 'children' | 'exportedBar' | 'labels' | 'otherRoles' | 'inferred' | 'unknown'>
  > {
  parent?: NodeDraft;
  children: NodeDraft[];
  exportedBar?: NodeDraft;
  labels: string[];
  otherRoles: Role[];
  inferred: Writable<Inferences>;
  unknown: Writable<Unknowns>;
}

type Place = Pick<UiNode, 'window' | 'surface' | 'clip'>;

/**
 * This is a class because V8 may decide to allocate the objects of a literal in its old generation. Each tree would then
 * outlive its use, and collecting garbage would take twice as long.
 */
class BlankNode implements NodeDraft {
  otherRoles: Role[] = [];
  name = '';
  text = '';
  description = '';
  placeholder = '';
  labels: string[] = [];
  ids: string[] = [];
  visible = true;
  enabled = true;
  focused = false;
  focusable = false;
  editable = false;
  multiline = false;
  password = false;
  isOpaque = false;
  clickDelay = 0;
  isInPage = false;
  isInline = false;
  isTerminal = false;
  isRightToLeft = false;
  modal = false;
  paintOrder = 0;
  children: NodeDraft[] = [];
  inferred = {};
  unknown = {};

  constructor(
    public role: Role,
    public window: Place['window'],
    public surface: Place['surface'],
    public clip: Place['clip'],
    public driver: Driver,
  ) {}
}

export function blankNode(role: Role, { window, surface, clip }: Place, driver: Driver): NodeDraft {
  return new BlankNode(role, window, surface, clip, driver);
}

/** The facts that cost too much to read for every node, so that they are read only for the few that a query reaches. */
type LateFacts = Partial<Pick<UiNode, 'visible' | 'box' | 'text' | 'value' | 'place' | 'unknown'>>;

/** Completes a node with what OCR, its page or its driver has reported since. This is the only way in which one changes. */
export function addLateFacts(node: UiNode, facts: LateFacts): void {
  Object.assign(node, facts);
}
