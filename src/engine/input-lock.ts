// A desktop has one pointer and one keyboard, so of the calls that run at once, only one at a time gives input.
// A call takes them once its element is ready, so that its waiting holds up no other, and keeps them until it ends.

import type { Progress } from '../base/progress.js';
import type { UiNode } from '../model/node.js';
import { waitForUnblocked } from './modality.js';
import type { InputPort, Ports } from './ports.js';
import type { Target } from './target.js';

const holders = new WeakMap<InputPort, Progress>();

/** For a call that has to wait for another one, which could otherwise never have them. */
export function releaseInput({ input }: Pick<Ports, 'input'>, progress: Progress): void {
  if (holders.get(input) === progress) holders.delete(input);
}

/** `waitForUnblocked` for a call that goes on to use the pointer or the keyboard. */
export async function waitToGiveInput(
  target: Target,
  progress: Progress,
  options: NonNullable<Parameters<typeof waitForUnblocked>[2]>,
): Promise<UiNode> {
  const { input, calls } = target.scope.ports;
  const otherCall = (): string | undefined => {
    const holder = holders.get(input);
    return holder && holder !== progress && calls.has(holder) ? 'another call is giving input' : undefined;
  };
  for (;;) {
    const node = await waitForUnblocked(target, progress, {
      ...options,
      obstacle: (each, view) => options.obstacle(each, view) ?? otherCall(),
    });
    if (otherCall()) continue;
    holders.set(input, progress);
    return node;
  }
}
