// Selecting text, reading what is selected, and pasting over it.
import type { Progress } from '../base/progress.js';
import { writeClipboard } from '../seat/clipboard.js';
import type { Field, UiNode } from '../tree/node.js';
import { takesEffect } from './effect.js';
import { pointAt } from './pointer.js';
import { refuseUnreadable } from './reads.js';
import { describeNode } from './suggest.js';
import { focus, isField, selectAll } from './typing.js';
import { type Target, waitForElement } from './watch.js';

/** The numbers are indexes into the element's text, as `slice` takes them. */
export interface TextSelection {
  caret: number;
  /** Both are the caret if nothing is selected. */
  start: number;
  end: number;
  /** What is selected. */
  text: string;
}

export async function readSelection(target: Target, progress: Progress): Promise<TextSelection> {
  const node = await waitForElement(target, progress);
  refuseUnreadable(node);
  const field = await node.widget?.readField();
  if (!field) throw new Error(`The toolkit exposes no caret or selection for ${describeNode(node)}.`);
  return { ...field, text: field.text.slice(field.start, field.end) };
}

/** A field's text is selected by Control+A, and other text by a triple click. */
export async function selectText(target: Target, progress: Progress, force?: boolean): Promise<void> {
  const { context } = target.scope;
  if (isField(await waitForElement(target, progress)))
    return selectAll(context, await focus(target, progress, { force, dropsCaret: true }));
  const node = await pointAt(target, progress, { force }, { clickCount: 3 });
  const isSelected = async (): Promise<boolean> => {
    await context.tree.catchUp(node.window.pid);
    const field = await node.widget?.readField();
    return (
      field !== undefined &&
      field.end > field.start &&
      field.text.slice(field.start, field.end).trim() === field.text.trim()
    );
  };
  if (!(await takesEffect(context, isSelected))) {
    throw new Error(
      `A triple click did not select all of ${describeNode(node)}. Its text may not be selectable, or have several paragraphs.`,
    );
  }
}

/** A spreadsheet asks how to split plain text, but takes a table as it is. */
function asHtmlTable(text: string): string {
  const entities = (cell: string): string => cell.replace(/[^\w ]/gu, (character) => `&#${character.codePointAt(0)};`);
  const rows = text
    .replace(/\r?\n$/, '')
    .split(/\r?\n/)
    .map((line) =>
      line
        .split('\t')
        .map((cell) => `<td>${entities(cell)}</td>`)
        .join(''),
    );
  return `<html><body><table>${rows.map((cells) => `<tr>${cells}</tr>`).join('')}</table></body></html>`;
}

function isGrid(node: UiNode): boolean {
  return node.role === 'cell' || node.role === 'table';
}

export async function paste(target: Target, progress: Progress, text: string): Promise<void> {
  if (typeof text !== 'string') throw new Error(`The text must be a string, not ${text}.`);
  const { context } = target.scope;
  const { seat, input, activity, tree } = context;
  const found = await waitForElement(target, progress);
  const node =
    found.role === 'cell'
      ? await pointAt(target, progress, {}, {})
      : (await focus(target, progress, { edits: isField(found) })).node;
  const { window, widget } = node;
  if (node.password) context.secrets.add(text);
  const isTable = isGrid(node) && /[\t\n]/.test(text);
  await writeClipboard(seat, { 'text/plain': text, ...(isTable && { 'text/html': asHtmlTable(text) }) });
  await activity.acknowledge(window.pid);
  await tree.catchUp(window.pid);
  const before = isField(node) ? await widget?.readField() : undefined;
  await input.press({ progress, window: window.id }, node.isTerminal ? 'Control+Shift+V' : 'Control+V');
  const hasChanged = (now: Field | undefined): boolean => JSON.stringify(now) !== JSON.stringify(before);
  const wasTaken = await takesEffect(context, async () => {
    await activity.acknowledge(window.pid);
    return before ? hasChanged(await widget?.readField()) : (await seat.client.request('clipboardTypes', {})).reads > 0;
  });
  if (!wasTaken && text !== '') throw new Error(`The ${describeNode(node)} did not take the pasted text.`);
  await activity.acknowledge(window.pid);
}
