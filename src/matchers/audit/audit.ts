// The accessibility audit: what keeps people who use a screen reader, only a keyboard, or weak eyes from an app.

import { ARIA_DETAILS, outlineOrRefuse, showOutline } from '../../actions/capture/aria-snapshot.js';
import { captureWindows } from '../../actions/capture/picture.js';
import { becomesTrue, poll } from '../../base/poll.js';
import { Progress } from '../../base/progress.js';
import { overlayObstacle, popupObstacle } from '../../engine/actionability.js';
import type { Call } from '../../engine/instrumentation.js';
import { withMenuOpen } from '../../engine/menu-path.js';
import { modalObstacle } from '../../engine/modality.js';
import { supervise } from '../../engine/operation.js';
import type { QueryResult } from '../../engine/read-query.js';
import type { Target } from '../../engine/target.js';
import { waitUntil } from '../../engine/wait.js';
import { ariaOutline } from '../../model/aria/outline.js';
import {
  type Box,
  centre,
  grow,
  intersect,
  overlaps,
  type Point,
  scaleBox,
  subtract,
  translate,
} from '../../model/geometry.js';
import { measureContrast } from '../../model/image/contrast.js';
import { boundsOf, crop, draw, fillBox, type Image } from '../../model/image/image.js';
import { isPixelMatch, type UiNode } from '../../model/node.js';
import { visiblePart } from '../../model/placement.js';
import type { Role } from '../../model/roles.js';
import { ancestry, flatten } from '../../model/traversal.js';
import { bestLocator } from '../../selectors/explain.js';
import type { AuditRule } from './rules.js';
import { findTabFaults } from './tab-order.js';

const NEEDS_NAME = /^(button|link|checkbox|radio|switch|tab|menuitem.*)$/;
const NEEDS_LABEL = /^(textbox|spinbutton|combobox|slider)$/;
const WRITTEN = /^(button|link|tab|heading|paragraph|menuitem)$/;
const HAS_OWN_BUTTONS = /^(spinbutton|combobox|scrollbar|slider)$/;

/** In logical pixels: how much of a widget's surroundings its picture has. */
const MARGIN = 40;

/** Faults stand once the app has done nothing for this long. */
const QUIET_TIME = 500;

const TAB_WALK_TIMEOUT = 120_000;

/** Without a target it is for everything, and without a rule for all rules. */
export interface Allowance {
  rule?: AuditRule;
  target?: Target;
}

export interface Violation {
  rule: AuditRule;
  role: Role;
  locator: string;
  detail: string;
  /** The widget, framed, in its surroundings. */
  picture?: Image;
}

interface Fault {
  rule: AuditRule;
  node: UiNode;
  detail: string;
}

type Frames = Map<number, { image: Image; origin: Point }>;

class Inspection {
  readonly nodes: UiNode[];

  constructor(
    readonly view: QueryResult,
    private readonly frames: Frames,
    private readonly scale: number,
    private readonly allowed: { rule?: AuditRule; keys?: Set<string | undefined> }[],
  ) {
    const isPart = (node: UiNode): boolean =>
      ancestry(node).some(({ role }, index) => index > 0 && HAS_OWN_BUTTONS.test(role));
    this.nodes = flatten(view.matches).filter((node) => node.visible && node.parent && !isPart(node));
  }

  subjectTo(rule: AuditRule): UiNode[] {
    const allowed = this.allowed.filter((each) => (each.rule ?? rule) === rule);
    return this.nodes.filter(
      (node) => !allowed.some(({ keys }) => !keys || ancestry(node).some(({ driver }) => keys.has(driver.key))),
    );
  }

