// Finds few steps that still show a fault, by delta debugging.

/** Resolves to those of the steps that were needed to get as far as the fault, or to undefined if it did not show. */
export type Attempt<T> = (steps: T[]) => Promise<T[] | undefined>;

/**
 * `steps` are known to show the fault. `guesses` are shorter lists that may, the likeliest first. Unless `isOver` ends
 * it, the result shows the fault, and no longer does without any one of its steps.
 */
export async function shrink<T>(steps: T[], guesses: T[][], attempt: Attempt<T>, isOver: () => boolean): Promise<T[]> {
  let best = steps;
  const failures: T[][] = [];
  const improves = async (candidate: T[]): Promise<boolean> => {
    const isKnown = failures.some(
      (each) => each.length === candidate.length && each.every((step, at) => step === candidate[at]),
    );
    if (isKnown || candidate.length >= best.length || isOver()) return false;
    const needed = await attempt(candidate);
    if (needed) best = needed;
    else failures.push(candidate);
    return needed !== undefined;
  };
  for (const guess of guesses) await improves(guess);
  for (let size = Math.ceil(best.length / 2); size >= 1 && !isOver(); ) {
    const { length } = best;
    for (let start = 0; start < best.length; ) if (!(await improves(best.toSpliced(start, size)))) start += size;
    if (size === 1 && best.length === length) break;
    size = Math.ceil(Math.min(size, best.length) / 2);
  }
  return best;
}
