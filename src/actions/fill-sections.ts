// Fills a date or time field that is one line of text, in which each key goes to the section that is selected.

import { HandsError } from '../base/errors.js';
import { takesEffect } from '../engine/effect.js';
import type { Ports } from '../engine/ports.js';
import { formatDate, inferDateFormat } from '../model/date-format.js';
import { describeNode } from '../model/describe-node.js';
import type { Field } from '../model/driver.js';
import { asLiteral } from '../model/text.js';
import type { Focused } from './keyboard/focused.js';

/** No section that has names has more than the months do. */
const MAX_NAMES = 12;

function sectionsOf(text: string): RegExpExecArray[] {
  return [...text.matchAll(/\d+|\p{L}+/gu)];
}

/** -1 unless the selection is just one section. */
function selectedSection({ text, start, end }: Field): number {
  return sectionsOf(text).findIndex(({ 0: section, index }) => index === start && index + section.length === end);
}

function isSame(one = '', other = ''): boolean {
  return Number(one) === Number(other) || one.toLowerCase() === other.toLowerCase();
}

class SectionEditor {
  constructor(
    private readonly ports: Ports,
    private readonly focused: Focused,
  ) {}

  async read(): Promise<Field> {
    const { node, driver } = this.focused;
    await this.ports.activity.acknowledge(node.window.pid);
    return (await driver.readField()) ?? { text: '', start: 0, end: 0, caret: 0 };
  }

  async press(key: string): Promise<Field> {
    await this.ports.input.press(this.focused.to, key);
    return this.read();
  }

  async holds(index: number, wanted: string): Promise<boolean> {
    return isSame(sectionsOf((await this.read()).text)[index]?.[0], wanted);
  }

  async set(index: number, wanted: string): Promise<void> {
    if (await this.holds(index, wanted)) return;
    let field = await this.read();
    for (let left = sectionsOf(field.text).length; selectedSection(field) !== index; left--) {
      if (left < 0) return;
      field = await this.press(selectedSection(field) > index ? 'ArrowLeft' : 'ArrowRight');
    }
    if (/^\d/.test(wanted)) {
      await this.ports.input.type(this.focused.to, wanted.padStart(2, '0'));
      // A number counts once its section is left.
      await this.press('ArrowRight');
    } else {
      for (let left = MAX_NAMES; left > 0 && !(await this.holds(index, wanted)); left--) await this.press('ArrowUp');
    }
  }
}

/** In any other field an arrow key ends the selection. */
export async function hasSections(ports: Ports, focused: Focused, text: string): Promise<boolean> {
  if (!focused.driver.conventions.hasDateSections || !/\d\D+\d/.test(text) || focused.node.multiline) return false;
  return selectedSection(await new SectionEditor(ports, focused).press('ArrowRight')) >= 0;
}

/** `value` is written as in HTML, if the field's text tells its format, or else as the field shows it. */
export async function fillSections(ports: Ports, focused: Focused, value: string): Promise<void> {
  const editor = new SectionEditor(ports, focused);
  const before = (await editor.read()).text;
  const format = inferDateFormat(before);
  const withSeconds = format?.includes('s') && /^\d\d:\d\d$/.test(value) ? `${value}:00` : value;
  const wanted = sectionsOf((format && formatDate(withSeconds, format, true)) || value).map(([section]) => section);
  const shapeOf = (sections: string[]): string => sections.map((section) => /^\d/.test(section)).join();
  if (shapeOf(wanted) !== shapeOf(sectionsOf(before).map(([section]) => section)))
    throw new HandsError(
      'invalid_argument',
      `Cannot fill ${describeNode(focused.node)} with ${asLiteral(value)}. Write it as the field does: ${asLiteral(before)}.`,
    );
  // The second round sets a day that the old month or year did not have.
  for (const [index, section] of [...wanted.entries(), ...wanted.entries()]) await editor.set(index, section);
  let held = before;
  const holdsAll = async (): Promise<boolean> => {
    held = (await editor.read()).text;
    return wanted.every((section, index) => isSame(sectionsOf(held)[index]?.[0], section));
  };
  if (!(await takesEffect(ports, focused.to.progress, holdsAll)))
    throw new HandsError(
      'no_effect',
      `The ${describeNode(focused.node)} holds ${asLiteral(held)} in place of ${asLiteral(value)}.`,
    );
}
