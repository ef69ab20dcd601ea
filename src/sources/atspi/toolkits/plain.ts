import { USUAL_CONVENTIONS } from '../../../model/base-driver.js';
import { COORDINATES, LINE_QUERIES, RELATIONS } from '../constants.js';
import { hasSize } from '../extents.js';
import { hasFocusedNode } from '../raw-node.js';
import { ariaRole } from '../roles.js';
import type { Toolkit } from './toolkit.js';

/** What the AT-SPI specification leads one to expect. Each toolkit's module says where it departs from this. */
export function plainToolkit(name: string): Toolkit {
  return {
    name,
    coordinates: COORDINATES.window,
    textEnd: -1,
    announcesChanges: false,
    exposesIds: false,
    exposesModality: true,
    relaysKeys: false,
    computesNames: false,
    namesComboByChoice: () => false,
    isBrowser: false,
    dropsAstralKeys: false,
    countsUtf16: false,
    marksPasswords: true,
    placesCharacters: () => true,
    zoomsOnWayland: false,
    labelsHaveText: false,

    wheelStyle: 'plain',
    scrollArrowHeight: 0,
    ...USUAL_CONVENTIONS,
    classify: ({ states, extents }) => ({ presence: states.has('showing') && hasSize(extents) ? 'shown' : 'hidden' }),
    repair: (root) => root,
    frameBox: (surface) => surface.bounds,
    placePopup: () => undefined,
    clips: ({ role }) => role === 'scroll_pane' || role === 'viewport',
    role: ({ role }) => ariaRole(role),
    cleanName: (raw) => raw.name,
    isCheckable: ({ role }) => (/button/.test(role) ? role === 'toggle_button' : undefined),
    lineQuery: LINE_QUERIES.current,
    paintsBesideText: ({ role, states }) =>
      role === 'terminal' || (ariaRole(role) === 'textbox' && states.has('multiLine')),
    textMapping: ({ mapping }) => mapping,
    isSplash: async () => false,
    position: (cell) => cell.property('TableCell', 'Position'),
    async radioGroup({ object }) {
      const members = await object.related(RELATIONS.memberOf);
      return members.length > 0 ? [object, ...members].map(({ reference }) => reference.join('')).sort()[0] : undefined;
    },
    id: (object) => object.id(),
    ids: (id) => [id],
    enterDelay: () => 0,
    placeholder: async (object) => (await object.attributes())['placeholder-text'] ?? '',
    holdsFocus: hasFocusedNode,
    requestFocus: ({ object }) => object.call('Component', 'GrabFocus'),
  };
}
