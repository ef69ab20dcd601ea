// The actions that a GTK app exports, also where it has no menu for them.

import { HandsError, messageOf } from '../base/errors.js';
import { pollOrTimeOut } from '../base/poll.js';
import type { Progress } from '../base/progress.js';
import { activateWindow } from '../engine/activate-window.js';
import { waitForUnblocked } from '../engine/modality.js';
import type { Target } from '../engine/target.js';
import { currentMatches } from '../engine/wait.js';
import { mostAlike } from '../model/similarity.js';
import { asLiteral } from '../model/text.js';
import { byRecentUse, type SeatWindow } from '../model/window.js';
import { isVariant, toVariant } from '../session/dbus/dbus-next.js';
import type { GAction } from '../sources/menus/actions.js';
import type { MenuTree } from '../sources/menus/tree.js';
import type { ExportedAction } from './app-types.js';
import { Window } from './window.js';

type ActionSource = Pick<MenuTree, 'actionsOf'>;

function toPlain(value: unknown): unknown {
  if (isVariant(value)) return toPlain(value.value);
  if (Array.isArray(value)) return value.map(toPlain);
  if (typeof value !== 'object' || Buffer.isBuffer(value)) return value;
  return Object.fromEntries(Object.entries(value ?? {}).map(([key, each]) => [key, toPlain(each)]));
}

/** A variant, alone or in a list or a dictionary, gets its type from its value. */
function fromPlain(type: string, value: unknown): unknown {
  const signatures: Record<string, string> = { boolean: 'b', number: Number.isInteger(value) ? 'i' : 'd', bigint: 'x' };
  if (type === 'v') return toVariant(signatures[typeof value] ?? 's', value);
  if (type === 'av' && Array.isArray(value)) return value.map((each) => fromPlain('v', each));
  if (type !== 'a{sv}') return value;
  return Object.fromEntries(Object.entries(value ?? {}).map(([key, each]) => [key, fromPlain('v', each)]));
}

/** Those of the window that was last worked in, of the ones that have any. */
async function actionsOf(
  menus: ActionSource,
  target: Target,
  progress: Progress,
): Promise<{ window?: SeatWindow; actions: GAction[] }> {
  const windows = (await currentMatches(target, progress, false)).map(({ window }) => window);
  // A dialog has the app's actions, but not those of its parent.
  const order = byRecentUse(target.scope.ports.seat.windows);
  const rank = ({ id, parent }: SeatWindow): number => order.indexOf(id) + (parent === null ? 0 : order.length);
  for (const window of windows.sort((a, b) => rank(a) - rank(b))) {
    const actions = await (await menus.actionsOf(window)).all();
    if (actions.length > 0) return { window, actions };
  }
  return { actions: [] };
}

export async function listActions(menus: ActionSource, target: Target, progress: Progress): Promise<ExportedAction[]> {
  const { actions } = await actionsOf(menus, target, progress);
  return actions
    .map(({ name, enabled, parameterType, state }) => ({
      name,
      enabled,
      ...(parameterType && { parameterType }),
      ...(state && { state: toPlain(state) }),
    }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

async function activate({ name, parameterType, activate: run }: GAction, parameter: unknown): Promise<void> {
  if ((parameterType === '') !== (parameter === undefined))
    throw new HandsError(
      'invalid_argument',
      `The action ${name} takes ${parameterType ? `a parameter of the type ${parameterType}` : 'no parameter'}.`,
    );
  await run(parameterType ? toVariant(parameterType, fromPlain(parameterType, parameter)) : undefined).catch(
    (error) => {
      throw new HandsError(
        'no_effect',
        `The action ${name}${parameterType && `, whose parameter has the type ${parameterType},`} was not activated: ${messageOf(error)}`,
      );
    },
  );
}

export async function activateAction(
  menus: ActionSource,
  target: Target,
  progress: Progress,
  { name, parameter }: { name: string; parameter: unknown },
): Promise<void> {
  const { scope } = target;
  const { ports } = scope;
  await pollOrTimeOut(ports.changes, { progress }, async () => {
    const { window, actions } = await actionsOf(menus, target, progress);
    const action = actions.find((each) => each.name === name);
    if (window && action?.enabled) {
      const own = Window.targetOf(Window.pinned(scope, window));
      await waitForUnblocked(own, progress);
      await activateWindow(ports, window);
      // The wait may have been long.
      const now = (await actionsOf(menus, own, progress)).actions.find((each) => each.name === name);
      progress.throwIfAborted();
      if (now?.enabled) {
        await ports.input.sendCommand(window.pid, () => activate(now, parameter));
        return true;
      }
    }
    const names = actions.map((each) => each.name);
    const alike = mostAlike(String(name), names);
    const others = `${alike.length > 0 ? 'did you mean' : 'there are:'} ${(alike.length > 0 ? alike : names).map(asLiteral).join(', ') || 'none'}`;
    progress.log(
      action ? `the action ${name} is not enabled` : `the app exports no action ${asLiteral(name)}; ${others}`,
    );
    return false;
  });
}
