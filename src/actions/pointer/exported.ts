// Actions on what an app exports: the entries of a global menu, and tray icons. They lie nowhere on the screen.

import { HandsError } from '../../base/errors.js';
import { activateWindow } from '../../engine/activate-window.js';
import { describeNode } from '../../model/describe-node.js';
import { requireFeature } from '../../model/states.js';
import type { PointerAttempt } from './attempt.js';

export async function clickExported({ target, progress, node, options, gesture }: PointerAttempt): Promise<undefined> {
  const { ports } = target.scope;
  const {
    driver: { exported },
    window,
    tray,
  } = node;
  const { button = 'left', clickCount = 1 } = gesture ?? {};
  if (options.position || options.modifiers?.length) requireFeature(node, 'position');
  await ports.instrumentation.beforeInput(progress, node);
  // As in a menu that shows, hovering opens a submenu, but not the first menu.
  const isOpenedByHover = exported?.open && node.parent?.role === 'menu' && node.enabled !== false;
  if (!exported || options.trial || !(gesture || isOpenedByHover)) return;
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
