// Prints how much longer a launch takes with the probe than without, from launches that alternate.
import { startDesktop, test } from 'hands';
import { median } from './report.js';

const ROUNDS = Number(process.env.ROUNDS ?? 301);

async function timeLaunch(command, probe) {
  await using desktop = await startDesktop({ probe });
  const start = performance.now();
  await desktop.launch(command);
  return performance.now() - start;
}

/** The ranks between which the true median lies, 95 times in 100. */
function intervalOf(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const rank = Math.max(0, Math.floor(values.length / 2 - Math.sqrt(values.length)));
  return [sorted[rank], sorted.at(-1 - rank)].map((value) => value.toFixed(3)).join(' to ');
}

for (const command of ['galculator', 'gnome-calculator', 'kcalc']) {
  test(`a launch of ${command}`, async () => {
    test.setTimeout(0);
    const [ratios, plain] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      const times = new Map();
      for (const probe of round % 2 ? [true, false] : [false, true]) times.set(probe, await timeLaunch(command, probe));
      ratios.push(times.get(true) / times.get(false));
      plain.push(times.get(false));
    }
    console.log(
      `${command}: ${median(plain).toFixed(0)} ms without the probe, and ${median(ratios).toFixed(3)} times that with it (${intervalOf(ratios)})`,
    );
  });
}
