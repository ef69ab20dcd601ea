// Finds what would get a click in place of an element of a web page.

import { containsPoint, type Point } from '../base/geometry.js';
import type { Progress } from '../base/progress.js';
import { ancestry, flatten, rootOf, type UiNode } from '../tree/node.js';
import { sameImage } from '../vision/image.js';
import type { Context, Scope } from './context.js';
import { takesEffect } from './effect.js';
import { describeNode } from './suggest.js';

/** Not a check box or a field: a label may lie over one, and then gives it the focus only on release. */
const FOCUSED_BY_PRESS = /^(button|link|tab)$/;

/** These keep no focus on behalf of an item in them, as a toolbar or a grid may. */
const PLAIN_CONTAINER = /^(document|dialog|generic|main|region)$/;

/** How long the button is held before a press that shows no effect counts as lost. */
const PRESS_GRACE = 500;

function focusedIn(nodes: UiNode[]): UiNode | undefined {
  return flatten(nodes).findLast(({ focused }) => focused);
}

/** The tree is asked first, and the page only where the tree's answer may stand for a cover that has no node. */
export async function findPageCover({ pages }: Scope, node: UiNode, point: Point): Promise<string | undefined> {
  const { cover, question } = (await node.widget?.hitTest(point)) ?? {};
  const tag = question && (await pages?.findCover(question));
  return tag ? `a <${tag}> that is hidden from the tree` : cover;
}

/**
 * Where neither the tree nor the page can be asked, only the press shows a cover: the focus goes past the control, to
 * what holds it. A page that refuses the focus leaves it where it was, and its control reacts to the pointer.
 * Called before the pointer moves. What it gives runs while the button is down, and throws if the press was lost.
 */
export async function preparePressCheck(
  context: Context,
  progress: Progress,
  node: UiNode,
): Promise<(() => Promise<void>) | undefined> {
  const { eyes, input, tree } = context;
  const control = ancestry(node).find(({ role, focusable }) => focusable && FOCUSED_BY_PRESS.test(role));
  const { box, widget } = control ?? {};
  if (!control?.isInPage || !box || !widget?.overlooksCovers) return undefined;
  const holders = ancestry(control).flatMap((each) => (PLAIN_CONTAINER.test(each.role) && each.widget?.key) || []);
  const previous = focusedIn([rootOf(node)]);
  const wasHovered = input.position !== undefined && containsPoint(box, input.position);
  const before = await eyes.glimpse(control);
  const mayHaveLanded = async (): Promise<boolean> => {
    await tree.catchUp(node.window.pid);
    if (await widget.isFocused()) return true;
    const focus = focusedIn((await tree.read([node.window], new Set(), true)).windows)?.widget?.key;
    if (focus === undefined || !holders.includes(focus)) return true;
    if (previous?.isInPage && previous.widget?.key !== focus) return false;
    const now = await eyes.glimpse(control);
    return wasHovered || !before || !now || !sameImage(before.image, now.image);
  };
  return async () => {
    if (await takesEffect(context, progress, mayHaveLanded, PRESS_GRACE)) return;
    throw new Error(
      `The click has not reached the ${describeNode(control)}, which has neither taken the focus nor reacted. Something ` +
        'that is hidden from the tree may lie over it: wait until that has gone. If nothing does, pass { force: true }.',
    );
  };
}
