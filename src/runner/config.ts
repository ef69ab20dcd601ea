import { defineConfig as definePlaywrightConfig, type PlaywrightTestConfig } from '@playwright/test';
import type { HandsOptions } from '../fixtures/test.js';

export type HandsConfig<TestOptions = object, WorkerOptions = object> = PlaywrightTestConfig<
  HandsOptions & TestOptions,
  WorkerOptions
>;

/** Playwright's `defineConfig`, with the options of hands, and with output under `reports/`. */
export function defineConfig<TestOptions = object, WorkerOptions = object>(
  ...configs: HandsConfig<TestOptions, WorkerOptions>[]
): HandsConfig<TestOptions, WorkerOptions> {
  const [first = {}, ...rest] = configs as PlaywrightTestConfig[];
  return {
    outputDir: 'reports/results',
    reporter: [[process.env.CI ? 'dot' : 'list'], ['html', { outputFolder: 'reports/html', open: 'never' }]],
    ...definePlaywrightConfig(first, ...rest),
  } as HandsConfig<TestOptions, WorkerOptions>;
}
