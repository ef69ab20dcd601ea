// A locator as data, and its pure resolution against a snapshot.

import type { Context } from '../engine/context.js';
import type { Scope } from '../engine/target.js';
import type { Image } from '../model/image/image.js';
import type { UiNode } from '../model/node.js';
import type { Role } from '../model/roles.js';
import type { Detail } from '../model/snapshot.js';
import type { PaintedFindings, PaintedText, TextSearch } from './pixels/painted-text.js';

/** What a step searches in: a node, or the top of an app. */
export interface Container {
  children: UiNode[];
}

/** What one resolution has met that keeps its result from being the whole truth. */
export class Gaps {
  /** There may be other matches. */
  reason: string | undefined;
  /** These may hold a match that only scrolling, or time, would bring. One that has been found stands. */
  readonly unseen = new Map<UiNode, string>();

  /** The pixels may hold a match, which waiting will not make any clearer. One that has been found stands. */
  doubt: string | undefined;

  /** What has to be looked at before the query is resolved again, by what it is about. */
  readonly tasks = new Map<object, (context: Context, scope: Scope) => Promise<void>>();
  /** For the call log. */
  readonly notes = new Set<string>();
  /** Text has been looked for, or found, by OCR in place of a tree. */
  usesOcr = false;
  /** Counts the searches in which OCR did not find a text that it has never seen. */
  ocrMisses = 0;
  /** A match counts only because of such a search. */
  restsOnOcr = false;
  /** A step has looked for text, and has seen only what the tree gives. */
  hasSkippedPaint = false;
  /** A match counts only because a step has found nothing in it. */
  restsOnAbsence = false;

  /** With `painted`, steps also read the text that a window shows beyond its tree. */
  constructor(private readonly painted?: PaintedText) {}

  /** Whether a step may look beyond the tree now. If not, it will be asked again where that matters. */
  mayLookFurther(): boolean {
    this.hasSkippedPaint ||= !this.painted;
    return this.painted !== undefined;
  }

  findPainted(containers: UiNode[], search: TextSearch): PaintedFindings | undefined {
    return this.mayLookFurther() ? this.painted?.find(containers, search, this) : undefined;
  }

  add(reason: string): void {
    this.reason ??= reason;
  }

  addUnseen(node: UiNode, reason: string): void {
    this.unseen.set(node, reason);
  }

  addUnread(node: UiNode): void {
    if (node.unread?.deferred) this.addUnseen(node, node.unread.reason);
    else if (node.unread) this.add(node.unread.reason);
  }
}

export interface SearchState {
  gaps: Gaps;
  /** Where the query started. */
  origin: Container;
}

export interface Selector {
  /** The call that made it, as source code. */
  code: string;
  details: Detail[];
  /** Its result depends on the nodes that did not match, so a cached tree cannot settle it. */
  isExhaustive?: boolean;
  /** It keeps an element by what that holds. */
  looksInside?: boolean;
  /** What it looks for, for suggesting near misses. */
  wanted?: { role?: Role; text?: string };
  /** The text that it finds, which may be only a part of its match. */
  text?: RegExp;
  select(from: Container[], search: SearchState): UiNode[];
  /** A line for the call log, if it has found nothing. */
  explain?(from: Container[]): string | undefined;
  /** Pictures for the report, by their names, if it has found nothing. */
  illustrate?(from: Container[]): Record<string, Image>;
}

export type Query = readonly Selector[];

export function codeOf(query: Query): string {
  return query.map((selector) => selector.code).join('.');
}

export function detailsOf(query: Query): Detail[] {
  return query.flatMap((selector) => selector.details);
}

export function isExhaustive(query: Query): boolean {
  return query.some((selector) => selector.isExhaustive);
}

export function isNode(container: Container): container is UiNode {
  return 'role' in container;
}

/** The nodes themselves, or for the top of an app, its windows. */
export function nodesOf(from: Container[]): UiNode[] {
  return from.flatMap((container) => (isNode(container) ? container : container.children));
}

/** The matches, in tree order. Reasons why there might be others are added to `gaps`. */
export function resolve(query: Query, origin: Container, gaps = new Gaps()): UiNode[] {
  const search: SearchState = { gaps, origin };
  return query.reduce<Container[]>((from, selector) => selector.select(from, search), [origin]).filter(isNode);
}
