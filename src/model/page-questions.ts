// What can be asked of a web page, beyond what its accessibility tree reports.

import type { Box, Point } from './geometry.js';

/** An element or a run of text, in terms that its page can find it by. Lengths are shares of the page's width and height. */
export interface PlaceQuestion {
  title: string;
  box: Box;
}

export interface ElementQuestion {
  selector: string;
  /** What has to match: an attribute, or any of the texts that its name may be made of. */
  by: 'id' | 'data-testid' | 'placeholder' | 'name';
  /** Of a regular expression. */
  source: string;
  flags: string;
  /** The middle of the element has to lie in this part of the page, given in shares of its width and height. */
  within?: Box;
  /** It has to be one that the tree leaves out. */
  isLeftOut?: boolean;
}

/** An element of the tree, in terms that its page can find it by. Lengths are shares of the page's width and height. */
export interface CoverQuestion {
  title: string;
  /** The page's width, divided by its height. */
  aspectRatio: number;
  point: Point;
  size: { width: number; height: number };
  /** A run of text, or what tells an element from the others at that point. */
  element: string | { tag: string; className: string };
}

/** Nodes of the tree, in terms that their page can find them by. Lengths are shares of the page's width and height. */
export interface ClippingQuestion {
  title: string;
  /** The page's width, divided by its height. */
  aspectRatio: number;
  places: { box: Box; text: string; isRun: boolean }[];
  /** Saves a search of the whole page: only what may be folded away gets a `part`. */
  wantsOnlyFolded: boolean;
}

export interface Clipping {
  /** What the elements around it leave of its box, in shares of the width and height of that box. */
  part?: Box;
  /** One of them leaves no room at all, so that no scrolling brings it into view. */
  isFolded: boolean;
  /** Something inside it has no size, and may be what the tree has given this box. */
  holdsSizeless: boolean;
}

/** A text node or an element. Lengths are shares of the width and height of its page. */
export interface PageText {
  /** As it shows, for an element. */
  text: string;
  /** Of a text node, that of its first line. */
  box: Box;
  /** The middle of the first character of a text node. */
  start?: Point;
  /** Of an element. */
  id: string;
  parent?: PageText;
  children: PageText[];
}

/** An element that shows. Its box is in shares of the width and height of its page. */
export interface PageElement {
  testId: string;
  tag: string;
  /** As it shows. */
  text: string;
  box: Box;
  /** Those of the elements in it that reach out of its box. */
  overflow: Box[];
}

/** What an app's web pages can tell beyond their tree. Each gives undefined if they cannot be asked. */
export interface PageQuestions {
  showsElement(question: ElementQuestion): Promise<boolean | undefined>;
  /** For each page and frame that shows and has that shape: its width, divided by its height. */
  listTexts(aspectRatio: number): Promise<PageText[][] | undefined>;
  /** The elements with a `data-testid`, in the pages and frames of that title and shape. */
  listTestIds(title: string, aspectRatio: number): Promise<PageElement[] | undefined>;
  /** The values of those that show. */
  readTextAreas(): Promise<string[] | undefined>;
  /** How many items of a list are selected, also among those that have no node. */
  countSelected(question: PlaceQuestion): Promise<number | undefined>;
  /** For each place of the question. Throws `not_ready` if a page that is busy may have one of them. */
  findClippings(question: ClippingQuestion): Promise<(Clipping | undefined)[]>;
  /** The value of that password field, from each frame that has one there. */
  readPasswords(question: PlaceQuestion): Promise<string[]>;
  /** The tag of what lies over an element, or '' if nothing does. Throws `not_ready` while its page is busy. */
  findCover(question: CoverQuestion): Promise<string | undefined>;
}
