import { HandsError } from '../base/errors.js';
import { emulatesTerminal } from '../base/processes.js';
import type { Progress } from '../base/progress.js';
import { kindOf } from '../base/validate.js';
import { takesEffect } from '../engine/effect.js';
import type { Target } from '../engine/target.js';
import { matchesAtHand, waitForElement } from '../engine/wait.js';
import { cellHolds } from '../model/cell-text.js';
import { describeNode } from '../model/describe-node.js';
import type { Field, TableFormat } from '../model/driver.js';
import { holdsPasted } from '../model/field-text.js';
import { isField, type UiNode } from '../model/node.js';
import { textOf } from '../model/node-text.js';
import { flatten, rootOf } from '../model/traversal.js';
import { aimKeys } from './keyboard/focus.js';
import type { SecretOptions } from './options.js';
import { pointAt } from './pointer/point-at.js';

const TABLE_WRITERS: Record<TableFormat, (rows: string[][]) => string> = {
  'text/html'(rows) {
    const encode = (cell: string): string => cell.replace(/[^\w ]/gu, (character) => `&#${character.codePointAt(0)};`);
    const lines = rows.map((cells) => `<tr>${cells.map((cell) => `<td>${encode(cell)}</td>`).join('')}</tr>`);
    return `<html><body><table>${lines.join('')}</table></body></html>`;
  },
  'text/rtf'(rows) {
    // Each UTF-16 unit as a signed number, with a stand-in for readers that lack Unicode.
    const encode = (cell: string): string =>
      cell.replace(/[^\w ]/g, (unit) => `\\u${(unit.charCodeAt(0) << 16) >> 16}?`);
    const lines = rows.map((cells) => {
      const edges = cells.map((_, index) => `\\cellx${(index + 1) * 1000}`).join('');
      return `\\trowd${edges}${cells.map((cell) => `\\pard\\intbl ${encode(cell)}\\cell`).join('')}\\row`;
    });
    return `{\\rtf1\\ansi${lines.join('\n')}}`;
  },
};

/** A spreadsheet asks how to split plain text, but takes a table as it is. */
function contentFor({ role, driver }: UiNode, text: string): Record<string, string> {
  const isTable = (role === 'cell' || role === 'table') && /[\t\n]/.test(text);
  if (!isTable || !driver.isWidget) return { 'text/plain': text };
  const rows = text
    .replace(/\r?\n$/, '')
    .split(/\r?\n/)
    .map((line) => line.split('\t'));
  return { 'text/plain': text, [driver.conventions.tableFormat]: TABLE_WRITERS[driver.conventions.tableFormat](rows) };
}

/** A terminal passes Control+V on to its program. Not every one has that role, or even a tree. */
function isForTerminal(node: UiNode): boolean {
  const receiver = flatten([node]).findLast(({ focused, role }) => focused === true && role !== 'tab') ?? node;
  if (node.isTerminal || receiver.isTerminal) return true;
  return (receiver.role === 'generic' || !receiver.parent) && !receiver.isInPage && emulatesTerminal(node.window.pid);
}

/** One that only reports a refusal has a single button. */
function asksQuestion(dialog: UiNode): boolean {
  return (
    flatten([dialog]).filter(({ role, visible, focusable }) => role === 'button' && visible && focusable).length > 1
  );
}

export async function paste(
  target: Target,
  progress: Progress,
  text: string,
  { secret }: SecretOptions,
): Promise<void> {
  if (typeof text !== 'string')
    throw new HandsError('invalid_argument', `The text must be a string, not ${kindOf(text)}.`);
  const { ports } = target.scope;
  const { clipboard, input, activity, tree } = ports;
  if (secret) ports.secrets.add(text);
  const found = await waitForElement(target, progress);
  const cell = found.role === 'cell' ? await waitForElement(target, progress, { details: ['text'] }) : undefined;
  ports.secrets.addIfPassword(found, text);
  const { node, to } = cell
    ? { node: await pointAt(target, progress, {}, {}), to: { progress } }
    : await aimKeys(target, progress, { edits: isField(found) && !found.isTerminal });
  const { window, driver } = node;
  if (!clipboard.reaches(window))
    throw new HandsError(
      'unsupported',
      "On a live desktop, X11 apps have only the person's clipboard. Use fill or pressSequentially.",
    );
  const isTerminal = isForTerminal(node);
  // The terminals of plain X11, such as xterm, paste only the primary selection.
  const primary = isTerminal && window.x11 && rootOf(node).isTreeless === true;
  await clipboard.write(contentFor(node, text), { primary });
  await activity.acknowledge(window.pid);
  await tree.catchUp(window.pid);
  const before = isField(node) ? await driver.readField() : undefined;
  const windows = target.scope.windows().map(({ id }) => id);
  await input.press(
    { ...to, window: window.id },
    primary ? 'Shift+Insert' : isTerminal ? 'Control+Shift+V' : 'Control+V',
  );
  if (text === '') return activity.acknowledge(window.pid);
  let isPartial = false;
  const isInField = async (before: Field): Promise<boolean> => {
    await tree.catchUp(window.pid);
    const now = await driver.readField();
    if (JSON.stringify(now) === JSON.stringify(before)) return false;
    // A terminal shows what its program makes of the text.
    isPartial = now !== undefined && !node.isTerminal && !holdsPasted(text, before, now);
    return !isPartial;
  };
  /** A dialog may ask before anything is overwritten. Any other that opens over an unchanged cell is a refusal. */
  const isInCell = async (cellBefore: UiNode): Promise<boolean> => {
    const [now] = await matchesAtHand(target, progress, false, ['text']);
    if (!now || textOf(now) !== textOf(cellBefore)) return true;
    const opened = target.scope.windows().filter(({ id }) => !windows.includes(id));
    if (opened.length > 0) return (await tree.read(opened, new Set(), 'fresh')).windows.some(asksQuestion);
    return cellHolds(now, text.split(/[\t\r\n]/)[0] ?? '');
  };
  const wasTaken = await takesEffect(ports, progress, async () => {
    await activity.acknowledge(window.pid);
    if (before) return isInField(before);
    return (await clipboard.wasRead()) && (!cell || isInCell(cell));
  });
  if (!wasTaken)
    throw new HandsError(
      'no_effect',
      `The ${describeNode(node)} did not take ${isPartial ? 'all of ' : ''}the pasted text. If it is meant not to, use clipboard.writeText and press('Control+V').`,
    );
  await activity.acknowledge(window.pid);
}
