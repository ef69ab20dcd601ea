// A locator as data. evaluate.ts finds its matches, print.ts writes it as code, and parse.ts reads that code back.

import { isRecord, withoutUndefined } from '../base/collections.js';
import { isEmptyArgument } from '../model/code.js';
import type { Role } from '../model/roles.js';
import type { TextPattern } from '../model/text-match.js';
import type {
  Choice,
  DistanceOptions,
  ImageOptions,
  MenuArguments,
  RoleOptions,
  ScreenTextOptions,
  TextOptions,
  WindowOptions,
} from './options.js';

/** The options of `filter`, with queries in place of locators. */
export interface FilterArguments {
  hasText?: TextPattern;
  hasNotText?: TextPattern;
  has?: Query;
  hasNot?: Query;
  visible?: boolean;
  inViewport?: boolean;
}

type Beside = [other: Query, options?: DistanceOptions];

/** The methods that users call, each with its arguments. */
export interface PublicSteps {
  getByRole: [role: Role, options?: RoleOptions];
  getByText: [text: TextPattern, options?: ScreenTextOptions];
  getByScreenText: [text: TextPattern, options?: ScreenTextOptions];
  getByImage: [image: string | Uint8Array, options?: ImageOptions];
  getByLabel: [text: TextPattern, options?: TextOptions];
  getByPlaceholder: [text: TextPattern, options?: TextOptions];
  getByTestId: [id: TextPattern];
  locator: [selector: string];
  filter: [options?: FilterArguments];
  and: [other: Query];
  or: [other: Query];
  visible: [];
  /** It follows the steps of the parent, and has those that are applied inside each of its matches. */
  within: [inner: Query];
  first: [];
  last: [];
  nth: [index: number];
  cell: [row: number, column: number];
  near: Beside;
  leftOf: Beside;
  rightOf: Beside;
  above: Beside;
  below: Beside;
  window: [options?: WindowOptions];
  menu: MenuArguments;
}

/** The steps that only hands itself makes. They are printed for messages, but cannot be parsed. */
export interface InternalSteps {
  /** All the windows of an app. */
  app: [];
  /** One window, for as long as it is open. */
  windowWithId: [id: number, title: string];
  trayItem: [title?: TextPattern, options?: TextOptions];
  /** The first entry of the submenu at the end of the path, if that is open. */
  openMenu: MenuArguments;
  /** A choice of a list or a combo box. The keys are those of the lists that were open before the combo box was. */
  option: [choice: Choice, otherLists?: string[]];
  /** The element with that key and role, wherever it is now, in place of the query that has found it. */
  sameElement: [key: string, role: Role, foundBy: Query];
  /** Keeps only the match that has that key. */
  withKey: [key: string];
}

export type StepArguments = PublicSteps & InternalSteps;

export type Method = keyof StepArguments;

export type Step<M extends Method = Method> = { [K in M]: { readonly method: K; readonly args: StepArguments[K] } }[M];

export type Query = readonly Step[];

/** Makes a step in its one canonical form: without options that are undefined, and without empty options at its end. */
export function step<M extends Method>(method: M, ...given: StepArguments[M]): Step {
  const args = given.map((each) => (isRecord(each) && !ArrayBuffer.isView(each) ? withoutUndefined(each) : each));
  // An undefined part of a menu's path is a mistake, which evaluating the step has to see.
  const isDropped = (each: unknown): boolean => isEmptyArgument(each) && (each !== undefined || method !== 'menu');
  return { method, args: args.slice(0, args.findLastIndex((each) => !isDropped(each)) + 1) } as Step;
}

/** The query of `inner.within(parent)`. */
export function queryWithin(inner: Query, parent: Query): Query {
  return [...parent, step('within', inner)];
}
