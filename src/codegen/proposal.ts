// Proposes an assertion for a step: one that holds after it, and did not hold before.

import { hasCode } from '../base/errors.js';
import { MATCHERS, type MatcherName } from '../matchers/registry.js';
import { type Code, valueCode } from '../model/code.js';
import { isPixelMatch, keyOf, type UiNode } from '../model/node.js';
import { isPlain } from '../model/roles.js';
import { allSecrets } from '../model/secrets/secrets.js';
import { normalizeSpace } from '../model/text.js';
import { bestQuery } from '../selectors/best-query.js';
import { evaluate } from '../selectors/evaluate.js';
import { Gaps } from '../selectors/gaps.js';
import { queryCode } from '../selectors/print.js';
import { type Query, step } from '../selectors/query.js';
import { compareViews, type Pair } from './changes.js';
import { queryForNode, queryForWindow } from './locators.js';
import { assertionStatement } from './statements.js';
import type { AppView } from './view.js';

/** In characters. A spec should not repeat a document. */
const MAX_EXPECTED_LENGTH = 200;

/** To find the locator of a candidate takes a search of the view. */
const MAX_CANDIDATES = 30;

/** A time of day, a duration or a rate is another in each run. */
const VOLATILE = /\d:\d\d|\d ?(ms|sec(ond)?s?|[kMG]i?B\/s)\b/;

interface Candidate {
  query: Query;
  matcher: MatcherName;
  args: unknown[];
}

function isMet({ query, matcher, args }: Candidate, view: AppView): boolean {
  const condition = MATCHERS.find(({ name }) => name === matcher)?.condition([...args, {}]);
  const matches = evaluate(query, view);
  try {
    return matches.length <= 1 && condition?.test(matches, new Gaps(), false).holds === true;
  } catch (error) {
    if (hasCode(error, 'unknown_state', 'unsupported')) return false;
    throw error;
  }
}

/** The part of a text that a step has written. */
function insertedPart(old: string, now: string): string {
  const [before, after] = [old.split(/(?<=\s)/), now.split(/(?<=\s)/)];
  while (before.length > 0 && before[0] === after[0]) [before.shift(), after.shift()];
  while (before.length > 0 && before.at(-1) === after.at(-1)) [before.pop(), after.pop()];
  return normalizeSpace(after.join(''));
}

/** The locator is all that it asserts, so it has to be exact: "Saved" is a part of "Not saved". */
function presenceOf(node: UiNode, view: AppView): Candidate {
  return { query: bestQuery(node, view), matcher: 'toBeVisible', args: [] };
}

function* contentCandidates({ old, now }: Pair, view: AppView): Generator<Candidate> {
  if (now.password || (now.value ?? now.text + now.name) === (old.value ?? old.text + old.name)) return;
  const content = now.value ?? normalizeSpace(now.text);
  if (isPlain(now) || (now.value === undefined && !now.place && now.name !== old.name))
    return yield presenceOf(now, view);
  const query = queryForNode(now, view);
  if (content.length <= MAX_EXPECTED_LENGTH)
    yield { query, matcher: now.value === undefined ? 'toHaveText' : 'toHaveValue', args: [content] };
  else yield { query, matcher: 'toContainText', args: [insertedPart(old.value ?? old.text, content)] };
}

function* stateCandidates({ old, now }: Pair, view: AppView): Generator<Candidate> {
  const checked = now.checked ?? now.pressed;
  if (typeof checked === 'boolean' && checked !== (old.checked ?? old.pressed))
    yield { query: queryForNode(now, view), matcher: 'toBeChecked', args: checked ? [] : [{ checked }] };
  if (now.enabled !== old.enabled)
    yield { query: queryForNode(now, view), matcher: now.enabled === true ? 'toBeEnabled' : 'toBeDisabled', args: [] };
}

function windowQuery(root: UiNode, view: AppView): Query {
  return root.window.title ? [step('window', { title: root.window.title })] : queryForNode(root, view);
}

/** What the app has made of the step comes before what the step has done to its own element. */
function* candidatesFor(before: AppView, after: AppView, actedOn?: UiNode): Generator<Candidate> {
  const { windows, changed, added, removed } = compareViews(before, after);
  const isOwn = ({ old }: Pair): boolean => actedOn !== undefined && keyOf(old) === keyOf(actedOn);
  const isNamed = (node: UiNode): boolean => !isPixelMatch(node) && Boolean(node.name || node.text);
  const hasValue = ({ now }: Pair): number => Number(now.value !== undefined || now.place !== undefined);
  const others = changed.filter((pair) => !isOwn(pair)).sort((a, b) => hasValue(b) - hasValue(a));
  const own = changed.filter(isOwn);
  for (const root of windows.opened) yield { query: windowQuery(root, after), matcher: 'toBeVisible', args: [] };
  // Text that was typed is worth more than the position of the caret in a status bar.
  for (const pair of own) if (pair.now.multiline) yield* contentCandidates(pair, after);
  for (const pair of others) yield* contentCandidates(pair, after);
  for (const node of added.filter(isNamed))
    yield node.place
      ? { query: queryForNode(node, after), matcher: 'toHaveText', args: [normalizeSpace(node.text)] }
      : presenceOf(node, after);
  for (const { now } of windows.retitled)
    yield { query: queryForWindow(now, after), matcher: 'toHaveTitle', args: [now.window.title] };
  for (const root of windows.closed) yield { query: windowQuery(root, before), matcher: 'toBeHidden', args: [] };
  // A view that makes its rows on demand cannot tell what it lacks.
  for (const node of removed.filter((each) => isNamed(each) && !each.parent?.unread))
    yield { query: queryForNode(node, before), matcher: 'toBeHidden', args: [] };
  for (const pair of own) yield* contentCandidates(pair, after);
  for (const pair of [...own, ...others]) yield* stateCandidates(pair, after);
}

function isFitForSpec({ query, args }: Candidate, app: Code): boolean {
  const texts = [...queryCode(query, app).texts, ...valueCode(args).texts];
  return texts.every(
    (text) => text.length <= MAX_EXPECTED_LENGTH && !VOLATILE.test(text) && allSecrets.mask(text) === text,
  );
}

/** `timeout` is that of the assertion, if it needs one. */
export function proposeAssertion(
  app: Code,
  { before, after, actedOn, timeout }: { before: AppView; after: AppView; actedOn?: UiNode; timeout?: number },
): Code | undefined {
  let tried = 0;
  for (const candidate of candidatesFor(before, after, actedOn)) {
    if (++tried > MAX_CANDIDATES) break;
    const { query, matcher, args } = candidate;
    if (!isFitForSpec(candidate, app) || !isMet(candidate, after) || isMet(candidate, before)) continue;
    const [first] = args;
    const all = typeof first === 'object' ? [{ ...first, timeout }] : [...args, { timeout }];
    return assertionStatement(queryCode(query, app), matcher, ...all);
  }
  return undefined;
}
