// Which parts of their apps' interfaces some tests have used, and which they have only seen.

import { groupBy } from '../base/collections.js';

/** The name of the attachment in which a test passes its own to the reporter, also through a shard's blob report. Reports hide it. */
export const COVERAGE_ATTACHMENT = '_ui-coverage';

export const COVERAGE_VARIABLE = 'HANDS_UI_COVERAGE';

const KINDS = ['control', 'dialog', 'menu command'] as const;

export interface Part {
  app: string;
  /** The title of its dialog. It is empty for a main window. */
  window: string;
  kind: (typeof KINDS)[number];
  role: string;
  /** Of a menu command: its path. */
  name: string[];
  used: boolean;
}

export function keyOfPart({ app, window, kind, role, name }: Omit<Part, 'used'>): string {
  return JSON.stringify([app, window, kind, kind === 'control' ? role : '', name]);
}

/** Each part once, in an order that does not depend on that of the tests. An item that only opens a menu is no command. */
export function mergeParts(parts: Part[]): Part[] {
  const merged = [...groupBy(parts, keyOfPart)].sort(([a], [b]) => (a < b ? -1 : 1));
  const openers = new Set(
    parts.flatMap((part) =>
      part.name.slice(1).map((_, index) => keyOfPart({ ...part, name: part.name.slice(0, index + 1) })),
    ),
  );
  return merged.flatMap(([key, [first, ...others]]) =>
    first && !openers.has(key) ? { ...first, used: [first, ...others].some(({ used }) => used) } : [],
  );
}

/** Such as `3 of 12 controls, 1 of 2 dialogs`. */
export function describeShare(parts: Part[]): string {
  return KINDS.flatMap((kind) => {
    const all = parts.filter((part) => part.kind === kind);
    return all.length > 0
      ? `${all.filter(({ used }) => used).length} of ${all.length} ${kind}${all.length > 1 ? 's' : ''}`
      : [];
  }).join(', ');
}
