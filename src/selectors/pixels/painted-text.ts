// The text that a window shows but its tree does not give: on a canvas, in a widget that the toolkit leaves out, or
// on one whose accessible name says something else.

import { groupBy } from '../../base/collections.js';
import { area, type Box, centre, containsBox, containsPoint } from '../../model/geometry.js';
import { minAspectOf } from '../../model/image/line-shapes.js';
import {
  findDoubt,
  findPhrases,
  isSure,
  labelsIn,
  type Phrase,
  phraseOf,
  skeletonOf,
} from '../../model/image/phrases.js';
import { isPixelMatch, type UiNode } from '../../model/node.js';
import { visiblePart } from '../../model/placement.js';
import type { OcrReading, Pixels, Region } from '../../model/screen.js';
import { quoteExcerpt } from '../../model/text.js';
import type { TextPattern } from '../../model/text-match.js';
import { ancestry, flatten, rootOf } from '../../model/traversal.js';
import { isPlaceholderWindow } from '../../model/window.js';
import { Gaps, type PaintedFindings, type TextSearch } from '../gaps.js';
import { mayBeIcon, OwnText } from './own-text.js';

/** The name of such an element is the text on it, unless the app has set another. */
export const SHOWS_ITS_NAME =
  /^(button|checkbox|radio|link|tab|menuitem.*|heading|text|cell|columnheader|listitem|option|treeitem)$/;

/** In characters. To read the screenful of a longer text would make an absence take seconds. */
const MAX_SHORT_FIELD = 1000;

function hasPixels(node: UiNode): boolean {
  const root = rootOf(node);
  return (
    node.visible &&
    !isPixelMatch(node) &&
    !node.driver.exported &&
    !root.tray &&
    root.driver.isWidget &&
    !isPlaceholderWindow(root.window)
  );
}

/** An app may paint a hint or a warning beside the text of a field. Outside a page, one for a password may show it. */
function isShortField({ role, password, isInPage, text }: UiNode): boolean {
  return /^(textbox|spinbutton|combobox)$/.test(role) && (!password || isInPage) && text.length <= MAX_SHORT_FIELD;
}

/** The rest of a run's box belongs to its neighbours. That of a widget is its own, and may have anything painted on it. */
function divide(node: UiNode, whole: Region, textBoxes: Box[] | undefined): Region[] {
  if (!textBoxes) return [whole];
  const parts = textBoxes.flatMap((box) => visiblePart({ ...node, box }) ?? []);
  if (node.isInline) return parts.map((part) => ({ ...whole, ...part }));
  if (parts.some((part) => containsBox(part, whole))) return [whole];
  return [
    whole,
    { ...whole, isWanted: true, mayBeCovered: false },
    ...parts.map((part) => ({ ...part, isWanted: false })),
  ];
}

/** From the bottom up. Text is wanted within the containers, wherever the topmost widget does not account for it. */
async function regionsOf(
  pixels: Pixels,
  root: UiNode,
  { trustsNames = false, readsRuns }: TextSearch,
  containers: UiNode[],
): Promise<Region[]> {
  const { surfaces } = root.window;
  const hasBoxes = (node: UiNode): boolean =>
    !!(node.driver.readTextBoxes && node.hasExactText) && (node.isInline || !(trustsNames || isShortField(node)));
  const texts = flatten(containers).filter((node) => hasBoxes(node) && visiblePart(node));
  const textBoxes = new Map(
    await Promise.all(
      texts.map(async (text) => [text, await text.driver.readTextBoxes?.(pixels.pixelsOf(text))] as const),
    ),
  );
  const searched = new Set(containers);
  const bySurface = new Map(
    surfaces.map(({ id, bounds, kind }): [number, Region[]] => [
      id,
      // Some apps paint all their content on a subsurface, where the tree has it on the toplevel.
      kind === 'subsurface' ? [] : [{ ...bounds, isWanted: searched.has(root) }],
    ]),
  );
  const add = (node: UiNode, isAroundSearched: boolean, explained?: Box): void => {
    const part = visiblePart(node);
    const isSearched = isAroundSearched || searched.has(node);
    const isReadRun = readsRuns && node.isInline && containers.some((each) => each === node.parent);
    const isExplained =
      (node.hasExactText && !isReadRun && (trustsNames || !isShortField(node))) ||
      node.role === 'scrollbar' ||
      (trustsNames && node.text !== '' && SHOWS_ITS_NAME.test(node.role));
    // The viewport of a text view draws that view's text, and is nothing that lies over it.
    const isViewport = !isExplained && part && explained && 2 * area(part) > area(explained);
    const mayBeCovered = (node.hasExactText || SHOWS_ITS_NAME.test(node.role)) && !trustsNames && !node.password;
    // What is not searched may be a transparent layer, so it hides nothing.
    if (part && isSearched && !isViewport)
      bySurface
        .get(node.surface)
        ?.push(...divide(node, { ...part, isWanted: !isExplained, mayBeCovered }, textBoxes.get(node)));
    const inPaintOrder = node.children.filter(({ visible }) => visible).sort((a, b) => a.paintOrder - b.paintOrder);
    for (const child of inPaintOrder) add(child, isSearched, isExplained ? part : explained);
  };
  add(root, false);
  return [...bySurface.values()].flat();
}

/** Whether what was found by its pixels lies in the other element. */
export function shows({ box, window }: UiNode, match: UiNode): boolean {
  return (
    !!(isPixelMatch(match) && match.box && box) &&
    window.id === match.window.id &&
    containsPoint(box, centre(match.box))
  );
}

