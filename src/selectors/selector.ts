// What a step of a query becomes when it is evaluated.

import type { Detail } from '../model/details.js';
import type { Image } from '../model/image/image.js';
import type { UiNode } from '../model/node.js';
import type { Role } from '../model/roles.js';
import type { SeatWindow } from '../model/window.js';
import type { Gaps } from './gaps.js';
import type { Step } from './query.js';

/** What a step searches in: a node, or the top of an app. */
export interface Container {
  children: readonly UiNode[];
  /** Of the top of an app: all the windows of its desktop, bottom first. */
  stack?: SeatWindow[];
}

export interface SearchState {
  gaps: Gaps;
  /** Where the query started. */
  origin: Container;
  /** The step that is being evaluated. */
  step: Step;
  /** What this step could find outside the viewport would be dropped later, so it is no gap. */
  isAboutViewport: boolean;
}

export interface Selector {
  details: Detail[];
  /** Its result depends on the nodes that did not match, so a cached tree cannot settle it. */
  isExhaustive?: boolean;
  /** It keeps an element by what that holds. */
  looksInside?: boolean;
  /** It picks by an index, which the matches outside the viewport shift. */
  isIndex?: boolean;
  /** It keeps only what is in the viewport. */
  isAboutViewport?: boolean;
  /** What it looks for, for suggesting near misses. */
  wanted?: { role?: Role; text?: string };
  /** The text that it finds, which may be only a part of its match. */
  text?: RegExp;
  select(from: Container[], search: SearchState): UiNode[];
  /** A line for the call log, if it has found nothing. */
  explain?(from: Container[], origin: Container): string | undefined;
  /** Pictures for the report, by their names, if it has found nothing. */
  illustrate?(from: Container[]): Record<string, Image>;
}

export function isNode(container: Container): container is UiNode {
  return 'role' in container;
}

/** The nodes themselves, or for the top of an app, its windows. */
export function nodesOf(from: Container[]): UiNode[] {
  return from.flatMap((container) => (isNode(container) ? container : container.children));
}

export type CompiledStep = Selector & { step: Step };

/** Each step searches in what the one before it has found. */
export function runSteps(steps: CompiledStep[], origin: Container, gaps: Gaps, isAboutViewport = false): UiNode[] {
  const run = (from: Container[], { select, step }: CompiledStep, index: number): Container[] => {
    const next = steps.slice(index + 1).find((each) => each.isAboutViewport || each.isIndex);
    return select(from, { gaps, origin, step, isAboutViewport: next ? !!next.isAboutViewport : isAboutViewport });
  };
  return steps.reduce(run, [origin]).filter(isNode);
}
