// What an assertion is about. Its locator must ask of every later run what the agent has asked of this one.

import { Progress } from '../base/progress.js';
import type { AppView } from '../codegen/view.js';
import { Locator } from '../locators/locator.js';
import type { UiNode } from '../model/node.js';
import { codeOf, detailsOf, type Query, resolve } from '../selectors/query.js';
import { byLabel, byPlaceholder } from '../selectors/steps/by-label.js';
import { byRole } from '../selectors/steps/by-role.js';
import { combine } from '../selectors/steps/refiners.js';
import type { Agent, OpenApp } from './agent.js';
import { type AgentElement, byTarget, elementFor, topWindowOf } from './elements.js';
import { AgentError } from './errors.js';
import { matchesIn, queryOf, type TargetDescription } from './targets.js';

export type Subject = Pick<AgentElement, 'app' | 'locator' | 'code'>;

export function subjectFor(app: OpenApp, locator: Locator): Subject {
  return { app, locator, code: `${app.id}.${locator}` };
}

/** The target's name may turn out to be a label or a placeholder. */
function spell(app: OpenApp, view: AppView, target: TargetDescription, matches: UiNode[]): Subject {
  const [node] = matches;
  const { name = '', match } = target;
  const options = { exact: match === 'contains' ? undefined : true };
  const ways = node && name ? [byLabel(name, options), byPlaceholder(name, options)] : [];
  const named: Query[] = node
    ? [
        [byRole(node.role, { name, ...options })],
        ...ways.map((way) => [way]),
        ...ways.map((way) => [byRole(node.role), combine('and', [way])]),
      ]
    : [];
  const query = [queryOf(target), ...named.map((own) => queryOf(target, own))].find((each) => {
    const found = resolve(each, view);
    return found.length === matches.length && found.every((one) => matches.includes(one));
  });
  if (query) return { app, locator: new Locator({ scope: app.scope, query }), code: `${app.id}.${codeOf(query)}` };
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
  const look = (): Promise<AppView> => agent.readView(app, { more: target.cell ? detailsOf(query) : [] });
  const pick = (view: AppView): UiNode[] => {
    const written = isAboutState ? [] : resolve(query, view);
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

/** The app's top window, as soon as it has that title, or else when the time is up. */
export async function subjectOfTitle(agent: Agent, app: OpenApp, title: string, timeout: number): Promise<Subject> {
  const { changes } = agent.context;
  for (const progress = new Progress(timeout); ; ) {
    const version = changes.version;
    const view = await agent.readView(app);
    const top = topWindowOf(agent, view);
    if (top?.window.title === title || progress.remaining <= 0)
      return top ? elementFor(app, view, top) : subjectFor(app, app.app.window());
    agent.throwIfCancelled();
    await changes.after(version, Math.min(500, progress.remaining));
  }
}
