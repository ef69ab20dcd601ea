// The stacks of a process's threads, as the keeper reports them, made fit for an error.

/** A browser has dozens of threads. */
const MAX_LINES = 150;

/** Of a thread other than the first. Where it waits shows at the top of its stack. */
const MAX_OTHER_FRAMES = 16;

/** A line that is not indented names a thread. Threads that have the same stack are listed once, with their number. */
export function formatStacks(lines: string[]): string {
  const threads = new Map<string, { heading: string; count: number }>();
  for (const [heading = '', ...frames] of lines
    .join('\n')
    .split(/\n(?=\S)/)
    .map((each) => each.split('\n'))) {
    const kept = threads.size === 0 ? frames : frames.slice(0, MAX_OTHER_FRAMES);
    const stack = kept.join('\n');
    const known = threads.get(stack) ?? { heading, count: 0 };
    threads.set(stack, { ...known, count: known.count + 1 });
  }
  const all = [...threads].flatMap(([stack, { heading, count }]) => [
    count > 1 ? `${heading.slice(0, -1)}, and ${count - 1} more with the same stack:` : heading,
    ...stack.split('\n'),
  ]);
  return [...all.slice(0, MAX_LINES), ...(all.length > MAX_LINES ? ['(further threads are left out)'] : [])]
    .join('\n')
    .trim();
}
