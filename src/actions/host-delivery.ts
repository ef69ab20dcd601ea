// Actions that an embedded host carries out itself, in place of real input.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Progress } from '../base/progress.js';
import { runInApp } from '../engine/app-commands.js';
import type { Context } from '../engine/context.js';
import { describeNode } from '../model/describe-node.js';
import type { Point } from '../model/geometry.js';
import type { ClickGesture, HostDelivery } from '../model/input.js';
import type { UiNode } from '../model/node.js';
import { refuseWindowless } from '../model/states.js';
import { isPlaceholderWindow } from '../model/window.js';
import type { HostOperation } from '../sources/gpui/protocol/protocol.js';
import type { DeliveryOptions } from './options.js';

/** Undefined stands for real input. */
export function deliveryFor(node: UiNode, { delivery }: DeliveryOptions): HostDelivery | undefined {
  if (delivery === undefined) return isPlaceholderWindow(node.window) ? 'semantic' : undefined;
  if (delivery !== 'semantic' && delivery !== 'virtual')
    throw new Error(`delivery must be 'semantic' or 'virtual', not ${JSON.stringify(delivery)}.`);
  if (!node.hosted) throw new Error(`delivery is for embedded hosts, and the ${describeNode(node)} is not of one.`);
  return delivery;
}

async function sendToHost(
  context: Context,
  progress: Progress,
  { hosted, window }: UiNode,
  operation: HostOperation,
): Promise<void> {
  progress.throwIfAborted();
  progress.log(
    `sending "${operation.op}" to the host${operation.delivery ? `, with ${operation.delivery} delivery` : ''}`,
  );
  await runInApp(context, isPlaceholderWindow(window) ? undefined : window.pid, async () => {
    await hosted?.client.request({ ...operation, target: hosted.id });
  });
}

export interface HostedAction {
  context: Context;
  progress: Progress;
  node: UiNode;
  delivery: HostDelivery;
}

export async function pressHosted({ context, progress, node, delivery }: HostedAction, key: string): Promise<void> {
  if (/.\+./.test(key))
    throw new Error(`An embedded host takes single keys, and not ${key}. Use app.keybinding for a shortcut.`);
  await sendToHost(context, progress, node, { op: 'key', key, delivery });
}

export async function typeHosted(action: HostedAction, text: string, delay?: number): Promise<void> {
  const { context, progress, node, delivery } = action;
  for (const [index, piece] of (delay ? [...text] : [text]).entries()) {
    if (index > 0) await sleep(delay);
    await sendToHost(context, progress, node, { op: 'type', text: piece, delivery });
  }
}

export function setHosted({ context, progress, node }: HostedAction, value: string): Promise<void> {
  return sendToHost(context, progress, node, { op: 'set_value', value });
}

export async function clickHosted(
  { context, progress, node, delivery }: HostedAction,
  { position, modifiers, trial }: { position?: Point; modifiers?: string[]; trial?: boolean },
  gesture: ClickGesture | undefined,
): Promise<void> {
  const { button = 'left', clickCount = 1 } = gesture ?? {};
  if (!gesture || position || modifiers?.length || button !== 'left' || clickCount !== 1) {
    refuseWindowless(node);
    throw new Error(`With ${delivery} delivery, the pointer can only make a plain left click.`);
  }
  if (!trial) await sendToHost(context, progress, node, { op: 'click', delivery });
}
