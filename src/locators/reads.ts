import { UnknownStateError } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import { isUnknown, type StateName, type UiNode } from '../tree/node.js';
import { textOf } from '../tree/node-text.js';
import { instability, visiblePart } from './actionability.js';
import { confirmVisible } from './clipping.js';
import { refuseWindowless } from './hosted.js';
import type { QueryResult } from './look.js';
import { modalObstacle, waitForUnblocked } from './modality.js';
import { mayBeIcon } from './own-text.js';
import { PaintedText, paintedByParent } from './painted-text.js';
import { codeOf } from './query.js';
import { scrollTowards } from './scroll.js';
import { describeNode } from './suggest.js';
import { currentMatches, type Target, waitForElement, waitUntil } from './watch.js';

export type ElementState = 'attached' | 'detached' | 'visible' | 'hidden';

export function refuseOpaque(node: UiNode): void {
  if (node.isOpaque) throw new Error(`The toolkit does not expose what this shows: ${describeNode(node)}.`);
}

/** Comparing bullets, or nothing, with a text would pass or fail for the wrong reason. */
export function refuseUnreadable(node: UiNode): void {
  refuseOpaque(node);
  if (node.password) throw new Error(`The content of a password field is not read: ${describeNode(node)}.`);
}

export function fieldValue(node: UiNode): string {
  refuseUnreadable(node);
  if (node.value === undefined) throw new Error(`Not a field, a combo box or a range: ${describeNode(node)}.`);
  if (node.value === '' && /^(progressbar|slider|meter)$/.test(node.role))
    throw new UnknownStateError(
      `The toolkit does not tell the value of the ${describeNode(node)}, or it is indeterminate.`,
    );
  if (node.mayLackFinalBreak)
    throw new UnknownStateError(
      `The browser does not tell whether the value of the ${describeNode(node)} ends in one more line break. toHaveText ignores that.`,
    );
  return node.value;
}

/** A GTK 4 widget that wraps a text field keeps it, and its focus, to itself. */
export function hidesItsFocus(node: UiNode): boolean {
  return node.role === 'textbox' && node.editable && node.enabled && !node.focusable && !node.focused;
}

/** `state` completes "whether it is". */
function refusePixelMatch(node: UiNode, state: string): void {
  if (node.pixelMatch)
    throw new Error(`The ${describeNode(node)} was found by its pixels, which do not tell whether it is ${state}.`);
}

export function refuseUnknown(node: UiNode, state: StateName): void {
  if (isUnknown(node, state))
    throw new UnknownStateError(
      `The toolkit does not tell whether the ${describeNode(node)} is ${state === 'mixed' ? 'indeterminate' : state}. Check what an action on it does, or compare a screenshot.`,
    );
}

export function isVisible(node: UiNode | undefined): boolean {
  if (node?.visible) refuseUnknown(node, 'visible');
  return node?.visible ?? false;
}

/** Does not wait for the element. */
export async function readVisible(target: Target, progress: Progress): Promise<boolean> {
  return isVisible((await currentMatches(target, progress, true, undefined, confirmVisible))[0]);
}

export function isEnabled(node: UiNode): boolean {
  refusePixelMatch(node, 'enabled');
  if (node.exported?.problem)
    throw new Error(`It is not known whether the ${describeNode(node)} is enabled: ${node.exported.problem}.`);
  // It is surely disabled if what holds it is.
  if (node.enabled) refuseUnknown(node, 'enabled');
  return node.enabled;
}

export function hasFocus(node: UiNode): boolean {
  refusePixelMatch(node, 'focused');
  if (hidesItsFocus(node))
    throw new Error(`The toolkit does not say whether this has the focus: ${describeNode(node)}.`);
  if (node.window.active) refuseUnknown(node, 'focused');
  return node.window.active && (node.focused || !node.parent);
}

export function isEditable(node: UiNode): boolean {
  if (node.value === undefined) throw new Error(`Not a field, a combo box or a range: ${describeNode(node)}.`);
  if (!node.editable || !isEnabled(node)) return false;
  refuseUnknown(node, 'editable');
  return true;
}

/** The text of each node, with what is painted in it beyond its tree. A widget that has a text or a name for one is taken to show just that. */
export async function readShownTexts({ scope, query }: Target, nodes: UiNode[]): Promise<string[]> {
  const { ocr, host } = scope.context;
  const withoutFields = nodes.filter(({ value }) => value === undefined);
  const { labels } = await new PaintedText(ocr).read(withoutFields, {
    pattern: '',
    trustsNames: true,
    readsAll: true,
  });
  const painted = paintedByParent({
    labels: labels.filter(({ text, parent }) => !mayBeIcon(text) && !(parent?.parent && parent.text)),
  });
  if (painted.size > 0) host.note('pixels', codeOf(query));
  return nodes.map((node) => textOf(node, painted));
}

export async function readShortcut(target: Target, progress: Progress): Promise<string | null> {
  const { exported, widget } = await waitForElement(target, progress);
  return exported?.shortcut ?? (await widget?.readShortcut()) ?? null;
}

export function waitForState(target: Target, progress: Progress, state: ElementState): Promise<void> {
  if (!['attached', 'detached', 'visible', 'hidden'].includes(state)) {
    throw new Error(`state: expected one of (attached|detached|visible|hidden), not "${state}".`);
  }
  progress.log(`waiting for ${codeOf(target.query)} to be ${state}`);
  return waitUntil(target, progress, {
    isStrict: true,
    expectsNone: state === 'hidden' || state === 'detached',
    inspect: state === 'visible' || state === 'hidden' ? confirmVisible : undefined,
    judge({ matches: [node] }) {
      const isThere = state === 'attached' || state === 'detached' ? node !== undefined : isVisible(node);
      if (isThere === (state === 'attached' || state === 'visible')) return { value: undefined };
      if (!node) return { waitingFor: 'element(s) not found' };
      return { waitingFor: `locator resolved to ${node.visible ? 'visible' : 'hidden'} ${describeNode(node)}` };
    },
  });
}

/** Resolves to the element, and the view in which it then shows. */
export async function scrollIntoView(target: Target, progress: Progress): Promise<{ node: UiNode; view: QueryResult }> {
  const { context } = target.scope;
  for (;;) {
    let seen: QueryResult | undefined;
    const node = await waitForUnblocked(target, progress, {
      obstacle(each, view) {
        seen = view;
        refuseWindowless(each);
        if (!each.visible) return 'element is not visible';
        return (
          instability(each, context.activity) ?? (visiblePart(each) ? undefined : modalObstacle(context, each, view))
        );
      },
    });
    if (seen && visiblePart(node)) return { node, view: seen };
    const version = context.changes.version;
    progress.log(await scrollTowards(context, progress, node));
    progress.throwIfOver();
    await context.changes.after(version, 100);
  }
}
