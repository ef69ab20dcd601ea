// Turns gestures into the lines of a spec. The last line may still change, or go, with what comes after it.

import type { ClickOptions } from '../actions/options.js';
import { queryForMenuItem, queryForNode } from '../codegen/locators.js';
import { isWhole } from '../codegen/node-at.js';
import { passwordVariable } from '../codegen/script.js';
import {
  APP_VARIABLE,
  actionStatement,
  awaited,
  commentStatement,
  DESKTOP,
  exitStatement,
} from '../codegen/statements.js';
import type { AppView } from '../codegen/view.js';
import { popupObstacle } from '../engine/actionability.js';
import type { Scope } from '../engine/target.js';
import { type Code, code, declaredName, isEmptyArgument, methodCode } from '../model/code.js';
import { PIXELS_PER_NOTCH } from '../model/input.js';
import { isField, keyOf, type UiNode } from '../model/node.js';
import { isMenuItem } from '../model/roles.js';
import { takesSecret } from '../model/secrets/secrets.js';
import { hidesItsFocus } from '../model/states.js';
import { ancestry, flatten } from '../model/traversal.js';
import { printQuery, queryCode } from '../selectors/print.js';
import { DOUBLE_CLICK_TIME, distance, type Gesture, SLOP, type Spot } from './gestures.js';
import { type ImageKeeper, type Naming, nameSpot, positionIn } from './naming.js';
import { focusedField, Typing } from './typing.js';
import { WindowLines } from './window-lines.js';

type Click = Extract<Gesture, { kind: 'click' }>;

/** What the last gesture has written. */
interface Draft {
  lines(): Code[];
  /** Shows it what came of it. */
  see?(view: AppView): void;
  click?: Click & { node: UiNode; code: Code; options: ClickOptions };
  /** It has only opened a menu or a list, if the next gesture finds that open. */
  opens?: 'menu' | 'choices';
  typing?: Typing;
  wheel?: { x: number; y: number };
}

function sameNodeIn(node: UiNode, view: AppView): UiNode | undefined {
  return flatten(view.children).find((each) => each.visible && keyOf(each) === keyOf(node));
}

function locatorCode(node: UiNode, view: AppView): Code {
  return queryCode(queryForNode(node, view), APP_VARIABLE);
}

function hasPopup({ children }: AppView): boolean {
  return children.some(({ window }) => window.surfaces.some(({ grab }) => grab));
}

export class Transcript {
  /** These will not change. */
  readonly final: Code[] = [];
  /** The environment variables that stand for passwords, by field. */
  readonly #secrets = new Map<string, string>();
  readonly #windows: WindowLines;
  #draft: Draft | undefined;
  #expectsSecret = false;

  constructor(
    private readonly scope: Scope,
    private readonly keepImage?: ImageKeeper,
  ) {
    this.#windows = new WindowLines(scope);
  }

