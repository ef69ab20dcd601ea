export const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

export const spread = (values, digits = 1) =>
  `from ${Math.min(...values).toFixed(digits)} to ${Math.max(...values).toFixed(digits)}`;

export function report(name, times) {
  console.log(`${name}: ${median(times).toFixed(1)} ms (median of ${times.length}, ${spread(times)})`);
}

export async function timed(body) {
  const start = performance.now();
  await body();
  return performance.now() - start;
}

/** Runs the variants in turn, so that a change in the machine's speed hits all alike. Gives the times of each. */
export async function inTurn(rounds, variants) {
  const times = variants.map(() => []);
  for (let round = 0; round < rounds; round++)
    for (const [index, variant] of variants.entries()) times[index].push(await timed(() => variant(round)));
  return times;
}

export function reportRatio(name, times, others) {
  const [own, other] = [median(times), median(others)];
  console.log(`${name}: ${(own / other).toFixed(2)} (${own.toFixed(1)} ms against ${other.toFixed(1)} ms)`);
}
