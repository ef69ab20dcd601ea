// WebKitGTK. Its apps report GTK as their toolkit, and are read as any other app of GTK is.

import type { ToolkitModule } from './module.js';

export const webKitModule: ToolkitModule = { renderer: /^\S*WebKitWebProcess / };
