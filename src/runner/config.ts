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
  const config = definePlaywrightConfig(first, ...rest);
  const isLive = ({ use }: { use?: object }): boolean => (use as Partial<HandsOptions>)?.seat === 'hyprland';
  return {
    outputDir: 'reports/results',
    reporter: [['list'], ['html', { outputFolder: 'reports/html', open: 'never' }]],
    ...config,
    // There is only one live desktop.
    ...(config.projects && {
      projects: config.projects.map((each) => (isLive(each) ? { ...each, workers: 1 } : each)),
    }),
    ...(isLive(config) && { workers: 1 }),
  } as HandsConfig<TestOptions, WorkerOptions>;
}
