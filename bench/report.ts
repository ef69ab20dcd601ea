export const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

export function report(name, times) {
  const [middle, least, most] = [median(times), Math.min(...times), Math.max(...times)].map((time) => time.toFixed(1));
  console.log(`${name}: ${middle} ms (median of ${times.length}, from ${least} to ${most})`);
}
