// Tells the words that OCR has read of a window's own widgets from those that are painted beyond its tree.

import { type Box, centre, containsPoint, grow, type Point } from '../../model/geometry.js';
import {
  findInGroups,
  isNearlyWithin,
  isReadingOf,
  isSure,
  labelsIn,
  type Phrase,
  skeletonOf,
  skeletonOfAll,
  type Word,
} from '../../model/image/phrases.js';
import type { UiNode } from '../../model/node.js';
import { type OcrReading, toScreen } from '../../model/screen.js';
import type { TextPattern } from '../../model/text-match.js';
import { flatten } from '../../model/traversal.js';

/** In logical pixels: how far from the box of its node a text may be drawn. Some toolkits' boxes are that far off. */
const BOX_SLACK = 12;

const SHOWS_ICONS =
  /^(img|button|checkbox|radio|switch|combobox|spinbutton|slider|tab|menuitem.*|treeitem|columnheader)$/;

/** HTML or Markdown, which some toolkits leave in a name. What is drawn is then another text. */
const MARKUP = /<\/?[a-z][^>]*>|&#?\w+;|([*`]|\b_)\S.*\1|\]\(/i;

/** OCR reads an icon as up to this many letters. */
const MAX_ICON_LETTERS = 2;

/** A skeleton has none of these marks, and the tree may have 15 for what shows as 1.5, -15 or 15%. */
const MARKED_NUMBER = /\d+[.,]\d+|[-$€£]\d|\d%/g;

/** In letters. A longer text is prose. */
const MAX_LABEL_LENGTH = 100;

interface Forms {
  skeleton: string;
  plain: string;
}

interface WidgetText {
  forms?: Forms;
  reach?: Box;
  text: string;
  isExact?: boolean;
  isMultiline?: boolean;
}

export function mayBeIcon(text: string): boolean {
  return skeletonOf(text).length <= MAX_ICON_LETTERS && !/^\d+$/.test(text);
}

function showsIconAt({ role, box }: UiNode, point: Point): boolean {
  return SHOWS_ICONS.test(role) && box !== undefined && containsPoint(box, point);
}

/** In Chromium a check box has the text of its label, which lies beside it and has no node. */
function reachOf({ box, role, isInPage, parent }: UiNode): Box | undefined {
  const around = isInPage && /^(checkbox|radio)$/.test(role) ? parent?.box : box;
  return around && grow(around, BOX_SLACK);
}

function plainMarks(text: string): string {
  return text.replace(/\s/g, '').replace(/[–—−]/g, '-');
}

export class OwnText {
  readonly #nodes: UiNode[];
  readonly #texts: WidgetText[];
  /** The labels of each line. */
  readonly #lines: { words: Word[]; isOwn: boolean }[][];

  constructor(
    root: UiNode,
    private readonly reading: OcrReading,
  ) {
    this.#nodes = reading.lines.length > 0 ? flatten([root]).filter(({ visible }) => visible) : [];
    this.#texts = this.#nodes
      .filter(({ text, parent, hasExactText }) => text && parent && (hasExactText || !MARKUP.test(text)))
      .map((node) => ({
        reach: reachOf(node),
        text: node.text,
        isExact: node.hasExactText,
        isMultiline: node.multiline,
      }));
    this.#lines = reading.lines.map((line) =>
      labelsIn(line).map((label) => {
        const near = label.map(({ box }) => this.#textsAt(box));
        if (this.#isHint(label, [...new Set(near.flat())])) return { words: label, isOwn: false };
        const judged = label.map((word, index) => this.#judge(word, near[index] ?? []));
        return { words: judged.map(({ word }) => word), isOwn: judged.every(({ isOwn }) => isOwn) };
      }),
    );
  }

  /** Without the labels that only say what the tree says of the widgets there, and icons that were read as letters. */
  linesBeyond(): Word[][] {
    return this.#lines
      .map((labels) => labels.flatMap(({ words, isOwn }) => (isOwn ? [] : words)))
      .filter((line) => line.length > 0);
  }

  /**
   * Where a widget shows only a part of its name, such as "Connect" of "Disconnect". That may be another text, or the
   * name cut off at an edge, so it is neither a match nor absent.
   */
  partsThatMatch(pattern: TextPattern, exact?: boolean): Phrase[] {
    const own = this.#lines.flat().filter(({ isOwn }) => isOwn);
    const labels = own.map(({ words }) => [words]);
    return findInGroups(labels, pattern, exact).filter(({ box, text }) => {
      const holders = this.#textsAt(box).filter((each) => skeletonOf(each.text).includes(skeletonOf(text)));
      return !mayBeIcon(text) && holders.length > 0 && !holders.some((each) => each.isExact || this.#showsWhole(each));
    });
  }

  #showsWhole(widget: WidgetText): boolean {
    const words = this.reading.lines.flat().filter(({ box }) => this.#textsAt(box).includes(widget));
    return skeletonOfAll(words).includes(skeletonOf(widget.text));
  }

  /** From a box in the picture to its middle on the screen. */
  #placeOf(box: Box): Point {
    return centre(toScreen(this.reading.capture, box));
  }

  #textsAt(box: Box): WidgetText[] {
    const place = this.#placeOf(box);
    return this.#texts.filter(({ reach }) => !reach || containsPoint(reach, place));
  }

  /** Each word asks for these, and a text may be a whole file. */
  #formsOf(texts: WidgetText[]): Forms {
    for (const each of texts) each.forms ??= { skeleton: skeletonOf(each.text), plain: plainMarks(each.text) };
    const join = (form: keyof Forms): string => texts.map(({ forms }) => forms?.[form]).join('');
    return { skeleton: join('skeleton'), plain: join('plain') };
  }

  /** Paragraphs and text areas may have all the words of a hint somewhere, so there a label is judged as a whole. */
  #isHint(words: Word[], near: WidgetText[]): boolean {
    const { skeleton } = this.#formsOf(near);
    const isProse = skeleton.length > MAX_LABEL_LENGTH || near.some(({ isMultiline }) => isMultiline);
    return isProse && near.every(({ isExact }) => isExact) && !isReadingOf(words, skeleton);
  }

  #judge(word: Word, near: WidgetText[]): { word: Word; isOwn: boolean } {
    const { skeleton: known, plain } = this.#formsOf(near);
    const read = skeletonOf(word.text);
    const numbers = isSure(word) ? (plainMarks(word.text).match(MARKED_NUMBER) ?? []) : [];
    if (numbers.some((number) => !plain.includes(number))) return { word, isOwn: false };
    if (known !== '' && known.includes(read)) return { word, isOwn: true };
    const place = this.#placeOf(word.box);
    const control =
      read.length <= MAX_ICON_LETTERS ? this.#nodes.findLast((node) => showsIconAt(node, place)) : undefined;
    if (control && (!isSure(word) || /^\D?$/.test(word.text) || !read)) return { word, isOwn: true };
    // This may be the "7" of a key that is named "Seven", or an arrow.
    if (control?.box && control.box.width < 2 * control.box.height)
      return { word: { ...word, confidence: 0, rivals: [word.text] }, isOwn: false };
    if (!isNearlyWithin(read, known) || !read) return { word, isOwn: false };
    // Either OCR or the name is a little off, so the word proves nothing either way. An exact text is never off.
    return { word: { ...word, confidence: 0 }, isOwn: !isSure(word) || near.every(({ isExact }) => isExact) };
  }
}
