// One read of an app, for an agent or the recorder: its tree, with the text of windows that have none.

import { hasCode } from '../base/errors.js';
import { poll } from '../base/poll.js';
import { Progress } from '../base/progress.js';
import { supervise } from '../engine/operation.js';
import type { Scope } from '../engine/target.js';
import type { Detail } from '../model/details.js';
import { addLateFacts } from '../model/draft.js';
import { phrasesOf } from '../model/image/phrases.js';
import { ANIMATION_GAP } from '../model/input.js';
import type { UiNode } from '../model/node.js';
import { inReadingOrder } from '../model/reading-order.js';
import { ancestry, flatten } from '../model/traversal.js';
import type { Container } from '../selectors/selector.js';
import { BusError } from '../session/dbus/bus-errors.js';

const DETAILS: Detail[] = ['text', 'labels', 'placeholder', 'id', 'items', 'menu'];
const READ_TIMEOUT = 5000;

/** A window that has just opened may get its tree this much later. */
const LATE_TREE = 1500;

export interface ViewOptions {
  more?: Detail[];
  /** Trusts no cache. */
  fresh?: boolean;
  skipsOcr?: boolean;
}

/** Its children are the windows. */
export interface AppView extends Container {
  /** What OCR has read, by window. It is kept out of the tree, where locators would find it twice. */
  texts: Map<UiNode, UiNode[]>;
}

/** With exported menu bars and what OCR has read. */
export function shownNodesOf(view: AppView): UiNode[] {
  return view.children.flatMap((root) => flatten([asShown(root, view)])).filter(({ visible }) => visible);
}

/** The window with all that an agent is told of. */
export function asShown(root: UiNode, { texts }: AppView): UiNode {
  const bar = root.exportedBar && !root.children.includes(root.exportedBar) ? [root.exportedBar] : [];
  return { ...root, children: [...bar, ...root.children, ...(texts.get(root) ?? [])] };
}

/** A menu, a list of choices or a tooltip that lies over its window. */
export function isPopup(node: UiNode): boolean {
  return (
    node.parent !== undefined &&
    node.visible &&
    node.surface !== node.parent.surface &&
    ancestry(node).every(({ visible }) => visible)
  );
}

export async function notePlace(node: UiNode): Promise<void> {
  if (node.role === 'cell' && node.parent?.unread?.deferred === 'cells' && !node.place)
    addLateFacts(node, { place: await node.driver.readPlace() });
}

async function readText({ ports: { pixels } }: Scope, root: UiNode): Promise<UiNode[]> {
  const capture = await pixels.capture(root);
  if (!capture) return [];
  const nodes = phrasesOf(await pixels.read(capture)).flatMap(
    ({ box, text }) => pixels.toNode(capture, 'text', box, text) ?? [],
  );
  return inReadingOrder(nodes, ({ box }) => box).map((node) => ({ ...node, unread: undefined }));
}

export function readView(
  scope: Scope,
  { more = [], fresh = false, skipsOcr = false }: ViewOptions = {},
): Promise<AppView> {
  const { activity, changes, tree, health, clock } = scope.ports;
  const progress = new Progress(READ_TIMEOUT, clock);
  const giveUpAt = clock.now() + LATE_TREE;
  const isLate = ({ unread, parent }: UiNode): boolean =>
    unread?.deferred === 'content' || (!parent && !!unread && !unread.deferred);
  const readWindows = async (attempts: number): Promise<UiNode[] | undefined> => {
    health.check();
    await activity.settle(scope.windows());
    const { version } = changes;
    const read = await tree
      .read(scope.windows(), new Set([...DETAILS, ...more]), fresh ? 'fresh' : 'cached')
      .catch((error) => {
        if (!(error instanceof BusError || hasCode(error, 'not_ready')) || clock.now() > giveUpAt) throw error;
      });
    // It was read too early if the app has gone on since. An app that never rests is not waited for twice.
    if (attempts === 0) await activity.quiet(scope.windows(), ANIMATION_GAP);
    const isEarly = attempts === 0 && changes.version > version;
    await scope.confirm();
    if (isEarly || !read) return undefined;
    return clock.now() > giveUpAt || (read.isSettled && !flatten(read.windows).some(isLate)) ? read.windows : undefined;
  };
  return supervise(scope, progress, undefined, async () => {
    const windows = (await poll(changes, { interval: 50 }, readWindows)) ?? [];
    const blind = windows.filter(({ isTreeless }) => isTreeless && !skipsOcr);
    const texts = await Promise.all(blind.map(async (root) => [root, await readText(scope, root)] as const));
    const withContent = flatten(windows).filter(({ text, focused }) => text || focused === true);
    await Promise.all(withContent.map(notePlace));
    return { children: windows, stack: scope.ports.seat.windows, texts: new Map(texts) };
  });
}
