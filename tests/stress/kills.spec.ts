import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startDesktop } from 'hands';
import { processesOf } from '../support/processes.js';
import { expect, failure, test } from '../support/test.js';
import { clearByKeyboard, EVERYTHING, enter, useEverything } from './calculator.js';

const ROUNDS = Number(process.env.ROUNDS ?? 200);

/** In milliseconds from the start of a launch, which takes about half of it. */
const LATEST_KILL = 900;

async function work(desktop, x11, hasEverything) {
  if (hasEverything) await useEverything(desktop);
  const app = await desktop.launch('galculator', { x11 });
  for (;;) {
    await enter(app, '7');
    await desktop.clipboard.writeText('7');
    await app.getByRole('textbox').ariaSnapshot();
    await clearByKeyboard(desktop, app);
    await desktop.screenshot();
  }
}

/** Those that run for as long as the desktop does, and not the likes of XWayland's keymap compiler. */
function partsOf(desktop) {
  const all = processesOf(dirname(desktop.home)).filter(({ argv }) =>
    /^(hands-|dbus-daemon|at-spi2|gnome-keyring|Xwayland|galculator)/.test(basename(argv[0])),
  );
  // The end of a helper command, or of the process that the bus forks to start a service, is no fault of a desktop.
  const oldestLike = ({ argv }) => all.find((each) => each.argv.join() === argv.join()).pid;
  return all.filter((each) => oldestLike(each) === each.pid && !/\/?sh$/.test(each.argv[5] ?? ''));
}

for (let round = 1; round <= ROUNDS; round++) {
  test(`should name the process that is killed at a random moment, round ${round}`, async () => {
    test.setTimeout(30_000);
    const hasEverything = round % 4 >= 2;
    const desktop = await startDesktop({ actionTimeout: 0, ...(hasEverything && EVERYTHING) });
    const [root, delay] = [dirname(desktop.home), Math.round(Math.random() * LATEST_KILL)];
    const message = failure(work(desktop, round % 2 === 0, hasEverything));
    await sleep(delay);
    const parts = partsOf(desktop);
    const { pid, argv } = parts[Math.floor(Math.random() * parts.length)];
    const what = `${argv.join(' ')}, after ${delay} ms`;
    await test.step(`kill ${what}`, async () => {
      process.kill(pid, 'SIGKILL');
      expect(await message, what).toMatch(
        /The seat's [a-z ]+ was killed|XWayland has ended|The app galculator (was killed|exited)|Cannot launch "galculator": its keeper ended/,
      );
    });
    await desktop.close().catch((error) => expect(error.message, what).toMatch(/was killed|XWayland has ended/));
    await expect.poll(() => processesOf(root), what).toEqual([]);
    expect(existsSync(root), what).toBe(false);
  });
}