  /** Those that can be told by looking. */
  faults(): Fault[] {
    const unnamed = this.subjectTo('unnamed-control').filter(({ role, name }) => NEEDS_NAME.test(role) && !name);
    const unlabelled = this.subjectTo('unlabelled-field').filter(
      ({ role, labels }) => NEEDS_LABEL.test(role) && !labels.some(Boolean),
    );
    return [
      ...unnamed.map((node): Fault => ({ rule: 'unnamed-control', node, detail: 'has no accessible name' })),
      ...unlabelled.map(
        (node): Fault => ({
          rule: 'unlabelled-field',
          node,
          detail: 'has no name, and no label that is related to it',
        }),
      ),
      ...this.subjectTo('low-contrast').flatMap((node) => this.#contrastFault(node) ?? []),
    ];
  }

  report({ rule, node, detail }: Fault): Violation {
    const [frame, box] = [this.frames.get(node.window.id), this.#placeOf(node)];
    const violation = { rule, role: node.role, locator: bestLocator(node, this.view.top), detail };
    if (!frame || !box) return violation;
    const around = intersect(grow(box, Math.round(MARGIN * this.scale)), boundsOf(frame.image));
    const picture = crop(frame.image, around);
    const inner = { ...box, ...subtract(box, around) };
    fillBox(picture, grow(inner, Math.round(2 * this.scale)), [255, 0, 0]);
    draw(picture, crop(frame.image, box), inner);
    return { ...violation, picture };
  }

  #placeOf(node: UiNode): Box | undefined {
    const [part, frame] = [visiblePart(node), this.frames.get(node.window.id)];
    if (!part || !frame) return undefined;
    const box = translate(scaleBox(part, this.scale), subtract({ x: 0, y: 0 }, frame.origin));
    return overlaps(box, boundsOf(frame.image)) ? intersect(box, boundsOf(frame.image)) : undefined;
  }

  /** WCAG asks nothing of what is disabled. */
  #contrastFault(node: UiNode): Fault | undefined {
    const [frame, box, part] = [this.frames.get(node.window.id), this.#placeOf(node), visiblePart(node)];
    const isDrawn =
      node.text.trim() &&
      (node.value === undefined || NEEDS_LABEL.test(node.role)) &&
      !/^(img|slider|generic|group)$/.test(node.role);
    if (!frame || !box || !part || !node.box || node.enabled === false || !isDrawn) return undefined;
    const isCovered = node.window.surfaces.some(
      ({ kind, id, bounds }) => kind === 'popup' && id > node.surface && overlaps(bounds, part),
    );
    const isSliver = part.height < Math.min(node.box.height, 24);
    if (isCovered || isSliver || overlayObstacle(node, centre(part))) return undefined;
    // What has room for its text and draws nothing has the colour of its background.
    const isWritten = node.role === 'text' || (WRITTEN.test(node.role) && part.width >= 6 * node.text.length);
    const { ratio, needed } = measureContrast(crop(frame.image, box), this.scale) ?? {
      ratio: isWritten ? 1 : 21,
      needed: 4.5,
    };
    if (ratio >= needed) return undefined;
    return {
      rule: 'low-contrast',
      node,
      detail: `has a contrast of ${Math.floor(ratio * 100) / 100}:1, and needs ${needed}:1`,
    };
  }
}

function whatMatches(target: Target, progress: Progress, isSubject: boolean): Promise<QueryResult> {
  return waitUntil<QueryResult>(target, progress, {
    handlesInterruptions: true,
    isStrict: isSubject && !target.isApp,
    ignoresUnseen: !isSubject,
    details: [...ARIA_DETAILS, 'assistive'],
    judge(view) {
      const { matches } = view;
      if (!isSubject) return { value: view };
      if (!matches.some(({ visible }) => visible)) return { waitingFor: 'element(s) not found, or hidden' };
      for (const match of matches) outlineOrRefuse([match]);
      const unread = flatten(matches).find((node) => node.unread && !node.unread.itemsOnly)?.unread;
      return unread ? { waitingFor: unread.reason } : { value: view };
    },
  });
}

async function inspect(target: Target, progress: Progress, allow: Allowance[]): Promise<Inspection> {
  const { activity, seat } = target.scope.ports;
  await activity.quiet(target.scope.windows());
  const view = await whatMatches(target, progress, true);
  const frames: Frames = new Map();
  for (const { window } of view.matches) frames.set(window.id, await captureWindows(seat, [window.id], {}));
  const allowed = await Promise.all(
    allow.map(async ({ rule, target: each }) => {
      const matches = each && (await whatMatches(each, progress, false)).matches;
      return {
        rule,
        keys: matches && new Set(matches.map((node) => (isPixelMatch(node) ? node.parent : node)?.driver.key)),
      };
    }),
  );
  return new Inspection(view, frames, seat.scale, allowed);
}

/** A window under a modal dialog or an open menu takes no Tab, and is left out. */
async function keyboardFaults(target: Target, progress: Progress, inspection: Inspection): Promise<Fault[]> {
  const { scope } = target;
  const { view } = inspection;
  const nodes = inspection
    .subjectTo('unreachable-control')
    .filter((node) => !modalObstacle(scope.ports, node, view) && !popupObstacle(node, view.top));
  const faults: Fault[] = [];
  for (const root of view.top.children) {
    const { unreachable, trap } = await findTabFaults(
      scope,
      progress,
      root,
      nodes.filter(({ window }) => window.id === root.window.id),
    );
    faults.push(
      ...unreachable.map((node): Fault => ({ rule: 'unreachable-control', node, detail: 'cannot be reached by Tab' })),
    );
    if (trap) faults.push({ rule: 'unreachable-control', node: trap, detail: 'keeps Tab from the other controls' });
  }
  if (nodes.length > 0) await noteChanges(target, progress, view);
  return faults;
}

/** A list may select the row that Tab comes to, and an app may act on that. */
async function noteChanges(target: Target, progress: Progress, before: QueryResult): Promise<void> {
  const { ports } = target.scope;
  const [old, now] = [before, await whatMatches(target, progress, false)].map(({ matches }) =>
    showOutline(ports, ariaOutline(matches)).split('\n'),
  );
  const changed = now?.find((line, index) => line !== old?.[index]);
  if (changed) ports.instrumentation.remark('auditChange', `now ${changed.replace(/^\s*- /, '')}`);
}

/** Looks again for as long as there are faults that the app may yet mend, unless `wantsFaults`. */
async function lookForFaults(
  target: Target,
  progress: Progress,
  allow: Allowance[],
  wantsFaults: boolean,
): Promise<{ inspection: Inspection; faults: Fault[] }> {
  const { changes } = target.scope.ports;
  // The poll always runs at least once.
  let inspection!: Inspection;
  let faults: Fault[] = [];
  await poll(changes, { progress, interval: 0 }, async () => {
    const { version } = changes;
    inspection = await inspect(target, progress, allow);
    faults = inspection.faults();
    if (faults.length === 0 || wantsFaults) return true;
    return !(await becomesTrue(changes, Math.min(progress.remaining, QUIET_TIME), () => changes.version > version));
  });
  return { inspection, faults };
}

/** The violations that can be told by looking, which sends no input. */
export async function auditByLooking(target: Target, progress: Progress): Promise<Violation[]> {
  const { inspection, faults } = await lookForFaults(target, progress, [], false);
  return faults.map((fault) => inspection.report(fault));
}

/** Tab is tried once. */
export async function audit(
  target: Target,
  allow: Allowance[],
  { progress, wantsFaults, call }: { progress: Progress; wantsFaults: boolean; call: Call },
): Promise<Violation[]> {
  const { scope } = target;
  const { inspection, faults } = await supervise(scope, progress, call, () =>
    withMenuOpen(target, progress, () => lookForFaults(target, progress, allow, wantsFaults)),
  );
  // It takes as long as there are controls, and waits for nothing.
  const tabWalk = new Progress(TAB_WALK_TIMEOUT, scope.ports.clock);
  const unreachable = target.menuPath
    ? []
    : await supervise(scope, tabWalk, undefined, () => keyboardFaults(target, tabWalk, inspection));
  return [...faults, ...unreachable].map((fault) => inspection.report(fault));
}
