// Actions that an embedded host carries out itself, in place of real input.

import { pause } from '../base/clock.js';
import { HandsError } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import { aimPoint } from '../engine/actionability.js';
import type { Ports } from '../engine/ports.js';
import { scrollTowards } from '../engine/scroll.js';
import { describeNode } from '../model/describe-node.js';
import type { HostDelivery } from '../model/embedded-host.js';
import type { HostCommand } from '../model/input.js';
import type { UiNode } from '../model/node.js';
import { isMostlyClipped } from '../model/placement.js';
import { refuseWindowless } from '../model/states.js';
import { isPlaceholderWindow } from '../model/window.js';
import type { DeliveryOptions } from './options.js';
import type { PointerAttempt } from './pointer/attempt.js';

/** Undefined stands for real input. */
export function deliveryFor(node: UiNode, { delivery }: DeliveryOptions): HostDelivery | undefined {
  if (delivery === undefined) return isPlaceholderWindow(node.window) ? 'semantic' : undefined;
  if (delivery !== 'semantic' && delivery !== 'virtual')
    throw new HandsError(
      'invalid_argument',
      `delivery must be 'semantic' or 'virtual', not ${JSON.stringify(delivery)}.`,
    );
  if (!node.driver.host)
    throw new HandsError('unsupported', `delivery is for embedded hosts, and the ${describeNode(node)} is not of one.`);
  return delivery;
}

async function sendToHost(
  ports: Ports,
  progress: Progress,
  { window, driver: { host: hosted } }: UiNode,
  operation: HostCommand,
): Promise<void> {
  progress.throwIfAborted();
  progress.log(
    `sending "${operation.op}" to the host${operation.delivery ? `, with ${operation.delivery} delivery` : ''}`,
  );
  await ports.input.sendCommand(isPlaceholderWindow(window) ? undefined : window.pid, async () => {
    await hosted?.send(operation);
  });
}

export interface HostedAction {
  ports: Ports;
  progress: Progress;
  node: UiNode;
  delivery: HostDelivery;
}

export async function pressHosted({ ports, progress, node, delivery }: HostedAction, key: string): Promise<void> {
  if (/.\+./.test(key))
    throw new HandsError(
      'invalid_argument',
      `An embedded host takes single keys, and not ${key}. Use app.keybinding for a shortcut.`,
    );
  await sendToHost(ports, progress, node, { op: 'key', key, delivery });
}

export async function typeHosted(action: HostedAction, text: string, delay?: number): Promise<void> {
  const { ports, progress, node, delivery } = action;
  for (const [index, piece] of (delay ? [...text] : [text]).entries()) {
    if (index > 0) await pause(ports.clock, delay ?? 0);
    await sendToHost(ports, progress, node, { op: 'type', text: piece, delivery });
  }
}

export function setHosted({ ports, progress, node }: HostedAction, value: string): Promise<void> {
  return sendToHost(ports, progress, node, { op: 'set_value', value });
}

/** Resolves to what has kept the click from being sent, if anything. */
export async function clickHosted({
  target,
  progress,
  node,
  options,
  gesture,
}: PointerAttempt): Promise<string | undefined> {
  const { ports } = target.scope;
  const { position, modifiers, trial, force } = options;
  const delivery = deliveryFor(node, options);
  if (delivery === 'virtual' && (!aimPoint(node, position) || isMostlyClipped(node)))
    return scrollTowards(ports, progress, node, position);
  if (!force && !(await node.driver.isUnchanged(false))) return 'element has changed';
  await ports.instrumentation.beforeInput(progress, node);
  const { button = 'left', clickCount = 1 } = gesture ?? {};
  if (!gesture || position || modifiers?.length || button !== 'left' || clickCount !== 1) {
    refuseWindowless(node);
    throw new HandsError('unsupported', `With ${delivery} delivery, the pointer can only make a plain left click.`);
  }
  if (!trial) await sendToHost(ports, progress, node, { op: 'click', delivery });
  return undefined;
}
