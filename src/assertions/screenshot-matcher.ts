import { existsSync } from 'node:fs';
import type { ExpectMatcherState, TestInfo } from '@playwright/test';
import { indent } from '../base/errors.js';
import { validateOptions } from '../base/options.js';
import { describeChanges, type ScreenshotOutcome, waitForScreenshot } from '../conditions/screenshot.js';
import type { App } from '../desktop/app.js';
import { SCREENSHOT_OPTIONS } from '../locators/call-options.js';
import { Locator } from '../locators/locator.js';
import type { ScreenshotOptions } from '../locators/screenshot.js';
import { type Tolerance, validateTolerance } from '../vision/diff.js';
import { type Image, sameImage } from '../vision/image.js';
import { encodePng, readPng } from '../vision/png.js';
import { afterFirstBaseline, callOf, failed, headline, PASSED, targetOf, writeWhole } from './baselines.js';
import { currentTest, expectSettings, type SnapshotResult, snapshotPaths } from './playwright-internals.js';

/** `scale` defaults to `css` here, as in Playwright. */
export type ScreenshotAssertionOptions = Omit<ScreenshotOptions, 'path'> & Tolerance;

const TOLERANCES = ['threshold', 'maxDiffPixels', 'maxDiffPixelRatio'];
const FROM_CONFIG = [...TOLERANCES, 'caret', 'scale', 'timeout'];

interface Paths {
  baseline: string;
  output: string;
}

function withSuffix(path: string, suffix: string): string {
  return path.replace(/\.png$/i, (extension) => `${suffix}${extension}`);
}

function optionsFor(info: TestInfo, given: ScreenshotAssertionOptions): ScreenshotAssertionOptions {
  const defaults = Object.entries(expectSettings(info).toHaveScreenshot ?? {}).filter(([name]) =>
    FROM_CONFIG.includes(name),
  );
  const entries = [...defaults, ...Object.entries(given)].filter(([, value]) => value !== undefined);
  const options: ScreenshotAssertionOptions = { scale: 'css', ...Object.fromEntries(entries) };
  validateTolerance(options);
  return options;
}

/** Under the names by which the report shows them side by side, and with a slider. */
async function attach(
  info: TestInfo,
  { baseline, output }: Paths,
  images: Record<string, Image | undefined>,
): Promise<SnapshotResult['attachments']> {
  const present = Object.entries(images).flatMap(([kind, image]) => (image ? [{ kind, image }] : []));
  return Promise.all(
    present.map(async ({ kind, image }) => {
      const name = withSuffix(output, `-${kind}`);
      await writeWhole(info.outputPath(name), encodePng(image));
      return { name, contentType: 'image/png', path: kind === 'expected' ? baseline : info.outputPath(name) };
    }),
  );
}

function explain({ picture, previous, difference, problem }: ScreenshotOutcome): (string | undefined)[] {
  const changes = picture && difference ? describeChanges(picture, difference) : [];
  const verdict = previous
    ? 'The picture never stood still. Mask what keeps changing.'
    : (difference?.summary ?? 'It is like the baseline.');
  return [
    problem && `Error: ${problem}`,
    picture && `\n${indent(verdict)}`,
    changes.length > 0 ? `\nChanged:\n${indent(changes.join('\n'))}` : undefined,
  ];
}

export async function toHaveScreenshot(
  this: ExpectMatcherState,
  receiver: Locator | App,
  nameOrOptions?: string | string[] | (ScreenshotAssertionOptions & { name?: string }),
  moreOptions?: ScreenshotAssertionOptions,
): Promise<SnapshotResult> {
  const { isNot } = this;
  const call = callOf('toHaveScreenshot', receiver);
  const info = currentTest();
  if (!info) throw new Error('toHaveScreenshot() must be called during a test.');
  if (info.project.ignoreSnapshots) return { ...PASSED, pass: !isNot };
  const isName = typeof nameOrOptions === 'string' || Array.isArray(nameOrOptions);
  for (const each of [isName ? undefined : nameOrOptions, moreOptions])
    validateOptions('toHaveScreenshot', each, [...SCREENSHOT_OPTIONS, ...TOLERANCES, 'name']);
  const { name, ...given } = isName ? { ...moreOptions, name: nameOrOptions } : { ...moreOptions, ...nameOrOptions };
  const options = optionsFor(info, given);
  const target = targetOf(receiver);
  const { scale } = target.scope.context.seat.client;
  const paths = snapshotPaths(info, 'screenshot', name);
  if (!/\.png$/i.test(paths.baseline)) throw new Error(`The name of a screenshot must end in .png, unlike "${name}".`);
  if (scale !== 1) paths.baseline = withSuffix(paths.baseline, `-scale${Number(scale.toFixed(3))}`);

  const mode = info.config.updateSnapshots;
  const exists = existsSync(paths.baseline);
  const absence = `A snapshot doesn't exist at ${paths.baseline}`;
  if (!exists && isNot) return failed(isNot, [`${absence}, and a matcher with ".not" writes none.`]);
  if (!exists && mode === 'none') return failed(isNot, [`${absence}.`]);
  const replacesAny = mode === 'all' && !isNot;
  const updates = replacesAny || (mode === 'changed' && !isNot);
  const expected = exists
    ? await readPng(paths.baseline, 'The baseline').catch((error) => (replacesAny ? undefined : Promise.reject(error)))
    : undefined;

  const { timeout = this.timeout } = options;
  const wait = {
    ...options,
    baseline: replacesAny ? undefined : expected,
    isNot,
    timeout,
    call,
  };
  const outcome = await waitForScreenshot(target, Locator.framingOf(target, options), wait);
  const { isMet, picture, previous, difference, problem } = outcome;
  const actual = picture?.image;
  if (isMet && wait.baseline) return { ...PASSED, pass: !isNot };
  if (actual && !previous && !problem && (isMet || updates)) {
    if (expected && sameImage(expected, actual)) return PASSED;
    await writeWhole(paths.baseline, encodePng(actual));
    if (!exists)
      return {
        ...afterFirstBaseline(info, `${absence}, writing actual.`),
        attachments: await attach(info, paths, { expected: actual, actual }),
      };
    console.log(`${paths.baseline} is re-generated, writing actual.`);
    return PASSED;
  }
  const lines = [
    ...headline(receiver, isNot, 'toHaveScreenshot(expected)'),
    `Snapshot: ${paths.baseline}`,
    `Timeout:  ${timeout}ms`,
    ...explain(outcome),
    outcome.callLog,
  ];
  return {
    ...failed(isNot, lines),
    attachments: await attach(info, paths, { expected, previous, actual, diff: difference?.image }),
  };
}
