import { pollAtIntervals } from '../base/poll.js';
import { overlaps } from '../model/geometry.js';
import type { HostClient } from '../sources/gpui/protocol/client.js';
import { HostError, type HostOperation } from '../sources/gpui/protocol/protocol.js';
import type { WireNode } from '../sources/gpui/protocol/replies.js';
import { boxOf, flattenWire } from '../sources/gpui/wire.js';
import { toRegExp } from './params.js';

const [PAUSE, TIME_LIMIT, DEFAULT_STEPS, MAX_STILL] = [50, 60_000, 10, 2];

function shownIn({ children }: WireNode): WireNode[] {
  return (children ?? []).filter(({ visible }) => visible !== false).flatMap((node) => [node, ...shownIn(node)]);
}

/** Scrolls a container until a node in its view has an id, a name or a value that matches whole. */
export async function scrollUntil(
  client: HostClient,
  { target, until, dx, dy, max_steps: max = DEFAULT_STEPS }: HostOperation,
): Promise<{ node: string; steps: number }> {
  const pattern = toRegExp(`^(?:${until})$`);
  let [steps, still, last] = [0, 0, ''];
  const notFound = (cause = ''): HostError =>
    new HostError(
      'scroll_until_not_found',
      `Nothing in \`${target}\` matches ${until} after ${steps} scrolls${cause}.`,
    );
  const node = await pollAtIntervals({ limit: TIME_LIMIT, interval: PAUSE }, async () => {
    const container = flattenWire((await client.snapshot()).nodes).find(({ id }) => id === target);
    if (!container) throw new HostError('not_found', `node \`${target}\` not found`);
    const view = boxOf(container);
    const found = shownIn(container).find((node) => {
      const box = boxOf(node);
      return (
        (!view || (box && overlaps(box, view))) &&
        [node.id, node.name, node.value].some((text) => text && pattern?.test(text))
      );
    });
    if (found) return found;
    [still, last] = [JSON.stringify(container) === last ? still + 1 : 0, JSON.stringify(container)];
    if (still === MAX_STILL) throw notFound(', and it has stopped moving');
    if (steps >= Number(max)) throw notFound();
    await client.request({ op: 'scroll', target, dx, dy });
    steps++;
    return undefined;
  });
  if (!node) throw notFound();
  return { node: node.id, steps };
}
