// What an assertion is about. Its locator must ask of every later run what the agent has asked of this one.

import { poll } from '../base/poll.js';
import { queryForWindow } from '../codegen/locators.js';
import type { AppView } from '../codegen/view.js';
import type { Condition } from '../matchers/condition.js';
import type { UiNode } from '../model/node.js';
import { detailsOf, evaluate } from '../selectors/evaluate.js';
import { Gaps } from '../selectors/gaps.js';
import { type Query, step } from '../selectors/query.js';
import type { Agent } from './agent.js';
import { byTarget, elementFor, topWindowOf } from './elements.js';
import { AgentError } from './errors.js';
import type { OpenApp } from './open-app.js';
import { type Subject, subjectFor } from './steps.js';
import { matchesIn, queryOf, type TargetDescription } from './targets.js';

/** The target's name may turn out to be a label or a placeholder. */
function spell(app: OpenApp, view: AppView, target: TargetDescription, matches: UiNode[]): Subject {
  const [node] = matches;
  const { name = '', match } = target;
  const options = { exact: match === 'contains' ? undefined : true };
  const ways = node && name ? [step('getByLabel', name, options), step('getByPlaceholder', name, options)] : [];
  const named: Query[] = node
    ? [
        [step('getByRole', node.role, { name, ...options })],
        ...ways.map((way) => [way]),
        ...ways.map((way) => [step('getByRole', node.role), step('and', [way])]),
      ]
    : [];
  const query = [queryOf(target), ...named.map((own) => queryOf(target, own))].find((each) => {
    const found = evaluate(each, view);
    return found.length === matches.length && found.every((one) => matches.includes(one));
  });
  if (query) return subjectFor(app, query);
  if (node && matches.length === 1) return elementFor(app, view, node);
  throw new AgentError('ambiguous', `${JSON.stringify(target)} matches elements of several kinds. Add a "role".`);
}

/** With `mayBeAbsent`, any number of elements may match. Without `isAboutState`, a name means the text that shows it. */
export async function subjectOfTarget(
  agent: Agent,
  args: { app?: string; target: TargetDescription; timeout: number },
  { mayBeAbsent, isAboutState }: { mayBeAbsent: boolean; isAboutState: boolean },
): Promise<Subject> {
  const { target } = args;
  const app = agent.app(args.app);
  const query = queryOf(target);
  if (target.locator !== undefined) return subjectFor(app, query);
  const look = (): Promise<AppView> => agent.readView(app, { more: target.cell ? detailsOf(query) : [] });
  const pick = (view: AppView): UiNode[] => {
    const written = isAboutState ? [] : evaluate(query, view);
    return written.length > 0 ? written : matchesIn(view, target);
  };
  let view = await look();
  if (!mayBeAbsent && pick(view).length !== 1) {
    const element = await byTarget(agent, app, target, args.timeout, false);
    if (!element.node) return element;
    view = element.view;
  }
  return spell(app, view, target, pick(view));
}

/** The app's top window, as soon as the conditions hold for it, or else when the time is up. */
export async function subjectOfTopWindow(
  agent: Agent,
  app: OpenApp,
  conditions: Condition[],
  timeout: number,
): Promise<Subject> {
  const { changes } = agent.ports;
  let subject = subjectFor(app, [step('window')]);
  await poll(changes, { limit: timeout, interval: 500 }, async () => {
    agent.throwIfCancelled();
    const view = await agent.readView(app);
    const top = topWindowOf(agent, view);
    subject = subjectFor(app, top ? queryForWindow(top, view) : [step('window')]);
    return top && conditions.every((condition) => condition.test([top], new Gaps(), false).holds);
  });
  return subject;
}
