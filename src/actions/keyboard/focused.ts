import type { Driver } from '../../model/driver.js';
import type { Delivery } from '../../model/input.js';
import type { UiNode } from '../../model/node.js';

export interface Focused {
  node: UiNode;
  driver: Driver;
  to: Delivery;
}
