// The actions and reads of a tray icon.

import { defineAction } from './action.js';
import type { TimeoutOptions } from './options.js';
import { pointAt } from './pointer/point-at.js';
import { defineRead } from './reads.js';

export const TRAY_ACTIONS = {
  activate: defineAction('activate', {
    title: 'Activate',
    leavesMenu: true,
    run: async (target, progress, _: TimeoutOptions) => void (await pointAt(target, progress, {}, {})),
  }),
  title: defineRead('title', ({ name }) => name),
  tooltip: defineRead('tooltip', ({ description }) => description),
  status: defineRead('status', ({ tray }) => tray?.status ?? 'active'),
};
