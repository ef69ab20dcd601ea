// Actions on what an app exports: the entries of a global menu, and tray icons. They lie nowhere on the screen.

import { HandsError } from '../../base/errors.js';
import type { Progress } from '../../base/progress.js';
import { activateWindow } from '../../engine/activate-window.js';
import type { Ports } from '../../engine/ports.js';
import { describeNode } from '../../model/describe-node.js';
import type { ClickGesture } from '../../model/input.js';
import type { UiNode } from '../../model/node.js';

export async function clickExported(
  ports: Ports,
  progress: Progress,
  node: UiNode,
  { button = 'left', clickCount = 1 }: ClickGesture,
): Promise<void> {
  const { exported, window, tray } = node;
  if (!exported) return;
  if (clickCount !== 1 || (button !== 'left' && !tray))
    throw new HandsError(
      'unsupported',
      `The ${describeNode(node)} is exported, and takes only a single${tray ? '' : ' left'} click.`,
    );
  await activateWindow(ports, window);
  progress.throwIfAborted();
  const open = tray ? undefined : exported.open;
  progress.log(`${open ? 'opening' : 'activating'} the exported ${describeNode(node)}`);
  await ports.input.sendCommand(window.pid, open ?? (() => exported.activate(button)));
}
