// WebKitGTK, which Tauri and Wails use. Its pages lie behind a plug in a window of GTK 3 or GTK 4.

import type { ToolkitModule } from '../module.js';
import { web } from '../web/quirks.js';
import { findLostPlugs } from './lost-plugs.js';
import { webKit } from './quirks.js';

export const webKitModule: ToolkitModule = {
  detectGuest: async ({ object }, host) =>
    (await object.attributes()).toolkit === 'WebKitGTK'
      ? { name: 'WebKitGTK', create: (base) => webKit(web(base), !host.name.startsWith('GTK 4')) }
      : undefined,
  findLostPlugs,
  pageLibraries: ['libwebkit2gtk-4.0', 'libwebkit2gtk-4.1', 'libwebkitgtk-6.0'],
  environment: {
    // Without a GPU it would composite through a software OpenGL, which takes a second to start and is slow to paint.
    variables: () => ({ WEBKIT_DISABLE_COMPOSITING_MODE: '1' }),
  },
  renderer: /^\S*WebKitWebProcess /,
};
