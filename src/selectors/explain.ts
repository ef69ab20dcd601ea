// Explains why a locator has no match or too many, and suggests locators that would work.

import { HandsError } from '../base/errors.js';
import { describeNode } from '../model/describe-node.js';
import { isPixelMatch, labelsOf, type UiNode } from '../model/node.js';
import { MAX_SUGGESTIONS, MIN_SIMILARITY, similarity } from '../model/similarity.js';
import { asLiteral } from '../model/text.js';
import { flatten } from '../model/traversal.js';
import { bestQuery } from './best-query.js';
import { compile, evaluate } from './evaluate.js';
import { printQuery } from './print.js';
import { type Query, step } from './query.js';
import type { CompiledStep, Container } from './selector.js';

const MAX_LISTED_MATCHES = 10;

/** The code of a locator that finds this node and no other. */
export function bestLocator(node: UiNode, top: Container): string {
  return printQuery(bestQuery(node, top));
}

/** A locator that has to have one match has several. */
export class StrictModeError extends HandsError {
  /** `matches` has a line for each of the first few, without a locator. */
  constructor(
    message: string,
    readonly matches: string[],
  ) {
    super('ambiguous', message);
  }
}

export function strictModeViolation(query: Query, matches: UiNode[], top: Container): StrictModeError {
  const listed = matches.slice(0, MAX_LISTED_MATCHES);
  const describe = (node: UiNode, index: number, place = ''): string =>
    `    ${index + 1}) ${describeNode(node)}${place}${top.children.length > 1 ? ` in "${node.window.title}"` : ''}`;
  const lines = listed.map((node, index) => {
    const locator = isPixelMatch(node) ? printQuery([...query, step('nth', index)]) : bestLocator(node, top);
    return `${describe(node, index, isPixelMatch(node) ? ` at ${node.box?.x},${node.box?.y}` : '')} aka ${locator}`;
  });
  const more = matches.length > listed.length ? ['    ...'] : [];
  return new StrictModeError(
    `strict mode violation: ${printQuery(query)} resolved to ${matches.length} elements:\n${[...lines, ...more].join('\n')}\n`,
    [...listed.map((node, index) => describe(node, index)), ...more],
  );
}

/** The first step of a query that finds nothing, and what it searches in. */
export function failingStep(query: Query, top: Container): { failing?: CompiledStep; from: Container[] } {
  const index = query.findIndex((_, each) => evaluate(query.slice(0, each + 1), top).length === 0);
  return { failing: compile(query)[index], from: index > 0 ? evaluate(query.slice(0, index), top) : [top] };
}

/** Lines for the call log of a query that found nothing in `top`, which should hold hidden nodes too. */
export function explainAbsence(query: Query, top: Container): string[] {
  const { failing, from } = failingStep(query, top);
  const own = failing?.explain?.(from, top);
  if (own) return [own];
  if (top.children.length > 0 && top.children.every(({ isTreeless }) => isTreeless) && failing?.wanted) return [];
  if (!failing?.wanted) {
    const titles = top.children.map((node) => asLiteral(node.window.title)).join(', ');
    return failing && failing.step === query[0] ? [`the app's windows are: ${titles || 'none'}`] : [];
  }
  const { role, text } = failing.wanted;
  const scored = flatten(top.children).map((node) => {
    const texts = [node.name, node.password ? '' : node.text, node.placeholder, node.description];
    const strings = [...texts, ...labelsOf(node), ...node.ids].filter(Boolean);
    const likeness = text === undefined ? 0 : Math.max(0, ...strings.map((each) => similarity(text, each)));
    return { node, likeness, score: likeness + (node.role === role ? 0.2 : 0) + (node.visible ? 0.3 : 0) };
  });
  const alike = scored.filter(({ likeness }) => likeness >= MIN_SIMILARITY).sort((a, b) => b.score - a.score);
  const sameRole = scored.filter(({ node }) => node.role === role && (node.visible || text === undefined));
  const lines = (alike.length > 0 ? alike : sameRole).slice(0, MAX_SUGGESTIONS).map(({ node }) => {
    if (!node.visible) return `${describeNode(node)} exists but is hidden: is it in a closed menu or on another tab?`;
    return `${alike.length > 0 ? 'did you mean' : 'there is'} ${bestLocator(node, top)}`;
  });
  if (lines.length > 0 || !role) return lines;
  const roles = new Set(scored.filter(({ node }) => node.visible).map(({ node }) => node.role));
  return roles.size > 0 ? [`nothing has that role; the roles here are: ${[...roles].sort().join(', ')}`] : [];
}
