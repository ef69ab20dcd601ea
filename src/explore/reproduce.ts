// Makes a short spec and a trace of a fault.

import type { Step } from '../codegen/script.js';
import { type Origin, printBody, printSpec } from '../codegen/spec.js';
import { APP_VARIABLE, assertionStatement, awaited, EXPECT, launchStatement } from '../codegen/statements.js';
import { Desktop } from '../desktop/desktop.js';
import { AUDIT_RULES } from '../matchers/audit/rules.js';
import { type Code, code, methodCode, valueCode } from '../model/code.js';
import { parseQuery } from '../selectors/parse.js';
import { queryCode } from '../selectors/print.js';
import type { Fault } from './faults.js';
import { statementsOf, type TakenMove } from './moves.js';
import { shrink } from './shrink.js';
import { HANG_TIME, type Subject, Trial } from './trial.js';

/** In milliseconds: how long a replay waits for an element while it shrinks, and for an app before it takes it for hung. */
const QUICK = { move: 1000, hang: 2000 };

/** How long a fault may come after its last step. */
const LATE_FAULT_TIME = 1500;

const SHRINK_TIME = 90_000;

/** A spec need not name every element that breaks a rule. */
const MAX_AUDITED = 5;

/** A fault as the explorer has met it. */
export interface Finding {
  fault: Fault;
  /** All the moves since the app has started. */
  moves: TakenMove[];
  /** The indexes of the moves that lead to its screen without a detour, and of the last one. */
  shortcut: number[];
  /** The id of the screen on which its last move was made. */
  screen?: string;
  /** In milliseconds of exploring. */
  foundAfter: number;
}

export interface Reproduction {
  fault: Fault;
  moves: TakenMove[];
  /** It has come again in a fresh desktop. */
  isConfirmed: boolean;
  spec: string;
  /** Its steps alone. */
  lines: string[];
}

interface Replayed {
  fault?: Fault;
  made: TakenMove[];
  /** In milliseconds, from the end of the last move. */
  delay: number;
  duration: number;
  origin: Origin;
}

/** A crash that comes late has followed whichever move happened to be the last, so that cannot be what tells it. */
function isSame(wanted: Fault, found: Fault): boolean {
  if (wanted.kind === 'accessibility' && found.kind === 'accessibility')
    return wanted.signature === found.signature && found.locators.length >= wanted.locators.length;
  return 'core' in wanted && 'core' in found ? wanted.core === found.core : wanted.signature === found.signature;
}

async function replay(subject: Subject, wanted: Fault, moves: TakenMove[], tracePath?: string): Promise<Replayed> {
  const start = performance.now();
  const trial = await Trial.start(subject, { isTraced: tracePath !== undefined });
  const limits = tracePath ? { move: HANG_TIME / 2, hang: HANG_TIME } : QUICK;
  const check = async (): Promise<Fault | undefined> =>
    (await trial.takeFaults(limits.hang)).find((each) => isSame(wanted, each));
  try {
    let fault = await check();
    for (const move of moves) {
      if (fault || trial.isOver) break;
      await trial.make(move, limits.move);
      fault = await check();
    }
    const lastMoveAt = performance.now();
    const seen = wanted.kind === 'accessibility' && !trial.isOver ? await trial.look() : undefined;
    fault ??= seen && (await trial.audit(seen.view, seen.screen)).find((each) => isSame(wanted, each));
    while (!fault && !seen && !trial.isOver && performance.now() < lastMoveAt + LATE_FAULT_TIME) {
      await trial.linger(lastMoveAt + LATE_FAULT_TIME - performance.now());
      fault = await check();
    }
    const { home, root } = Desktop.backendOf(trial.desktop).session;
    const now = performance.now();
    return { fault, made: trial.history, delay: now - lastMoveAt, duration: now - start, origin: { home, root } };
  } finally {
    await trial.end(tracePath);
  }
}

/** What makes the spec fail for as long as the app has the fault. A crash does that by itself. */
function checksFor(fault: Fault, delay: number): Step[] {
  const step = (caveat: string | undefined, ...statements: Code[]): Step => ({ kind: 'assertion', caveat, statements });
  if (fault.kind === 'accessibility') {
    const allow = AUDIT_RULES.filter((rule) => rule !== fault.rule);
    const auditOf = (locator: string): Code =>
      assertionStatement(queryCode(parseQuery(locator), APP_VARIABLE), 'toPassAccessibilityAudit', { allow });
    return [step(undefined, ...fault.locators.slice(0, MAX_AUDITED).map(auditOf))];
  }
  const time = valueCode(Math.ceil((2 * delay + 300) / 100) * 100);
  const wait = step(
    'The app gets time to show the fault.',
    code`await new Promise((resolve) => setTimeout(resolve, ${time}));`,
  );
  if (fault.kind === 'critical')
    return [wait, step(undefined, code`${EXPECT}(${APP_VARIABLE}.stderr()).not.toContain(${valueCode(fault.text)});`)];
  if (fault.kind === 'crash') return [wait];
  return [wait, step('This fails while the app does not respond.', awaited(methodCode(APP_VARIABLE, 'ariaSnapshot')))];
}

export async function reproduce(
  subject: Subject & { options: object },
  { fault, moves: all, shortcut }: Finding,
  { tracePath, isStopped }: { tracePath: string; isStopped(): boolean },
): Promise<Reproduction> {
  const deadline = performance.now() + SHRINK_TIME;
  const withLast = (count: number): TakenMove[] =>
    all.filter((_, at) => shortcut.includes(at) || at >= all.length - count);
  const attempt = async (moves: TakenMove[]): Promise<TakenMove[] | undefined> => {
    const { fault: found, made } = await replay(subject, fault, moves);
    return found && made;
  };
  const isOver = (): boolean => isStopped() || performance.now() > deadline;
  const few = await shrink(all, [1, 4, 12].map(withLast), attempt, isOver);
  const short = await replay(subject, fault, few, tracePath);
  // A short wait may have taken a slow app for hung.
  const last = short.fault || few.length === all.length ? short : await replay(subject, fault, all, tracePath);
  const moves = last.fault ? last.made : all;
  const { command, ...launch } = subject.launch;
  const steps: Step[] = [
    { kind: 'support', statements: [launchStatement(APP_VARIABLE, command, launch)], duration: last.duration },
    ...moves.map((move): Step => ({ kind: 'action', statements: statementsOf(move) })),
    ...checksFor(last.fault ?? fault, last.fault && fault.kind !== 'hang' ? last.delay : 0),
  ];
  const body = printBody(steps, last.origin);
  return {
    fault: last.fault ?? fault,
    moves,
    isConfirmed: last.fault !== undefined,
    spec: printSpec(body, fault.title, { ...subject.options, actionTimeout: HANG_TIME }),
    lines: body.lines.slice(1, 1 + moves.length).flat(),
  };
}