  get lines(): Code[] {
    return [...this.final, ...(this.#draft?.lines() ?? []), ...this.#windows.closings];
  }

  /** The text that is being typed, or else the next, is a password. */
  get isMarkedSecret(): boolean {
    return this.#expectsSecret;
  }

  markSecret(isOn: boolean): void {
    this.#expectsSecret = isOn;
    const typing = this.#draft?.typing;
    if (typing && isOn) typing.isSecret = true;
  }

  see(view: AppView): void {
    this.#draft?.see?.(view);
    this.#windows.see(view);
  }

  /** Ends the draft, and adds these. */
  write(...lines: Code[]): void {
    const typing = this.#draft?.typing;
    if (typing?.password) {
      this.scope.ports.secrets.add(typing.password);
      this.#expectsSecret = false;
    }
    this.final.push(...(this.#draft?.lines() ?? []), ...this.#windows.closings.splice(0), ...lines);
    this.#draft = undefined;
  }

  /** That says more than that its windows have closed. */
  noteExit(): void {
    this.#windows.closings.length = 0;
    this.write(exitStatement(APP_VARIABLE));
  }

  async add(gesture: Gesture): Promise<void> {
    if (gesture.kind === 'lost')
      this.write(commentStatement('Some input is missing here: the app did not answer in time.'));
    else if (gesture.kind === 'text' || gesture.kind === 'key') this.#type(gesture);
    else if (gesture.kind === 'wheel') this.#scroll(gesture);
    else if (gesture.kind === 'drag') await this.#drag(gesture.from, gesture.to);
    else await this.#click(gesture);
  }

  #begin(node: UiNode, view: AppView, draft: Draft): void {
    this.write(...this.#windows.enter(node, view));
    this.#draft = draft;
  }

  #type(gesture: Extract<Gesture, { kind: 'text' | 'key' }>): void {
    const { view } = gesture;
    const stroke = gesture.kind === 'text' ? { text: gesture.text } : { chord: gesture.chord };
    if (view) this.see(view);
    const last = this.#draft;
    const isMisdirected =
      view &&
      last?.typing?.field &&
      !last.typing.fills &&
      gesture.kind === 'text' &&
      !sameNodeIn(last.typing.field.node, view);
    if ((!isMisdirected && last?.typing?.add(stroke)) || !view) return;
    if (last?.opens && hasPopup(view) && stroke.chord === 'Escape' && last.click?.node.parent?.role !== 'menu') {
      this.#draft = undefined;
      return;
    }
    const root = view.children.find(({ window }) => window.active) ?? view.children.at(-1);
    if (!root) return;
    const clicked = last?.click && hidesItsFocus(last.click.node) ? sameNodeIn(last.click.node, view) : undefined;
    const focused = focusedField(root);
    // Keys for a popup are written as they are, which a password must never be.
    const node = hasPopup(view) && !(focused && takesSecret(focused)) ? undefined : (focused ?? clicked);
    const field = node && { node, code: locatorCode(node, view) };
    const window = locatorCode(root, view);
    // In a window with no tree, nothing tells that two passwords go to the same field.
    const place = field ? `${field.code}` : `${window} ${this.final.length}`;
    const typing = new Typing(window, field, () => this.#secretFor(place));
    if (!typing.add(stroke)) {
      this.#begin(root, view, { lines: () => [actionStatement(field?.code ?? window, 'press', stroke.chord)] });
      return;
    }
    const approach =
      node && last?.click?.button === 'left' && keyOf(last.click.node) === keyOf(node) ? last.lines() : undefined;
    if (approach) this.#draft = undefined;
    this.#begin(root, view, {
      typing,
      see: (now) => typing.see(now),
      lines: () => [...((!typing.fills && approach) || []), ...typing.lines()],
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
    const wheel = this.#draft?.wheel ?? { x: 0, y: 0 };
    [wheel.x, wheel.y] = [wheel.x + notches.x, wheel.y + notches.y];
    const hover = actionStatement(locatorCode(node, view), 'hover', { position: positionIn(node, point) });
    const turn = (): Code =>
      awaited(
        methodCode(
          code`${DESKTOP}.mouse`,
          'wheel',
          ...[wheel.x, wheel.y].map((each) => Math.round(each * PIXELS_PER_NOTCH)),
        ),
      );
    if (!this.#draft?.wheel) this.#begin(node, view, { wheel, lines: () => [hover, turn()] });
  }

  async #drag(from: Spot, to: Spot): Promise<void> {
    const [source, goal] = [from.node, to.node];
    const asClick = (spot: Spot): Promise<void> =>
      this.#click({ kind: 'click', spot, button: 'left', modifiers: [], at: Number.NaN });
    if (!source || !goal || source.role === 'scrollbar') return;
    if (source.role === 'slider' || (isWhole(source) && keyOf(source) === keyOf(goal))) return asClick(from);
    // A menu may be opened by the press, and chosen from by the release.
    if (!hasPopup(from.view) && hasPopup(to.view) && (isMenuItem(goal) || goal.role === 'option'))
      return asClick(from).then(() => asClick(to));
    this.see(from.view);
    const [start, end] = [await nameSpot(this.scope, from, source), await nameSpot(this.scope, to, goal)];
    const isWithin = keyOf(source) === keyOf(goal) && printQuery(start.query) === printQuery(end.query);
    const options = {
      sourcePosition: isWithin && !source.isTreeless ? positionIn(source, from.point) : start.position,
      targetPosition: isWithin && !source.isTreeless ? positionIn(goal, to.point) : end.position,
    };
    const line = actionStatement(
      queryCode(start.query, APP_VARIABLE),
      'dragTo',
      queryCode(end.query, APP_VARIABLE),
      options,
    );
    this.#begin(source, from.view, { lines: () => [line] });
  }

  async #click(click: Click): Promise<void> {
    const { spot, button, modifiers } = click;
    const { view, node } = spot;
    const last = this.#draft;
    if (last?.click && this.#isDouble(last.click, click)) {
      const line = actionStatement(last.click.code, 'dblclick', last.click.options);
      this.#draft = { lines: () => [line] };
      return;
    }
    this.see(view);
    const opener = last?.opens && hasPopup(view) ? last.click : undefined;
    const menu = node && isMenuItem(node) && button === 'left' ? queryForMenuItem(node, view) : undefined;
    const closesOpener = node && opener && keyOf(node) === keyOf(opener.node) && node.parent?.role !== 'menu';
    if (!node || closesOpener || (!node.isTreeless && !spot.isOnPopup && popupObstacle(node, view)))
      return this.#dismiss(view, opener !== undefined);
    if (opener && last?.opens === 'choices' && node.name && node.parent && node.surface !== opener.node.surface) {
      this.#draft = { lines: () => [actionStatement(opener.code, 'selectOption', node.name)] };
      return;
    }
    if (node.role === 'scrollbar' || node.enabled === false) return;
    if (opener && menu) this.#draft = undefined;
    const combo = ancestry(node).find(({ role, surface }) => role === 'combobox' && surface === node.surface);
    const { query, position }: Naming = menu
      ? { query: menu }
      : await nameSpot(this.scope, spot, combo ?? node, this.keepImage);
    const locator = queryCode(query, APP_VARIABLE);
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
    const approach = passed.reverse().map((each) => actionStatement(locatorCode(each, view), 'hover'));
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
  #isDouble(first: NonNullable<Draft['click']>, { spot, at, button }: Click): boolean {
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
    if (wasJustOpened) this.#draft = undefined;
    else if (root) this.write(actionStatement(locatorCode(root, view), 'press', 'Escape'));
  }
}
