import {
  type Config,
  defineConfig as definePlaywrightConfig,
  type PlaywrightTestConfig,
  type PlaywrightTestOptions,
  type PlaywrightWorkerOptions,
} from '@playwright/test';
import type { HandsOptions } from '../fixtures/test.js';

export type HandsConfig<TestOptions = object, WorkerOptions = object> = Config<
  Omit<PlaywrightTestOptions, 'screen'> & HandsOptions & TestOptions,
  PlaywrightWorkerOptions & WorkerOptions
>;

/** Playwright's `defineConfig`, with the options of hands, and with output under `reports/`. */
export function defineConfig<TestOptions = object, WorkerOptions = object>(
  ...configs: HandsConfig<TestOptions, WorkerOptions>[]
): HandsConfig<TestOptions, WorkerOptions> {
  const [first = {}, ...rest] = configs as PlaywrightTestConfig[];
  return {
    outputDir: 'reports/results',
    reporter: [['list'], ['html', { outputFolder: 'reports/html', open: 'never' }]],
    ...definePlaywrightConfig(first, ...rest),
  } as HandsConfig<TestOptions, WorkerOptions>;
}
