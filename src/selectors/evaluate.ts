// Finds the matches of a query in a tree. Selectors are synchronous: one that needs OCR or has to ask a web page queues
// that work in `gaps.tasks`. The caller runs the tasks, and then evaluates the query again.

import { HandsError } from '../base/errors.js';
import { validateOptions } from '../base/validate.js';
import type { Detail } from '../model/details.js';
import type { UiNode } from '../model/node.js';
import { Gaps } from './gaps.js';
import { byImage, byScreenText, byTextOrPixels } from './pixels/pixel-steps.js';
import type { Method, Query, Step, StepArguments } from './query.js';
import { type CompiledStep, type Container, runSteps, type Selector } from './selector.js';
import { byLabel, byPlaceholder } from './steps/by-label.js';
import { byRole } from './steps/by-role.js';
import { byTestId } from './steps/by-test-id.js';
import { byChoice } from './steps/choices.js';
import { byIndex } from './steps/indexed.js';
import { byPath, opened, parseMenuPath } from './steps/menu.js';
import { combine, filter, nth, sameElement, within, withKey } from './steps/refiners.js';
import { beside } from './steps/relations.js';
import { cell } from './steps/table-cell.js';
import { allWindows, byTrayTitle, byWindow, byWindowId } from './steps/windows.js';

/** How each step is evaluated. A function throws if the step's arguments are not valid. */
const SELECTORS: { [M in Method]: (...args: StepArguments[M]) => Selector } = {
  getByRole: byRole,
  getByText: byTextOrPixels,
  getByScreenText: byScreenText,
  getByImage: byImage,
  getByLabel: byLabel,
  getByPlaceholder: byPlaceholder,
  getByTestId: byTestId,
  locator: byIndex,
  filter(options = {}) {
    validateOptions('filter', options, ['has', 'hasNot', 'hasText', 'hasNotText', 'visible', 'inViewport']);
    const [has, hasNot] = [options.has, options.hasNot].map((other) => (other === undefined ? other : compile(other)));
    return filter({ ...options, has, hasNot });
  },
  and: (other) => combine('and', compile(other)),
  or: (other) => combine('or', compile(other)),
  visible: () => filter({ visible: true }),
  within: (inner) => within(compile(inner)),
  first: () => nth(0),
  last: () => nth(-1),
  nth,
  cell,
  near: (other, options) => beside('near', compile(other), options),
  leftOf: (other, options) => beside('leftOf', compile(other), options),
  rightOf: (other, options) => beside('rightOf', compile(other), options),
  above: (other, options) => beside('above', compile(other), options),
  below: (other, options) => beside('below', compile(other), options),
  window: byWindow,
  menu: (...args) => byPath(parseMenuPath(args)),
  app: allWindows,
  windowWithId: byWindowId,
  trayItem: byTrayTitle,
  openMenu: (...args) => opened(parseMenuPath(args)),
  option: byChoice,
  sameElement,
  withKey,
};

/** A selector remembers what it has read of pixels and pages, so each step keeps its own. */
const compiled = new WeakMap<Step, CompiledStep>();

function compileStep<M extends Method>(step: Step<M>): Selector {
  return SELECTORS[step.method](...step.args);
}

/** Throws if the arguments of a step are not valid. */
export function compile(query: Query): CompiledStep[] {
  if (!Array.isArray(query)) throw new HandsError('invalid_argument', 'Only locators of the same app can be combined.');
  return query.map((step) => {
    const selector = compiled.get(step) ?? { ...compileStep(step), step };
    compiled.set(step, selector);
    return selector;
  });
}

/** The matches, in tree order. Reasons why there might be others are added to `gaps`. */
export function evaluate(query: Query, origin: Container, gaps = new Gaps(), isAboutViewport = false): UiNode[] {
  return runSteps(compile(query), origin, gaps, isAboutViewport);
}

/** What a read of the tree has to include for that query. */
export function detailsOf(query: Query): Detail[] {
  return compile(query).flatMap(({ details }) => details);
}

/** Whether its result depends on the nodes that did not match, so that a cached tree cannot settle it. */
export function isExhaustive(query: Query): boolean {
  return compile(query).some((selector) => selector.isExhaustive);
}
