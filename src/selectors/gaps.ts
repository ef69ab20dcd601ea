// What keeps the result of a query from being the whole truth.

import type { UiNode } from '../model/node.js';
import type { PageQuestions } from '../model/page-questions.js';
import type { Pixels } from '../model/screen.js';
import type { TextPattern } from '../model/text-match.js';

/** What the tasks of a selector may use to look beyond the tree. */
export interface Lookups {
  pixels: Pixels;
  /** Undefined if the app has no web pages. */
  pages?: PageQuestions;
}

/** What one resolution has met that keeps its result from being the whole truth. */
export class Gaps {
  /** There may be other matches. */
  reason: string | undefined;
  /** These may hold a match that only scrolling, or time, would bring. One that has been found stands. */
  readonly unseen = new Map<UiNode, string>();

  /** The pixels may hold a match, which waiting will not make any clearer. One that has been found stands. */
  doubt: string | undefined;

  /** What has to be looked at before the query is resolved again, by what it is about. */
  readonly tasks = new Map<object, (lookups: Lookups) => Promise<void>>();
  /** For the call log. */
  readonly notes = new Set<string>();
  /** Text has been looked for, or found, by OCR in place of a tree. */
  usesOcr = false;
  /** Counts the searches in which OCR did not find a text that it has never seen. */
  ocrMisses = 0;
  /** A match counts only because of such a search. */
  restsOnOcr = false;
  /** A step has looked for text, and has seen only what the tree gives. */
  hasSkippedPaint = false;
  /** A match counts only because a step has found nothing in it. */
  restsOnAbsence = false;

  /** With `painted`, steps also read the text that a window shows beyond its tree. */
  constructor(
    private readonly painted?: { find(containers: UiNode[], search: TextSearch, gaps: Gaps): PaintedFindings },
  ) {}

  /** Whether a step may look beyond the tree now. If not, it will be asked again where that matters. */
  mayLookFurther(): boolean {
    this.hasSkippedPaint ||= !this.painted;
    return this.painted !== undefined;
  }

  findPainted(containers: UiNode[], search: TextSearch): PaintedFindings | undefined {
    return this.mayLookFurther() ? this.painted?.find(containers, search, this) : undefined;
  }

  add(reason: string): void {
    this.reason ??= reason;
  }

  addUnseen(node: UiNode, reason: string): void {
    this.unseen.set(node, reason);
  }

  addUnread(node: UiNode): void {
    if (node.unread?.deferred) this.addUnseen(node, node.unread.reason);
    else if (node.unread) this.add(node.unread.reason);
  }
}

export interface TextSearch {
  pattern: TextPattern;
  exact?: boolean;
  language?: string;
  /** Takes each control's name for what it shows, and so reads only where the tree has no text at all. */
  trustsNames?: boolean;
  /** Also reads the lines that are too short to hold the pattern. */
  readsAll?: boolean;
  /** Also reads the runs of text that are directly in the containers. */
  readsRuns?: boolean;
}

export interface PaintedFindings {
  matches: UiNode[];
  /** A text that may be the wanted one, which OCR has not read with confidence. */
  doubt?: string;
  /** All the labels that were read, each with the innermost widget that it lies in as its parent. */
  labels: UiNode[];
  /** OCR has read the wanted text on this desktop before, and so is able to. */
  wasSeen?: boolean;
}
