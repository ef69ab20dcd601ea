// Swing and AWT, through the Java ATK wrapper. Their trees are read with the defaults.

import type { ToolkitModule } from './module.js';

export const javaModule: ToolkitModule = { bridge: { libraries: ['libatk-wrapper'] } };
