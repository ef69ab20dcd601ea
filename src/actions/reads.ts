import type { Progress } from '../base/progress.js';
import type { Target } from '../engine/target.js';
import { currentMatches, waitForElement } from '../engine/wait.js';
import type { UiNode } from '../model/node.js';
import { textOf } from '../model/node-text.js';
import { isVisible } from '../model/states.js';
import { confirmVisible } from '../selectors/pages/clipping.js';
import { mayBeIcon } from '../selectors/pixels/own-text.js';
import { PaintedText, paintedByParent } from '../selectors/pixels/painted-text.js';
import { codeOf } from '../selectors/query.js';

/** Does not wait for the element. */
export async function readVisible(target: Target, progress: Progress): Promise<boolean> {
  return isVisible((await currentMatches(target, progress, true, undefined, confirmVisible))[0]);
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
