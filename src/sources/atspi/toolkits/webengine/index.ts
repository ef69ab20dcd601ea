// QtWebEngine. Its pages are Chromium's, but they reach the bus through Qt's bridge, which drops their attributes.

import type { ToolkitModule } from '../module.js';
import { web } from '../web/quirks.js';
import { webEngine } from './quirks.js';

const FLAGS = '--force-renderer-accessibility --disable-gpu --disable-smooth-scrolling';

export const webEngineModule: ToolkitModule = {
  detectGuest: ({ role }, host) =>
    role === 'document_web' && host.name.startsWith('Qt ')
      ? { name: 'QtWebEngine', create: (base) => webEngine(web(base), host) }
      : undefined,
  pageLibraries: ['libQt5WebEngineCore', 'libQt6WebEngineCore'],
  environment: {
    variables: () => ({
      // The user's own come last, where they win.
      QTWEBENGINE_CHROMIUM_FLAGS: `${FLAGS} ${process.env.QTWEBENGINE_CHROMIUM_FLAGS ?? ''}`.trim(),
      // It does not start as root with its sandbox.
      ...(process.getuid?.() === 0 && { QTWEBENGINE_DISABLE_SANDBOX: '1' }),
    }),
  },
};
