// Turns gestures into the steps of a spec.

import type { ClickOptions } from '../actions/options.js';
import { queryForMenuItem, queryForNode } from '../codegen/locators.js';
import { isWhole } from '../codegen/node-at.js';
import { passwordVariable } from '../codegen/spec.js';
import { actionStatement, awaited, DESKTOP } from '../codegen/statements.js';
import type { AppView } from '../codegen/view.js';
import type { AppProcess } from '../desktop/process/app-process.js';
import { popupObstacle } from '../engine/actionability.js';
import { type Code, code, declaredName, isEmptyArgument, methodCode } from '../model/code.js';
import { PIXELS_PER_NOTCH } from '../model/input.js';
import { isField, keyOf, type UiNode } from '../model/node.js';
import { isMenuItem } from '../model/roles.js';
import { takesSecret } from '../model/secrets/secrets.js';
import { hidesItsFocus } from '../model/states.js';
import { ancestry, flatten } from '../model/traversal.js';
import { printQuery, queryCode } from '../selectors/print.js';
import type { Query } from '../selectors/query.js';
import { DOUBLE_CLICK_TIME, distance, editingCommandOf, type Gesture, SLOP, type Spot } from './gestures.js';
import { type ImageKeeper, type Naming, nameSpot, positionIn } from './naming.js';
import type { RecordedApps } from './recorded-apps.js';
import { type Draft, RecordedSteps } from './recorded-steps.js';
import { focusedField, Typing } from './typing.js';

type Click = Extract<Gesture, { kind: 'click' }>;

/** A click that is a part of another gesture, and so is never half of a double click. */
const CLICK: Omit<Click, 'spot'> = { kind: 'click', button: 'left', modifiers: [], at: Number.NaN };

/** What the last gesture has written. */
interface GestureDraft extends Draft {
  click?: Click & { node: UiNode; code: Code; options: ClickOptions };
  /** It has only opened a menu or a list, if the next gesture finds that open. */
  opens?: 'menu' | 'choices';
  typing?: Typing;
  wheel?: { x: number; y: number };
}

function sameNodeIn(node: UiNode, view: AppView): UiNode | undefined {
  return flatten(view.children).find((each) => each.visible && keyOf(each) === keyOf(node));
}

function hasPopup({ children }: AppView): boolean {
  return children.some(({ window }) => window.surfaces.some(({ grab }) => grab));
}

/** The views that it is given have the windows of all apps. */
export class Transcript {
  readonly steps: RecordedSteps<GestureDraft>;
  /** The environment variables that stand for passwords, by field. */
  readonly #secrets = new Map<string, string>();
  #expectsSecret = false;

  constructor(
    private readonly apps: RecordedApps,
    private readonly keepImage?: ImageKeeper,
  ) {
    this.steps = new RecordedSteps(apps);
  }

  /** The text that is being typed, or else the next, is a password. */
  get isMarkedSecret(): boolean {
    return this.#expectsSecret;
  }

  markSecret(isOn: boolean): void {
    this.#expectsSecret = isOn;
    const typing = this.steps.draft?.typing;
    if (typing && isOn) typing.isSecret = true;
  }

  noteLostInput(cause: string): void {
    this.steps.write({ kind: 'support', statements: [], caveat: `Some input is missing here: ${cause}` });
  }

