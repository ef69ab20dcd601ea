// What an embedded host offers beside its tree.

import { HandsError } from '../base/errors.js';
import type { Progress } from '../base/progress.js';
import { activateWindow } from '../engine/activate-window.js';
import type { Scope } from '../engine/target.js';
import type { HostLink } from '../sources/gpui/link.js';
import { type HostOperation, isQuit } from '../sources/gpui/protocol/protocol.js';
import type { KeybindingOptions } from './app-types.js';

export function requireLink(link: HostLink | undefined): HostLink {
  if (!link) throw new HandsError('unsupported', 'The app is no embedded host. Launch it with { embedded: true }.');
  return link;
}

export async function runInHost(
  scope: Scope,
  link: HostLink,
  progress: Progress,
  operation: HostOperation,
): Promise<unknown> {
  let result: unknown;
  scope.check();
  await scope.ports.input.sendCommand(scope.windows()[0]?.pid || undefined, async () => {
    result = await link.send(operation, Math.ceil(Math.max(1, progress.remaining)));
  });
  return result ?? undefined;
}

export async function runKeybinding(
  scope: Scope,
  link: HostLink,
  progress: Progress,
  id: string,
  { confirm, scope: wanted, chord }: KeybindingOptions,
): Promise<void> {
  const all = await link.client.keybindings();
  const [binding, other] = all.filter((each) => each.id === id && (wanted ?? each.scope) === each.scope);
  const list = all.map((each) => `${each.id} (${each.scope})`).join(', ') || 'none';
  if (!binding) throw new HandsError('not_found', `The app has no keybinding ${JSON.stringify(id)}. It has: ${list}.`);
  if (other)
    throw new HandsError(
      'ambiguous',
      `The keybinding ${JSON.stringify(id)} is bound in both scopes. Give one as "scope".`,
    );
  if ((binding.dangerous || isQuit(binding)) && confirm !== true)
    throw new HandsError(
      'invalid_argument',
      `The keybinding ${JSON.stringify(id)} is dangerous, so it needs "confirm". Nothing was done.`,
    );
  const windows = scope.windows();
  const [first] = windows;
  if (first && binding.scope === 'focused' && !windows.some(({ active }) => active))
    await activateWindow(scope.ports, first);
  const activate = binding.scope === 'focused' || undefined;
  await runInHost(scope, link, progress, {
    op: 'keybinding',
    binding: id,
    scope: binding.scope,
    chord,
    confirm,
    activate,
  });
}
