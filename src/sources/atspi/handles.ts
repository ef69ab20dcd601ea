// A handle stands for a widget that is not on the accessibility bus, so all that is known of it comes from the probe.

import type { Accessible } from './accessible.js';
import { States } from './constants.js';
import { hasSize, NOWHERE } from './extents.js';
import type { RawNode } from './raw-node.js';
import type { Toolkit } from './toolkits/toolkit.js';

export async function readHandle(toolkit: Toolkit, object: Accessible): Promise<RawNode | undefined> {
  const widget = await object.widget();
  if (!widget) return undefined;
  const text = toolkit.probe?.textOfUnlisted?.(widget);
  const extents = widget.box ?? NOWHERE;
  return {
    object,
    role: toolkit.probe?.hidesText?.(widget) ? 'password_text' : text === undefined ? 'filler' : 'label',
    name: text ?? '',
    text,
    id: '',
    states: new States([0, 0]).with('enabled', widget.isEnabled).with('focused', widget.hasFocus === true),
    extents,
    presence: widget.isMapped && hasSize(extents) ? 'shown' : 'hidden',
    isPopup: false,
    place: widget,
    widget,
    labels: [],
    children: [],
  };
}
