import {
  type Config,
  defineConfig as definePlaywrightConfig,
  type PlaywrightTestConfig,
  type PlaywrightTestOptions,
  type PlaywrightWorkerOptions,
} from '@playwright/test';
import type { HandsOptions } from '../fixtures/test.js';

/** Playwright's configuration, in which `use` also takes the options in `HandsOptions`. */
export type HandsConfig<TestOptions = object, WorkerOptions = object> = Config<
  Omit<PlaywrightTestOptions, 'screen'> & HandsOptions & TestOptions,
  PlaywrightWorkerOptions & WorkerOptions
>;

/**
 * Defines the configuration in `hands.config.ts`. It works like Playwright's `defineConfig`, but also takes the options
 * of hands. By default, the output goes under `reports/`. A config or a project whose `seat` is `'hyprland'` gets one
 * worker, because there is only one live desktop.
 *
 * @example
 * ```ts
 * export default defineConfig({ use: { launch: { command: './build/my-app' }, actionTimeout: 10_000 } });
 * ```
 */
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
