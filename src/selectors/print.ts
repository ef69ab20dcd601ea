// Writes a query as the code that makes it.

import { isRecord } from '../base/collections.js';
import { type Code, callCode, code, joinCode, sourceCode } from '../model/code.js';
import type { Query, Step } from './query.js';

/** A query within an argument is a locator of its own, which starts from the app as the outer one does. */
function argumentCode(value: unknown, app: Code | undefined): unknown {
  if (value instanceof Uint8Array) return `<${value.length} bytes>`;
  if (Array.isArray(value)) return queryCode(value, app);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, argumentCode(each, app)]));
}

function stepCode(step: Step, app: Code | undefined): Code[] {
  const call = (method: string, args: readonly unknown[]): Code[] => [
    callCode(
      sourceCode(method),
      args.map((each) => argumentCode(each, app)),
    ),
  ];
  switch (step.method) {
    case 'app':
      return [code`app`];
    case 'windowWithId':
      return call('window', [{ title: step.args[1] }]);
    case 'trayItem':
      return call('tray.item', step.args);
    case 'openMenu':
      return [code`an open menu`];
    case 'option': {
      const [choice] = step.args;
      return call('option', [typeof choice === 'string' ? choice : (choice.label ?? choice.value ?? choice.index)]);
    }
    case 'sameElement':
      return stepsCode(step.args[2], app);
    case 'withKey':
      return [];
    default:
      return call(step.method, step.args);
  }
}

/** A query has the steps of a parent first, where `within` takes that as its argument. */
function stepsCode(query: Query, app: Code | undefined): Code[] {
  const at = query.findLastIndex(({ method }) => method === 'within');
  const within = query[at];
  const rest = query.slice(at + 1).flatMap((step) => stepCode(step, app));
  if (within?.method !== 'within') return rest;
  return [
    ...stepsCode(within.args[0], app),
    ...stepCode({ method: 'within', args: [query.slice(0, at)] }, app),
    ...rest,
  ];
}

/** With `app`, which is the variable of an App, the result is an expression that a spec can run. */
export function queryCode(query: Query, app?: Code): Code {
  return joinCode([...(app ? [app] : []), ...stepsCode(query, app)], '.');
}

/** Every call prints its query several times, for its title and its log. */
const printed = new WeakMap<Query, string>();

/** As messages show it, without the app. */
export function printQuery(query: Query): string {
  const text = printed.get(query) ?? queryCode(query).toString();
  printed.set(query, text);
  return text;
}
