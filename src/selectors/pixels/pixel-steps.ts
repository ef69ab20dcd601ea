// The selectors that go by pixels: getByScreenText, getByImage, and getByText where a window has no tree.

import { HandsError } from '../../base/errors.js';
import { validateOptions } from '../../base/validate.js';
import { crop, type Image } from '../../model/image/image.js';
import { findDoubt, findPhrases, phrasesOf } from '../../model/image/phrases.js';
import type { Template } from '../../model/image/template.js';
import { isPixelMatch, type UiNode } from '../../model/node.js';
import { inReadingOrder } from '../../model/reading-order.js';
import { MAX_SCALE, type NodeCapture, type Pixels, validateLanguage } from '../../model/screen.js';
import { mostAlike } from '../../model/similarity.js';
import { quoteExcerpt } from '../../model/text.js';
import { type TextPattern, textMatcher } from '../../model/text-match.js';
import type { Gaps } from '../gaps.js';
import type { ImageOptions, ScreenTextOptions } from '../options.js';
import { type Container, isNode, nodesOf, type Selector } from '../selector.js';
import { byText } from '../steps/by-text.js';
import { describeDoubt } from './painted-text.js';

const DEFAULT_THRESHOLD = 0.8;

/** What was found in one node, and what is to be said if that is nothing. */
interface PixelFinding<Miss> {
  nodes: UiNode[];
  miss?: Miss;
}

/** Selectors do not wait, so this asks for each node to be looked at, and answers in the next round. */
class PixelSearch<Miss> {
  readonly #findings = new WeakMap<UiNode, PixelFinding<Miss>>();

  constructor(private readonly scan: (pixels: Pixels, capture: NodeCapture) => Promise<PixelFinding<Miss>>) {}

