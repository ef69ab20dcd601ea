// What the inspector tells of an app's elements, and the assertions that it writes about them.

import { ariaSnapshot } from '../actions/capture/aria-snapshot.js';
import { Progress } from '../base/progress.js';
import { nodeAt } from '../codegen/node-at.js';
import { callCodeOf } from '../codegen/script.js';
import { keyOf, readView } from '../codegen/view.js';
import { App } from '../desktop/app.js';
import { supervise } from '../engine/operation.js';
import { currentMatches } from '../engine/wait.js';
import { Locator } from '../locators/locator.js';
import { asBaseline } from '../model/aria/template.js';
import type { UiNode } from '../model/node.js';
import { textOf } from '../model/node-text.js';
import { visiblePart } from '../model/placement.js';
import { isMenuItem } from '../model/roles.js';
import { checkedState, fieldValue, refuseUnreadable } from '../model/states.js';
import { escapeTemplate, normalizeSpace, shorten } from '../model/text.js';
import { flatten } from '../model/traversal.js';
import { codeOfNode, menuCodeOf, nameSpot } from '../recorder/naming.js';
import { parseLocator } from './locator-syntax.js';
import type { Assertion, Commands, Row } from './messages.js';

const CHECKED_OPTIONS = { true: '', false: '{ checked: false }', mixed: '{ indeterminate: true }' };

const MAX_ROWS = 3000;
const TIMEOUT = 3000;

function rowsOf(node: UiNode, depth: number): Row[] {
  const { role, name, text, value, checked, enabled, parent, window } = node;
  if (!node.visible) return [];
  const isSilent = (role === 'generic' || role === 'group' || role === 'text') && !name && !text;
  const inside = node.children.flatMap((child) => rowsOf(child, isSilent ? depth : depth + 1));
  const facts = [
    parent ? name || node.placeholder || (value === undefined && text) : window.title,
    value && `= ${value}`,
    checked === true && '✓',
    !enabled && '(disabled)',
    node.isTreeless && '(no tree)',
  ];
  const row = {
    key: keyOf(node),
    depth,
    role,
    text: shorten(facts.filter(Boolean).join(' '), 120),
    box: visiblePart(node),
  };
  return isSilent ? inside : [row, ...inside];
}

export async function listRows(app: App): Promise<Row[]> {
  const view = await readView(App.targetOf(app).scope, { skipsOcr: true });
  return view.children.flatMap((root) => rowsOf(root, 0)).slice(0, MAX_ROWS);
}

export async function pick(app: App, where: Parameters<Commands['pick']>[0]): ReturnType<Commands['pick']> {
  const { scope } = App.targetOf(app);
  const view = await readView(scope, { skipsOcr: true });
  const node =
    'point' in where
      ? nodeAt(scope, view, where.point)
      : flatten(view.children).find((each) => keyOf(each) === where.key);
  if (!node) throw new Error('Nothing is there.');
  const capture = node.isTreeless ? await scope.context.ocr.capture(node) : undefined;
  const seen =
    capture && 'point' in where
      ? await nameSpot(scope, { view, point: where.point, isOnPopup: false, capture }, node)
      : undefined;
  const locator =
    seen?.code ?? (isMenuItem(node) ? menuCodeOf(scope, node, view) : undefined) ?? codeOfNode(node, view);
  return { locator, key: keyOf(node) };
}

/** Not as a call of the test's, which would wait for the person. */
function beside<T>(locator: Locator, body: (progress: Progress) => Promise<T>): Promise<T> {
  const progress = new Progress(TIMEOUT);
  return supervise(Locator.targetOf(locator).scope, progress, undefined, () => body(progress)).catch((error) => {
    throw error.name === 'TimeoutError' ? new Error(progress.callLog.at(-1) ?? error.message) : error;
  });
}

export function matchesOf(locator: Locator): Promise<UiNode[]> {
  return beside(locator, (progress) =>
    currentMatches({ ...Locator.targetOf(locator), menuPath: undefined }, progress, false, ['text']),
  );
}

/** One that holds now. */
export async function assertionFor(app: App, source: string, kind: Assertion): Promise<string> {
  const locator = parseLocator(source, app);
  const [node, ...others] = await matchesOf(locator);
  if (!node || others.length > 0) throw new Error('An assertion needs a locator with exactly one match.');
  // A locator's own code leaves the app out, also before the locators inside it.
  const code = `${locator}`.replace(
    /'(?:[^'\\]|\\.)*'|(?<=^|\(|: )(?=(?:getBy\w+|window|locator|menu)\()/g,
    (literal) => literal || 'app.',
  );
  const subject = `await expect(${code})`;
  if (kind === 'text') refuseUnreadable(node);
  const shown = kind === 'text' || kind === 'value' ? textOf(node) : '';
  if (Locator.targetOf(locator).scope.context.secrets.mask(shown) !== shown)
    throw new Error('Its text has a password in it, which a spec must not hold.');
  if (kind === 'text') return `${callCodeOf(subject, 'toHaveText', normalizeSpace(textOf(node)))};`;
  if (kind === 'value') return `${callCodeOf(subject, 'toHaveValue', fieldValue(node))};`;
  if (kind === 'checked') return `${subject}.toBeChecked(${CHECKED_OPTIONS[`${checkedState(node)}`]});`;
  if (kind === 'screenshot') return `${subject}.toHaveScreenshot();`;
  if (kind !== 'aria') return `${subject}.toBeVisible();`;
  const yaml = await beside(locator, (progress) => ariaSnapshot(Locator.targetOf(locator), progress, true));
  return `${subject}.toMatchAriaSnapshot(\`\n${escapeTemplate(asBaseline(yaml)).replace(/^/gm, '    ')}\n  \`);`;
}