/** The labels, as `wholeTextOf` takes them. */
export function paintedByParent({ labels }: Pick<PaintedFindings, 'labels'>): Map<UiNode | undefined, UiNode[]> {
  return groupBy(labels, ({ parent }) => parent);
}

/** The lines of a page in which a word of the pattern is painted, so that their own text may have the rest. */
export function linesWithPartOf(pattern: TextPattern, { labels }: PaintedFindings): UiNode[] {
  const hasPart = ({ text }: UiNode): boolean =>
    typeof pattern !== 'string' ||
    text.split(' ').some((word) => !mayBeIcon(word) && skeletonOf(pattern).includes(skeletonOf(word)));
  const lines = labels.filter(hasPart).flatMap(({ parent }) => (parent?.isInline ? parent.parent : parent) ?? []);
  return [...new Set(lines)].filter(({ children }) => children.some(({ isInline }) => isInline));
}

export function describeDoubt(text: string): string {
  return `OCR is not sure of a text that it read as ${quoteExcerpt(text)}`;
}

/** Gives the matches, and tells `gaps` what they, or the lack of any, rest on. */
export function reportPainted(findings: PaintedFindings | undefined, gaps: Gaps): UiNode[] {
  const { matches = [], labels = [], doubt, wasSeen } = findings ?? {};
  for (const { window } of matches)
    gaps.notes.add(`reading by OCR what the window "${window.title}" shows beyond its tree`);
  gaps.usesOcr ||= matches.length > 0;
  if (matches.length > 0) return matches;
  if (doubt) gaps.doubt ??= describeDoubt(doubt);
  if (labels.length > 0 && !wasSeen) gaps.ocrMisses++;
  return [];
}

/** What OCR has found for one read of the tree. A question queues a task, and is answered in the next evaluation. */
export class PaintedText {
  readonly #findings = new Map<TextSearch, Map<UiNode, PaintedFindings>>();
  readonly #asked = new Map<TextSearch, Set<UiNode>>();

  constructor(private readonly pixels: Pixels) {}

  /** Within these nodes. A window with no tree is read whole elsewhere, and gives nothing here. */
  find(containers: UiNode[], search: TextSearch, gaps: Gaps): PaintedFindings {
    const known = this.#findings.get(search) ?? new Map<UiNode, PaintedFindings>();
    const asked = this.#asked.get(search) ?? new Set<UiNode>();
    this.#findings.set(search, known);
    this.#asked.set(search, asked);
    const all = containers.filter(hasPixels).flatMap((container) => {
      if (known.has(container)) return known.get(container) ?? [];
      asked.add(container);
      gaps.tasks.set(search, () => this.#read(search));
      return [];
    });
    return {
      matches: [...new Set(all.flatMap(({ matches }) => matches))],
      doubt: all.find(({ doubt }) => doubt)?.doubt,
      wasSeen: all.some(({ wasSeen }) => wasSeen),
      labels: [...new Set(all.flatMap(({ labels }) => labels))],
    };
  }

  /** As `find`, for a caller that can wait. */
  async read(containers: UiNode[], search: TextSearch): Promise<PaintedFindings> {
    this.find(containers, search, new Gaps());
    await this.#read(search);
    return this.find(containers, search, new Gaps());
  }

  async #read(search: TextSearch): Promise<void> {
    const containers = [...(this.#asked.get(search) ?? [])];
    this.#asked.delete(search);
    for (const root of new Set(containers.map(rootOf))) {
      const own = containers.filter((each) => rootOf(each) === root);
      const regions = await regionsOf(this.pixels, root, search, own);
      const reading = regions.some(({ isWanted }) => isWanted)
        ? await this.pixels.readRegions(
            root,
            regions,
            search.readsAll ? 0 : minAspectOf(search.pattern),
            search.language,
          )
        : undefined;
      const find = this.#finderIn(root, reading, search);
      for (const container of own) this.#findings.get(search)?.set(container, find(container));
    }
  }

  #finderIn(
    root: UiNode,
    reading: OcrReading | undefined,
    { pattern, exact }: TextSearch,
  ): (container: UiNode) => PaintedFindings {
    if (!reading) return () => ({ matches: [], labels: [] });
    const own = new OwnText(root, reading);
    const lines = own.linesBeyond();
    const toNode = ({ box, text }: Phrase): UiNode[] =>
      [this.pixels.toNode(reading.capture, 'text', box, text) ?? []].flat();
    const matches = findPhrases(lines, pattern, exact).flatMap(toNode);
    const labels = lines.flatMap(labelsIn).flatMap((words) => toNode(phraseOf(words)).map((node) => ({ node, words })));
    const parts = own.partsThatMatch(pattern, exact).flatMap(toNode);
    const wasSeen = labels.length > 0 && this.pixels.hasSeen(pattern, exact);
    return (container) => {
      const isInside = (node: UiNode): boolean => ancestry(node).includes(container);
      const inside = labels.filter(({ node }) => isInside(node));
      const words = new Set(inside.flatMap((label) => label.words));
      const ownLines = lines.map((line) => line.filter((word) => words.has(word))).filter(({ length }) => length > 0);
      return {
        matches: matches.filter(isInside),
        doubt: findDoubt(ownLines, pattern, exact) ?? parts.find(isInside)?.text,
        wasSeen,
        labels: inside.filter((label) => label.words.some(isSure)).map(({ node }) => node),
      };
    };
  }
}
