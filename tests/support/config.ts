// Playwright transpiles whatever a config imports from outside node_modules, and reads `build.external` only afterwards.
// So the configs of this repository must not import 'hands', or their runs would test and time other code than users get.
import { defineConfig as defineHandsConfig } from '../../dist/runner/config.js';

/** Leaves hands to be loaded as it is from node_modules: built, and not transpiled again. */
export const defineConfig = (config) => defineHandsConfig({ ...config, build: { external: ['**/dist/**'] } });
