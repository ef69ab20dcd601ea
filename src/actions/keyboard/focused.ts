import type { Delivery } from '../../model/input.js';
import type { UiNode } from '../../model/node.js';
import type { Widget } from '../../model/widget.js';

export interface Focused {
  node: UiNode;
  widget: Widget;
  to: Delivery;
}
