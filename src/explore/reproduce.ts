// Makes a short spec and a trace of a fault.

import type { Step } from '../codegen/script.js';
import { type Origin, printBody, printSpec } from '../codegen/spec.js';
import { APP_VARIABLE, assertionStatement, awaited, EXPECT, launchStatement } from '../codegen/statements.js';
import { Desktop } from '../desktop/desktop.js';
import { AUDIT_RULES } from '../matchers/audit/rules.js';
import { type Code, code, methodCode, valueCode } from '../model/code.js';
import { parseQuery } from '../selectors/parse.js';
import { queryCode } from '../selectors/print.js';
import { type Fault, withoutBacktrace } from './faults.js';
import { statementsOf, type TakenMove } from './moves.js';
import { offers } from './screen.js';
import { shortcutsOf } from './shortcuts.js';
import { type Attempt, shrink } from './shrink.js';
import { HANG_TIME, SHORT_HANG_TIME, type Subject, Trial } from './trial.js';

/** In milliseconds: how long a replay waits for an element, for an app that may have hung, and for a fault after its last step. */
const LIMITS = {
  quick: { move: 1000, hang: SHORT_HANG_TIME, linger: 50 },
  late: { move: 1000, hang: SHORT_HANG_TIME, linger: 1500 },
  final: { move: HANG_TIME / 2, hang: HANG_TIME, linger: 1500 },
};

type Limits = (typeof LIMITS)['quick'];

/** An app may have dozens of accessibility faults, and the way to its screen mostly shows each. */
const SHRINK_TIME = { accessibility: 8000, other: 90_000 };

/** A spec need not name every element that breaks a rule. */
const MAX_AUDITED = 5;

/** A fault as the explorer has met it. */
export interface Finding {
  fault: Fault;
  /** All the moves since the app has started. */
  moves: TakenMove[];
  /** For each of them: the id of the screen on which it was made. */
  places: string[];
  /** The id of the screen that has it, or on which its last move was made. */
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
    return wanted.signature === found.signature && wanted.locators.every((each) => found.locators.includes(each));
  return 'core' in wanted && 'core' in found ? wanted.core === found.core : wanted.signature === found.signature;
}

async function replay(
  subject: Subject,
  wanted: Fault,
  moves: TakenMove[],
  limits: Limits,
  tracePath?: string,
): Promise<Replayed> {
  const start = performance.now();
  const trial = await Trial.start(subject, { isTraced: tracePath !== undefined });
  const check = async (): Promise<Fault | undefined> =>
    (await trial.takeFaults(limits.hang))
      .flatMap((each) => [each, withoutBacktrace(each)])
      .find((each) => isSame(wanted, each));
  try {
    let fault = await check();
    for (const move of moves) {
      if (fault || trial.isOver) break;
      // Once an earlier move has been cut, this one may have no control, which is not worth waiting for.
      const screen = limits === LIMITS.final ? undefined : (await trial.look())?.screen;
      if (!screen || offers(screen, move)) await trial.make(move, limits.move);
      fault = await check();
    }
    const lastMoveAt = performance.now();
    const seen = wanted.kind === 'accessibility' && !trial.isOver ? await trial.look() : undefined;
    fault ??= seen && (await trial.audit(seen.view, seen.screen)).find((each) => isSame(wanted, each));
    while (!fault && !seen && !trial.isOver && performance.now() < lastMoveAt + limits.linger) {
      await trial.linger(lastMoveAt + limits.linger - performance.now());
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

/** The fault as replays can know it again. */
async function recognizable(subject: Subject, { fault, moves }: Finding): Promise<Fault> {
  if (fault.kind !== 'crash' || (await replay(subject, fault, moves, LIMITS.quick)).fault) return fault;
  return (await replay(subject, withoutBacktrace(fault), moves, LIMITS.quick)).fault ?? fault;
}

export async function reproduce(
  subject: Subject & { options: object },
  finding: Finding,
  { tracePath, isStopped, earlier }: { tracePath: string; isStopped(): boolean; earlier: Reproduction[] },
): Promise<Reproduction> {
  const { moves: all, places } = finding;
  const fault = isStopped() ? finding.fault : await recognizable(subject, finding);
  const deadline = performance.now() + SHRINK_TIME[fault.kind === 'accessibility' ? fault.kind : 'other'];
  const attemptWith =
    (limits: Limits): Attempt<TakenMove> =>
    async (moves) => {
      const { fault: found, made } = await replay(subject, fault, moves, limits);
      return found && made;
    };
  const isOver = (): boolean => isStopped() || performance.now() > deadline;
  const [quickly, patiently] = [attemptWith(LIMITS.quick), attemptWith(LIMITS.late)];
  const comesLate = async (moves: TakenMove[]): Promise<TakenMove[] | undefined> =>
    moves.length > 0 && fault.kind !== 'accessibility' && !isOver() ? patiently(moves.slice(0, -1)) : undefined;
  // One cause often gives several faults.
  const shared = earlier.map(({ moves }) => moves).filter((moves) => moves.at(-1) === all.at(-1));
  const fewer = await shrink(all, [...shared.slice(-1), ...shortcutsOf(all, places)], quickly, isOver);
  // The last moves may only have passed the time until a fault that the app has put off.
  const early = await comesLate(fewer);
  const few = early ? await shrink(early, [], patiently, isOver) : fewer;
  const short = await replay(subject, fault, few, LIMITS.final, tracePath);
  // A short wait may have taken a slow app for hung.
  const last =
    short.fault || few.length === all.length ? short : await replay(subject, fault, all, LIMITS.final, tracePath);
  const moves = last.fault ? last.made : all;
  const { command, ...launch } = subject.launch;
  const caveat = last.fault ? undefined : 'The fault did not come again with these steps, so a pass proves nothing.';
  const steps: Step[] = [
    { kind: 'support', statements: [launchStatement(APP_VARIABLE, command, launch)], duration: last.duration, caveat },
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
