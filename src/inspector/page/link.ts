/// <reference lib="dom" />
import type { Commands } from '../messages.js';

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** A string among the children stays text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export async function ask<C extends keyof Commands>(
  command: C,
  args: Parameters<Commands[C]>[0],
): Promise<Awaited<ReturnType<Commands[C]>>> {
  const response = await fetch(command, { method: 'POST', body: JSON.stringify(args) }).catch(() => {
    throw new Error('hands does not answer.');
  });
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

/** Shows why it has failed, until the next thing that succeeds. */
export function attempt(promise: Promise<unknown>): void {
  promise.then(
    () => byId('error').replaceChildren(),
    (error: Error) => byId('error').replaceChildren(error.message),
  );
}

export function order<C extends keyof Commands>(command: C, args: Parameters<Commands[C]>[0]): void {
  attempt(inTurn(() => ask(command, args)));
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