  /** `pasted` is the text on the clipboard, if the gesture pastes that and no step has put it there. */
  async add(gesture: Gesture, pasted?: string): Promise<void> {
    if (gesture.kind === 'lost') return this.noteLostInput('the app did not answer in time.');
    const view = 'spot' in gesture ? gesture.spot.view : 'from' in gesture ? gesture.from.view : gesture.view;
    if (view && !(gesture.kind === 'click' && this.#isDouble(gesture))) this.steps.see(view);
    const command = editingCommandOf(gesture);
    const isForPassword = flatten(view?.children ?? []).some((node) => node.focused === true && takesSecret(node));
    const isEditing = command && !isForPassword && !this.#expectsSecret;
    const { draft } = this.steps;
    // The menu that leads to the command is not yet a step, since the command will take its place.
    if (isEditing && draft?.opens) this.steps.draft = undefined;
    if (isEditing) this.steps.spellOutKeys(command === 'undo' ? 'all' : 'last');
    if (isEditing && pasted)
      this.steps.write({
        kind: 'support',
        statements: [awaited(methodCode(code`${DESKTOP}.clipboard`, 'writeText', pasted))],
      });
    if (isEditing && draft?.opens) this.steps.draft = draft;
    if (gesture.kind === 'text' || gesture.kind === 'key') this.#type(gesture);
    else if (gesture.kind === 'wheel') this.#scroll(gesture);
    else if (gesture.kind === 'drag') await this.#drag(gesture.from, gesture.to);
    else await this.#click(gesture);
    this.steps.noteInput();
  }

  #appOf({ window }: UiNode): AppProcess {
    const app = this.apps.ownerOf(window.id);
    if (!app) throw new Error(`no app has the window ${JSON.stringify(window.title)}.`);
    return app;
  }

  /** The part of a view that a locator for the node searches. */
  #around(node: UiNode, view: AppView): AppView {
    return this.apps.viewOf(this.#appOf(node), view);
  }

  #codeOf(node: UiNode, query: Query): Code {
    return queryCode(query, this.apps.variableOf(this.#appOf(node)));
  }

  #locatorCode(node: UiNode, view: AppView): Code {
    return this.#codeOf(node, queryForNode(node, this.#around(node, view)));
  }

  #name(spot: Spot, node: UiNode, keepImage?: ImageKeeper): Promise<Naming> {
    return nameSpot(this.apps.scope, { ...spot, view: this.#around(node, spot.view) }, node, keepImage);
  }

  #begin(node: UiNode, view: AppView, draft: GestureDraft): void {
    this.steps.begin(this.#appOf(node), node, this.#around(node, view), draft);
  }

  #type(gesture: Extract<Gesture, { kind: 'text' | 'key' }>): void {
    const { view } = gesture;
    const stroke = gesture.kind === 'text' ? { text: gesture.text } : { chord: gesture.chord };
    const last = this.steps.draft;
    const isMisdirected =
      view &&
      last?.typing?.field &&
      !last.typing.fills &&
      gesture.kind === 'text' &&
      !sameNodeIn(last.typing.field.node, view);
    if ((!isMisdirected && last?.typing?.add(stroke)) || !view) return;
    if (last?.opens && hasPopup(view) && stroke.chord === 'Escape' && last.click?.node.parent?.role !== 'menu') {
      this.steps.draft = undefined;
      return;
    }
    const root = view.children.find(({ window }) => window.active) ?? view.children.at(-1);
    if (!root) return;
    const clicked = last?.click && hidesItsFocus(last.click.node) ? sameNodeIn(last.click.node, view) : undefined;
    const focused = focusedField(root);
    // Keys for a popup are written as they are, which a password must never be.
    const node = hasPopup(view) && !(focused && takesSecret(focused)) ? undefined : (focused ?? clicked);
    const field = node && { node, code: this.#locatorCode(node, view) };
    const window = this.#locatorCode(root, view);
    // In a window with no tree, nothing tells that two passwords go to the same field.
    const place = field ? `${field.code}` : `${window} ${this.steps.script.steps.length}`;
    const typing = new Typing(window, field, () => this.#secretFor(place));
    if (!typing.add(stroke)) {
      this.#begin(node ?? root, view, { lines: () => [actionStatement(field?.code ?? window, 'press', stroke.chord)] });
      return;
    }
    const approach =
      node && last?.click?.button === 'left' && keyOf(last.click.node) === keyOf(node) ? last.lines() : undefined;
    if (approach) this.steps.draft = undefined;
    const lines = (): Code[] => [...((!typing.fills && approach) || []), ...typing.lines()];
    this.#begin(node ?? root, view, {
      typing,
      see: (now) => typing.see(now),
      lines,
      asKeys: () => (typing.keys ? [...(approach ?? []), ...typing.keys] : lines()),
      onEnd: () => {
        if (!typing.password) return;
        this.apps.scope.ports.secrets.add(typing.password);
        this.#expectsSecret = false;
      },
    });
    typing.isSecret ||= this.#expectsSecret;
  }

  #secretFor(field: string): Code {
    const name = this.#secrets.get(field) ?? passwordVariable(this.#secrets.size);
    this.#secrets.set(field, name);
    return declaredName(name);
  }

  /** Where there is a tree, locators scroll by themselves. */
  #scroll({ spot: { node, view, point }, notches }: Extract<Gesture, { kind: 'wheel' }>): void {
    if (!node?.isTreeless) return;
    const wheel = this.steps.draft?.wheel ?? { x: 0, y: 0 };
    [wheel.x, wheel.y] = [wheel.x + notches.x, wheel.y + notches.y];
    const hover = actionStatement(this.#locatorCode(node, view), 'hover', { position: positionIn(node, point) });
    const turn = (): Code =>
      awaited(
        methodCode(
          code`${DESKTOP}.mouse`,
          'wheel',
          ...[wheel.x, wheel.y].map((each) => Math.round(each * PIXELS_PER_NOTCH)),
        ),
      );
    if (!this.steps.draft?.wheel) this.#begin(node, view, { wheel, lines: () => [hover, turn()] });
  }