  find(containers: UiNode[], gaps: Gaps): UiNode[] {
    const nodes = containers.flatMap((container) => {
      const known = this.#findings.get(container);
      if (!known) gaps.tasks.set(container, ({ pixels }) => this.#examine(pixels, container));
      return known?.nodes ?? [];
    });
    // Containers may lie inside each other.
    return [...new Map(nodes.map((node) => [`${node.window.id} ${Object.values(node.box ?? {})}`, node])).values()];
  }

  misses(containers: UiNode[]): Miss[] {
    return containers.flatMap((container) => this.#findings.get(container)?.miss ?? []);
  }

  async #examine(pixels: Pixels, container: UiNode): Promise<void> {
    const look = async (): Promise<PixelFinding<Miss>> => {
      const capture = await pixels.capture(container);
      return capture ? this.scan(pixels, capture) : { nodes: [] };
    };
    const wasQuiet = pixels.isStill(container.window);
    let finding = await look();
    // An X11 app paints on the screen itself, so a window may be caught wiped and not yet drawn again.
    if (finding.nodes.length === 0 && !wasQuiet) {
      await pixels.waitUntilStill(container.window);
      finding = await look();
    }
    this.#findings.set(container, { ...finding, nodes: inReadingOrder(finding.nodes, ({ box }) => box) });
  }
}

function screenText(pattern: TextPattern, { exact, language }: ScreenTextOptions): Selector {
  textMatcher(pattern);
  if (language !== undefined) validateLanguage(language);
  const pixelSearch = new PixelSearch(async (pixels, capture) => {
    const lines = await pixels.read(
      capture,
      language,
      typeof pattern === 'string' ? { text: pattern, exact } : undefined,
    );
    const nodes = findPhrases(lines, pattern, exact).flatMap(
      ({ box, text }) => pixels.toNode(capture, 'text', box, text) ?? [],
    );
    if (nodes.length > 0) return { nodes };
    const texts = phrasesOf(lines).map(({ text }) => text);
    return { nodes, miss: { wasSeen: pixels.hasSeen(pattern, exact), texts, doubt: findDoubt(lines, pattern, exact) } };
  });
  return {
    details: [],
    select(from, { gaps }) {
      const nodes = pixelSearch.find(nodesOf(from), gaps);
      const misses = nodes.length === 0 ? pixelSearch.misses(nodesOf(from)) : [];
      if (misses.some(({ wasSeen }) => !wasSeen)) gaps.ocrMisses++;
      for (const { doubt } of misses) if (doubt) gaps.doubt ??= describeDoubt(doubt);
      return nodes;
    },
    explain(from) {
      const texts = [...new Set(pixelSearch.misses(nodesOf(from)).flatMap((miss) => miss.texts))];
      const alike = mostAlike(pattern instanceof RegExp ? pattern.source : pattern, texts);
      const listed = (alike.length > 0 ? alike : texts.slice(0, 12)).map(quoteExcerpt).join(', ');
      return texts.length === 0
        ? 'OCR read no text there'
        : `${alike.length > 0 ? 'the nearest that OCR read' : 'OCR read'}: ${listed}`;
    },
  };
}

export function byScreenText(text: TextPattern, options: ScreenTextOptions = {}): Selector {
  validateOptions('getByScreenText', options, ['exact', 'language']);
  return screenText(text, options);
}

/** Takes each window's text from its tree and what it paints beyond that, or all from the screen if it has none. */
export function byTextOrPixels(text: TextPattern, options: ScreenTextOptions = {}): Selector {
  validateOptions('getByText', options, ['exact', 'language']);

  const [tree, screen] = [byText(text, options), screenText(text, options)];
  const isPixels = (node: UiNode): boolean => node.isTreeless === true || isPixelMatch(node);
  return {
    ...tree,

    select(from, search) {
      const all = nodesOf(from);
      const seen = all.filter(isPixels);
      if (seen.length === 0) return tree.select(from, search);
      for (const { window } of seen.filter(({ isTreeless }) => isTreeless)) {
        search.gaps.notes.add(`reading the window "${window.title}" by OCR, as it has no accessibility tree`);
        search.gaps.usesOcr = true;
      }
      const others = all.filter((node) => !isPixels(node));
      const inTrees = tree.select(from.every(isNode) ? others : [{ children: others }], search);
      return [...inTrees, ...screen.select(seen, search)].sort((a, b) => a.window.id - b.window.id);
    },
    explain: (from, origin) =>
      nodesOf(from).some(isPixels) ? screen.explain?.(nodesOf(from).filter(isPixels), origin) : undefined,
  };
}

interface Candidate {
  score: number;
  where: string;
  image: Image;
}

export function byImage(source: string | Uint8Array, options: ImageOptions = {}): Selector {
  validateOptions('getByImage', options, ['threshold', 'scale']);
  const { threshold = DEFAULT_THRESHOLD, scale: takenAt } = options;
  if (!(threshold > 0 && threshold <= 1))
    throw new HandsError('invalid_argument', `getByImage: threshold must be above 0 and at most 1, not ${threshold}.`);
  if (takenAt !== undefined && !(takenAt >= 1 && takenAt <= MAX_SCALE))
    throw new HandsError('invalid_argument', `getByImage: scale must be from 1 to ${MAX_SCALE}, not ${takenAt}.`);
  if (typeof source !== 'string' && !(source instanceof Uint8Array))
    throw new HandsError('invalid_argument', 'getByImage takes the path or the bytes of a PNG.');
  let template: Template | undefined;

  const pixelSearch = new PixelSearch<Candidate>(async (pixels, capture) => {
    const { image } = capture;
    const { matches, best } = await pixels.findImage(capture, template as Template, { takenAt, threshold });
    const nodes = matches.flatMap(({ box }) => pixels.toNode(capture, 'img', box) ?? []);
    const place = best && pixels.toNode(capture, 'img', best.box)?.box;
    return {
      nodes,
      miss: place && { score: best.score, where: `${place.x},${place.y}`, image: crop(image, best.box) },
    };
  });
  const bestIn = (from: Container[]): Candidate | undefined =>
    pixelSearch.misses(nodesOf(from)).sort((a, b) => b.score - a.score)[0];

  return {
    details: [],
    select(from, { gaps }) {
      // Also where there is nothing to search, or a bad file would pass for an image that is absent.
      if (template) return pixelSearch.find(nodesOf(from), gaps);
      gaps.tasks.set(pixelSearch, async ({ pixels }) => {
        template = await pixels.loadTemplate(source, takenAt);
      });
      return [];
    },
    explain(from) {
      const best = bestIn(from);
      return best
        ? `the best candidate, at ${best.where}, has a score of ${best.score}, and the threshold is ${threshold}`
        : 'nothing there is as large as the image';
    },
    illustrate(from): Record<string, Image> {
      const best = bestIn(from);
      if (!best || !template) return {};
      return { template: template.image, [`best candidate (score ${best.score})`]: best.image };
    },
  };
}
