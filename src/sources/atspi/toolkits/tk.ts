// Tk has no tree, so its apps are driven by their pixels. Those stay still only if the caret does not blink.

import type { ToolkitModule } from './module.js';

export const tkModule: ToolkitModule = { homeFiles: () => ({ '.Xdefaults': '*insertOffTime: 0\n' }) };
