// The commands that are Playwright's own, with the defaults of hands.

import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { freePort } from '../base/free-port.js';
import { COVERAGE_VARIABLE } from '../coverage/coverage.js';
import { DEBUG_VARIABLES } from '../debugging/variables.js';
import { runPlaywright, withConfig, withSummary } from '../runner/playwright-cli.js';
import { buildIfStale } from '../setup/install.js';

const REPORT_FOLDER = 'reports/html';
const BLOB_FOLDER = 'reports/blob';

function has(args: string[], ...flags: string[]): boolean {
  return args.some((arg) => flags.includes(arg.replace(/=.*/s, '')));
}

/** A reporter that is named on the command line has no options, and would write beside reports/. */
function keepReportsTogether(): void {
  process.env.PLAYWRIGHT_HTML_OUTPUT_DIR ??= REPORT_FOLDER;
  process.env.PLAYWRIGHT_BLOB_OUTPUT_DIR ??= BLOB_FOLDER;
  process.env.PLAYWRIGHT_HTML_OPEN ??= 'never';
}

/** Without an address, Playwright would open its viewers in a browser of its own, which hands does not install. */
function servedOnLoopback(args: string[], prefix = ''): string[] {
  const host = has(args, `--${prefix}host`, ...(prefix ? [] : ['-h'])) ? [] : [`--${prefix}host=127.0.0.1`];
  const port = has(args, `--${prefix}port`, ...(prefix ? [] : ['-p'])) ? [] : [`--${prefix}port=0`];
  return [...host, ...port, ...args];
}

/** Playwright's help does not know them. */
const OWN_FLAGS = `Options of hands:
  --debug[=inspector|cli]          Pause tests in the inspector, or in a session for an agent
  --pause-at <start|end|line>      With --debug: where to pause, besides at a failure
  --seat <private|hyprland>        Where the apps run
  --ui-coverage                    Report which controls, dialogs and menu commands the tests use
`;

/** Takes a flag of hands out of the arguments. Without `takesValue`, it has a value only after an equals sign. */
function takeFlag(args: string[], flag: string, takesValue: boolean): [value: string | undefined, rest: string[]] {
  const at = args.findIndex((arg) => has([arg], flag));
  if (at < 0) return [undefined, args];
  const inline = args[at]?.slice(flag.length + 1) ?? '';
  return inline || !takesValue ? [inline, args.toSpliced(at, 1)] : [args[at + 1] ?? '', args.toSpliced(at, 2)];
}

/** Playwright's own flag would open its inspector, which knows no desktop. */
async function withDebugging(given: string[]): Promise<string[]> {
  const hasMode = /^(cli|inspector)$/.test(given[given.indexOf('--debug') + 1] ?? '');
  const [mode, withoutMode] = takeFlag(given, '--debug', hasMode && given.includes('--debug'));
  const [pauseAt, args] = takeFlag(withoutMode, '--pause-at', true);
  if (mode === undefined && pauseAt !== undefined) throw new Error('--pause-at needs --debug.');
  if (mode === undefined) return args;
  if (!['', 'inspector', 'cli'].includes(mode)) throw new Error('--debug takes inspector or cli.');
  if (pauseAt !== undefined && !/^(start|end|[1-9]\d*)$/.test(pauseAt))
    throw new Error('--pause-at takes start, end or the number of a line.');
  const { env } = process;
  env[DEBUG_VARIABLES.mode] = mode || 'inspector';
  env[DEBUG_VARIABLES.pauseAt] = pauseAt ?? (mode === 'cli' ? '' : 'start');
  // An agent wants to see the failure, so the test keeps its timeout.
  if (mode === 'cli') return ['--workers=1', '--retries=0', ...args];
  env.HANDS_INSPECTOR_PORT ??= String(await freePort());
  env[DEBUG_VARIABLES.secret] = randomBytes(16).toString('hex');
  const headed = env.WAYLAND_DISPLAY || env.DISPLAY ? ['--headed'] : [];
  return ['--timeout=0', '--workers=1', '--max-failures=1', ...headed, ...args];
}

function withSeat(given: string[]): string[] {
  const [seat, args] = takeFlag(given, '--seat', true);
  if (seat === undefined) return args;
  if (!['private', 'hyprland'].includes(seat)) throw new Error('--seat takes private or hyprland.');
  process.env.HANDS_SEAT = seat;
  return [...(seat === 'hyprland' ? ['--workers=1'] : []), ...args];
}

function withCoverage(given: string[]): string[] {
  const [value, args] = takeFlag(given, '--ui-coverage', false);
  if (value) throw new Error('--ui-coverage takes no value.');
  if (value !== undefined) process.env[COVERAGE_VARIABLE] = '1';
  return args;
}

export async function testCommand(given: string[]): Promise<void> {
  const args = withCoverage(withSeat(await withDebugging(given)));
  if (has(args, '--help', '-h')) console.log(OWN_FLAGS);
  if (!has(args, '--list', '--help', '-h')) buildIfStale();
  if (has(args, '--reporter')) keepReportsTogether();
  runPlaywright(
    'test',
    withSummary(withConfig(has(args, '--ui') ? servedOnLoopback(args, 'ui-') : args), 'add-reporter'),
  );
}

export function showReportCommand(args: string[]): void {
  if (existsSync(REPORT_FOLDER)) process.env.PLAYWRIGHT_HTML_OUTPUT_DIR ??= REPORT_FOLDER;
  runPlaywright('show-report', args);
}

export function showTraceCommand(args: string[]): void {
  runPlaywright('show-trace', servedOnLoopback(args));
}

export function mergeReportsCommand(args: string[]): void {
  const options = { reporter: { type: 'string' }, config: { type: 'string', short: 'c' } } as const;
  const { values, positionals } = parseArgs({ args, options, strict: false });
  const given = positionals.length > 0 ? args : [...args, BLOB_FOLDER];
  if (values.config && !values.reporter) {
    runPlaywright('merge-reports', given);
  } else {
    keepReportsTogether();
    runPlaywright(
      'merge-reports',
      withSummary(values.reporter ? given : ['--reporter=dot,html', ...given], 'reporter'),
    );
  }
}
