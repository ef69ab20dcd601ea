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

export function blankNode(role: Role, place: Pick<UiNode, 'window' | 'surface' | 'clip'>, driver: Driver): NodeDraft {
  return {
    role,
    otherRoles: [],
    name: '',
    text: '',
    description: '',
    placeholder: '',
    labels: [],
    ids: [],
    visible: true,
    enabled: true,
    focused: false,
    focusable: false,
    editable: false,
    multiline: false,
    password: false,
    isOpaque: false,
    clickDelay: 0,
    isInPage: false,
    isInline: false,
    isTerminal: false,
    isRightToLeft: false,
    modal: false,
    clip: place.clip,
    window: place.window,
    surface: place.surface,
    paintOrder: 0,
    children: [],
    inferred: {},
    unknown: {},
    driver,
  };
}

/** The facts that cost too much to read for every node, so that they are read only for the few that a query reaches. */
type LateFacts = Partial<Pick<UiNode, 'visible' | 'box' | 'text' | 'value' | 'place' | 'unknown'>>;

/** Completes a node with what OCR, its page or its driver has reported since. This is the only way in which one changes. */
export function addLateFacts(node: UiNode, facts: LateFacts): void {
  Object.assign(node, facts);
}
