// Prints how long an absence takes, beside the release that read only the tree for it.
import * as current from 'hands';
import { openInChromium, openInFirefox, openPage } from '../tests/support/browsers.js';
import { launchFixture, TOOLKITS } from '../tests/support/fixture-app.js';
import { importCommit } from './commit.js';
import { median } from './report.js';

const test = current.test.extend({
  release: [async ({}, use) => use(await importCommit(TREE_ONLY_RELEASE)), { scope: 'worker', timeout: 600_000 }],
});

const TREE_ONLY_RELEASE = '52210b1';
const ROUNDS = 41;

const SENTENCE = 'Each of these paragraphs has <b>several</b> runs of text, which wrap over a few lines of the page. ';
const TOGGLE = `<button onclick="style.color = style.color ? '' : 'blue'">Bold</button>`;
const PROSE = `${TOGGLE}${`<p>${SENTENCE.repeat(4)}</p>`.repeat(20)}`;

async function openProse(desktop, open) {
  const page = (await openPage(desktop, PROSE, open)).getByRole('document');
  await page.getByRole('button').waitFor();
  return page;
}

/** By name: how to launch it, and a button that repaints a part of it. */
const APPS = {
  galculator: [(desktop) => desktop.launch('galculator'), 'C'],
  kcalc: [(desktop) => desktop.launch('kcalc'), 'AC'],
  Chromium: [(desktop) => openProse(desktop, openInChromium), 'Bold'],
  Firefox: [(desktop) => openProse(desktop, openInFirefox), 'Bold'],
  ...Object.fromEntries(TOOLKITS.map((toolkit) => [toolkit, [(desktop) => launchFixture(desktop, toolkit), 'Bold']])),
};

async function timeAbsence({ hands, app }) {
  const start = performance.now();
  await hands.expect(app.getByText('Payment failed')).toBeHidden();
  return performance.now() - start;
}

async function compare(sides, prepare) {
  const times = sides.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, side] of sides.entries()) {
      await prepare(side.app);
      times[index].push(await timeAbsence(side));
    }
  }
  const [now, before] = times.map(median);
  return `${now.toFixed(1)} ms against ${before.toFixed(1)}, ratio ${(now / before).toFixed(2)}`;
}

for (const [name, [launch, button]] of Object.entries(APPS)) {
  test(`an absence in ${name}`, async ({ release }) => {
    test.slow();
    await using desktop = await current.startDesktop();
    await using releaseDesktop = await release.startDesktop();
    const sides = [
      { hands: current, app: await launch(desktop) },
      { hands: release, app: await launch(releaseDesktop) },
    ];
    const first = [await timeAbsence(sides[0]), await timeAbsence(sides[1])].map((time) => time.toFixed(0));
    const still = await compare(sides, () => {});
    const clicked = await compare(sides, (app) => app.getByRole('button', { name: button, exact: true }).click());
    console.log(`${name}: the first ${first.join(' ms against ')}; again ${still}; after a click ${clicked}`);
  });
}
