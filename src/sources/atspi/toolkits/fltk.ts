// FLTK has no tree, and shows no sign of the pointer on a button. Only on X11 does it tell which windows are modal.

import type { ToolkitModule } from './module.js';

export const fltkModule: ToolkitModule = {
  environment: { variables: () => ({ FLTK_BACKEND: 'x11' }) },
  marksModalWindows: ['libfltk'],
};
