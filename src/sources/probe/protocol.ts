// The messages of the probe, as docs/probe.md describes them.

import { type Box, type Size, scaleBox } from '../../model/geometry.js';

/** The last part of the name of a toolkit's socket. */
export type ProbedToolkit = 'gtk3' | 'gtk4' | 'qt';

/** By the name of a class: the properties to report of each object that is of that class. */
export type Watches = Readonly<Record<string, readonly string[]>>;

/** Which of an app's toolkits to ask, and what about. */
export interface ProbeRequest {
  readonly toolkit: ProbedToolkit;
  readonly watches: Watches;
}

/** Where a widget is, and what keeps input from it. Boxes are in the coordinates of its extents. */
export interface PlaceFacts {
  /** Of a combo box of GTK 3: the app has given it an accessible name. */
  isNamed?: boolean;
  /** It is a cell, a tab or a page, and no widget of its own. */
  isPart?: boolean;
  /** `settle` tells of the next change of anything that its node has. */
  isTracked?: boolean;
  /** Its name or its description comes from widgets that it is related to. */
  borrowsTexts?: boolean;
  isMapped?: boolean;
  box?: Box;
  /** What its ancestors leave to be seen. */
  clip?: Box;
  /** The box within its padding. */
  content?: Box;
  /** Of a window or a popup that has a surface of its own. */
  surface?: Size;
  /** Among its siblings. Later ones lie over earlier ones. */
  stackingIndex?: number;
  isModal?: boolean;
  /** Of a window: the title of the modal one that keeps input from it, or null if none does. */
  blockedBy?: string | null;
}

/** Whether a view is scrolled as far as it goes, in each direction. */
export type ViewEdges = Record<'isAtTop' | 'isAtBottom' | 'isAtLeft' | 'isAtRight', boolean>;

export interface WidgetFacts extends PlaceFacts {
  /** Those of the watched classes that it is of, each with its watched properties. Numbers are given as text. */
  is: Record<string, Record<string, string | boolean | null | undefined> | undefined>;
  class?: string;
  /** The builder id or the objectName. */
  id?: string | null;
  isEnabled?: boolean;
  hasFocus?: boolean;
  /** The paths of the widgets in it that its toolkit does not list among its children. */
  unlisted?: string[];
  /** Of a toggle button of GTK 3 that stands for a combo box: the choice that it shows. */
  cellText?: string;
  /** Of an item of Qt Quick: the path of the delegate that it lies in. */
  row?: string;
  /** Of an item of Qt Quick: the list, table or tree in whose delegate it lies, and where that is. */
  view?: ViewEdges & { path: string };
  viewBox?: Box;
  /** Of such an item in a table or a tree: the place and the box of its delegate, and the size of the view's model. */
  cell?: { row: number; column: number; rows: number; columns: number; isInTree: boolean };
  cellBox?: Box;
  /** Of such an item in a row that has children. */
  isExpanded?: boolean;
  arrowBox?: Box;
  /** Of a spin button in a page of QtWebEngine: its value as the page writes it. */
  valueText?: string;
  /** Of an item of Qt: its Qt::CheckState, or null if it has no check box. */
  checkState?: number | null;
  /** Where that check box is, if a user can change it. */
  checkBox?: Box;
}

/** A widget that has an id. A path that starts with `@` is a handle, which only the probe knows. */
export interface NamedWidget {
  path: string;
  /** Its ancestors, innermost first. */
  above: string[];
  /** The nearest of its descendants that have paths. */
  members?: string[];
}

export interface Verdict {
  result: 'reaches' | 'covered' | 'blocked' | 'outside' | 'disabled' | 'unfocused' | 'gone';
  /** `paths` are those of the obstacle and its ancestors, innermost first. */
  obstacle?: { class: string; paths: string[]; title?: string };
  isArmed?: boolean;
  needsRelease?: boolean;
}

export interface GuardEvent extends Verdict {
  event: 'press' | 'release' | 'key';
}

export interface Settled {
  /** False if the main loop has stayed busy. */
  isIdle: boolean;
  /** The paths of the widgets that have changed since their facts were last asked for. */
  changed: string[];
}

const BOXES = ['box', 'clip', 'content', 'surface', 'checkBox', 'viewBox', 'cellBox', 'arrowBox'] as const;

/** Turns the arrays that stand for boxes into boxes, in logical pixels. */
export function parseFacts(message: Record<string, unknown>, zoom: number): WidgetFacts {
  for (const key of BOXES) {
    const [x, y = 0, width = 0, height = 0] = (message[key] as number[] | undefined) ?? [];
    if (x !== undefined) message[key] = scaleBox({ x, y, width, height }, zoom);
  }
  return message as unknown as WidgetFacts;
}

export function isHandle(path: string): boolean {
  return path.startsWith('@');
}
