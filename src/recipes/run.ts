// Runs a plan, and writes its receipt.
import { join } from 'node:path';
import { messageOf } from '../base/errors.js';
import { isUndelivered } from '../sources/gpui/protocol/client.js';
import { HostError, type HostOperation } from '../sources/gpui/protocol/protocol.js';
import { RecipeError } from './errors.js';
import type { Plan, PlannedStep } from './plan.js';

/** What carries out steps. It rejects with a HostError. */
export interface RecipeRunner {
  /** Why it cannot run that, if so. */
  refusalOf(operation: HostOperation): string | undefined;
  /** Resolves to the result, if any. */
  run(operation: HostOperation): Promise<unknown>;
  /** Resolves to where the PNG has been written. */
  capture(path: string): Promise<string>;
  isConnected(): boolean;
}

export interface RunOptions {
  yes?: boolean;
  screenshotDir?: string;
  /** Only after the steps that ask for one. */
  screenshotFlagged?: boolean;
}

interface Capture {
  path: string;
  ok: boolean;
  error?: string;
}

interface StepReceipt {
  id: string;
  ok: boolean;
  elapsed_ms: number;
  result?: unknown;
  error?: string;
  error_code?: string;
  delivery_status?: string;
  screenshot?: Capture;
}

export interface Receipt {
  v: 1;
  ok: boolean;
  recipe: string;
  fingerprint: string;
  session_reused: boolean;
  elapsed_ms: number;
  steps: StepReceipt[];
  screenshots?: Capture[];
}

/** The client's own names for what receipts call `no_reply`. */
const UNANSWERED = ['connection_closed', 'bad_response'];

const isRead = ({ effects }: PlannedStep): boolean => effects.every((each) => each === 'read');
const since = (start: number): number => Math.round(performance.now() - start);

export function validateRun(
  plan: Plan,
  refusalOf: RecipeRunner['refusalOf'],
  { yes, screenshotDir, screenshotFlagged }: RunOptions,
): void {
  if (screenshotFlagged && screenshotDir === undefined)
    throw new RecipeError('invalid', '--screenshot-flagged needs --screenshot-dir.');
  for (const { id, op, effects } of plan.steps) {
    const refusal = refusalOf(op);
    if (refusal) throw new RecipeError('invalid_step', `${refusal}.`, id);
    if (!effects.includes('exit')) continue;
    if (!yes) throw new RecipeError('unconfirmed', 'it ends the app, so the recipe runs only with --yes.', id);
    if (op.op === 'keybinding' && !op.confirm)
      throw new RecipeError('unconfirmed', 'it quits, so it needs "confirm": true.', id);
  }
}

async function runStep(step: PlannedStep, driver: RecipeRunner, done: StepReceipt[]): Promise<StepReceipt> {
  const { id, op, nodeFrom } = step;
  const start = performance.now();
  const found = done.find((each) => each.id === nodeFrom)?.result as { node: string } | undefined;
  try {
    const result = (await driver.run(found ? { ...op, target: found.node } : op)) ?? undefined;
    return {
      id,
      ok: true,
      elapsed_ms: since(start),
      result,
      delivery_status: isRead(step) ? undefined : 'delivered_unverified',
    };
  } catch (cause) {
    const error = cause instanceof HostError ? cause : new HostError('host_error', messageOf(cause));
    return {
      id,
      ok: false,
      elapsed_ms: since(start),
      error: error.message,
      error_code: UNANSWERED.includes(error.code) ? 'no_reply' : error.code,
      delivery_status: isUndelivered(error) || isRead(step) ? 'not_delivered' : 'delivery_uncertain',
    };
  }
}

function capture(driver: RecipeRunner, folder: string, number: number, id: string): Promise<Capture> {
  const name = id
    .replace(/[^\p{L}\p{N}_-]/gu, '_')
    .slice(0, 60)
    .toWellFormed();
  const path = join(folder, `${String(number).padStart(3, '0')}-${name}.png`);
  return driver.capture(path).then(
    (written) => ({ path: written, ok: true }),
    (error) => ({ path, ok: false, error: messageOf(error) }),
  );
}

export async function runPlan(plan: Plan, driver: RecipeRunner, options: RunOptions): Promise<Receipt> {
  validateRun(plan, driver.refusalOf, options);
  const { screenshotDir, screenshotFlagged } = options;
  const [start, steps] = [performance.now(), [] as StepReceipt[]];
  const isOk = (): boolean => steps.every(({ ok }) => ok);
  for (const ids of plan.waves) {
    const wave = plan.steps.filter(({ id }) => ids.includes(id));
    const runsWhole = isOk() && screenshotDir === undefined && wave.every(isRead);
    for (const step of wave) {
      if (!isOk() && !runsWhole) break;
      const receipt = await runStep(step, driver, steps);
      steps.push(receipt);
      if (screenshotDir !== undefined && (step.screenshot || !screenshotFlagged))
        receipt.screenshot = await capture(driver, screenshotDir, steps.length, step.id);
    }
  }
  const screenshots = steps.flatMap(({ screenshot }) => screenshot ?? []);
  return {
    v: 1,
    ok: isOk(),
    recipe: plan.name,
    fingerprint: plan.fingerprint,
    session_reused: driver.isConnected(),
    elapsed_ms: since(start),
    steps,
    screenshots: screenshots.length > 0 ? screenshots : undefined,
  };
}