  async #drag(from: Spot, to: Spot): Promise<void> {
    const [source, goal] = [from.node, to.node];
    const asClick = (spot: Spot): Promise<void> => this.#click({ ...CLICK, spot });
    if (!source || !goal || source.role === 'scrollbar') return;
    if (source.role === 'slider' || (isWhole(source) && keyOf(source) === keyOf(goal))) return asClick(from);
    // A menu may be opened by the press, and chosen from by the release.
    if (!hasPopup(from.view) && hasPopup(to.view) && (isMenuItem(goal) || goal.role === 'option'))
      return asClick(from).then(() => this.add({ ...CLICK, spot: to }));
    const [start, end] = [await this.#name(from, source), await this.#name(to, goal)];
    const isWithin = keyOf(source) === keyOf(goal) && printQuery(start.query) === printQuery(end.query);
    const options = {
      sourcePosition: isWithin && !source.isTreeless ? positionIn(source, from.point) : start.position,
      targetPosition: isWithin && !source.isTreeless ? positionIn(goal, to.point) : end.position,
    };
    const line = actionStatement(this.#codeOf(source, start.query), 'dragTo', this.#codeOf(goal, end.query), options);
    this.steps.write(...this.apps.declare(this.#appOf(goal)));
    this.#begin(source, from.view, { lines: () => [line] });
  }

  async #click(click: Click): Promise<void> {
    const { spot, button, modifiers } = click;
    const { view, node } = spot;
    const last = this.steps.draft;
    if (last?.click && this.#isDouble(click)) {
      const line = actionStatement(last.click.code, 'dblclick', last.click.options);
      this.steps.draft = { lines: () => [line] };
      return;
    }
    const opener = last?.opens && hasPopup(view) ? last.click : undefined;
    const menu =
      node && isMenuItem(node) && button === 'left' ? queryForMenuItem(node, this.#around(node, view)) : undefined;
    const closesOpener = node && opener && keyOf(node) === keyOf(opener.node) && node.parent?.role !== 'menu';
    if (!node || closesOpener || (!node.isTreeless && !spot.isOnPopup && popupObstacle(node, view)))
      return this.#dismiss(view, opener !== undefined);
    if (opener && last?.opens === 'choices' && node.name && node.parent && node.surface !== opener.node.surface) {
      this.steps.draft = { lines: () => [actionStatement(opener.code, 'selectOption', node.name)] };
      return;
    }
    if (node.role === 'scrollbar' || node.enabled === false) return;
    if (opener && menu) this.steps.draft = undefined;
    const combo = ancestry(node).find(({ role, surface }) => role === 'combobox' && surface === node.surface);
    const { query, position }: Naming = menu ? { query: menu } : await this.#name(spot, combo ?? node, this.keepImage);
    const locator = this.#codeOf(node, query);
    const options = {
      button: button === 'left' ? undefined : button,
      modifiers: modifiers.length > 0 ? modifiers : undefined,
      position,
    };
    // A submenu of a context menu opens as the pointer passes.
    const passed = menu
      ? []
      : ancestry(node)
          .slice(1)
          .filter((each) => isMenuItem(each) && (!last?.click || keyOf(each) !== keyOf(last.click.node)));
    const approach = passed.reverse().map((each) => actionStatement(this.#locatorCode(each, view), 'hover'));
    let after: UiNode | undefined;
    // The pointer opens the next menu of a bar as it comes, and the click may close that again.
    const mayClose = menu && hasPopup(view) && !spot.isOnPopup && ancestry(node).every(({ role }) => role !== 'menu');
    let hasClosed = false;
    this.#begin(node, view, {
      click: { ...click, node: combo ?? node, code: locator, options },
      opens: menu ? 'menu' : combo && 'choices',
      see(now) {
        after = sameNodeIn(node, now);
        hasClosed ||= Boolean(mayClose) && !hasPopup(now);
      },
      lines: () => (hasClosed ? [] : [...approach, this.#statementFor(locator, node, after, options)]),
    });
  }

  /** By what the click has done to the element. */
  #statementFor(locator: Code, before: UiNode, after: UiNode | undefined, options: ClickOptions): Code {
    if (before.role === 'slider' && after?.value) return actionStatement(locator, 'setValue', Number(after.value));
    const isTick = /^(checkbox|radio|switch)$/.test(before.role) && isEmptyArgument(options);
    if (!isTick || typeof after?.checked !== 'boolean' || after.checked === before.checked)
      return actionStatement(locator, 'click', options);
    return actionStatement(locator, after.checked ? 'check' : 'uncheck');
  }

  /** Two quick clicks on a button press it twice. */
  #isDouble({ spot, at, button }: Click): boolean {
    const first = this.steps.draft?.click;
    if (!first) return false;
    const { node } = first;
    const counts =
      isField(node) || !(isMenuItem(node) || /^(button|checkbox|radio|switch|combobox|slider)$/.test(node.role));
    return (
      counts &&
      button === 'left' &&
      first.button === 'left' &&
      at - first.at < DOUBLE_CLICK_TIME &&
      distance(first.spot.point, spot.point) <= SLOP
    );
  }

  /** A click beside a popup only closes it. */
  #dismiss(view: AppView, wasJustOpened: boolean): void {
    const root = view.children.find(({ window }) => window.surfaces.some(({ grab }) => grab));
    if (wasJustOpened) this.steps.draft = undefined;
    else if (root)
      this.steps.write({
        kind: 'support',
        statements: [actionStatement(this.#locatorCode(root, view), 'press', 'Escape')],
      });
  }
}
