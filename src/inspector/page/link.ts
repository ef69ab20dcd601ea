/// <reference lib="dom" />
import type { Commands } from '../messages.js';

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export async function ask<C extends keyof Commands>(
  command: C,
  args: Parameters<Commands[C]>[0],
): Promise<Awaited<ReturnType<Commands[C]>>> {
  const response = await fetch(command, { method: 'POST', body: JSON.stringify(args) });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as Awaited<ReturnType<Commands[C]>>;
}

let lastInTurn: Promise<unknown> = Promise.resolve();

/** What the person does reaches the desktop in the order in which they did it. */
export function inTurn<T>(task: () => Promise<T>): Promise<T> {
  const result = lastInTurn.then(task);
  lastInTurn = result.catch(() => {});
  return result;
}

/** Calls that come while it runs, or rests, make it run once more. */
export function oneAtATime(task: () => Promise<void>, rest = 0): () => void {
  let [isRunning, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isRunning) return;
    for (isRunning = true; isWanted; await new Promise((resolve) => setTimeout(resolve, rest))) {
      isWanted = false;
      await task().catch(() => {});
    }
    isRunning = false;
  };
}
