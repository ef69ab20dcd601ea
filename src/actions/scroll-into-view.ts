import { pollOrTimeOut } from '../base/poll.js';
import type { Progress } from '../base/progress.js';
import { instability } from '../engine/actionability.js';
import { modalObstacle, waitForUnblocked } from '../engine/modality.js';
import type { QueryResult } from '../engine/read-query.js';
import { scrollTowards } from '../engine/scroll.js';
import type { Target } from '../engine/target.js';
import type { UiNode } from '../model/node.js';
import { visiblePart } from '../model/placement.js';
import { refuseWindowless } from '../model/states.js';

/** Resolves to the element, and the view in which it then shows. */
export async function scrollIntoView(target: Target, progress: Progress): Promise<{ node: UiNode; view: QueryResult }> {
  const { ports } = target.scope;
  return pollOrTimeOut(ports.changes, { progress }, async () => {
    let seen: QueryResult | undefined;
    const node = await waitForUnblocked(target, progress, {
      obstacle(each, view) {
        seen = view;
        refuseWindowless(each);
        if (!each.visible) return 'element is not visible';
        return instability(each, ports) ?? (visiblePart(each) ? undefined : modalObstacle(ports, each, view));
      },
    });
    if (seen && visiblePart(node)) return { node, view: seen };
    return void progress.log(await scrollTowards(ports, progress, node));
  });
}
