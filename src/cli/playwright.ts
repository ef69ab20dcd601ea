// The commands that are Playwright's own, with the defaults of hands.

import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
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

/** Playwright's own flag would open its inspector, which knows no desktop. */
function withDebugging(args: string[]): string[] {
  if (!has(args, '--debug')) return args;
  process.env.HANDS_DEBUG = '1';
  const headed = process.env.WAYLAND_DISPLAY || process.env.DISPLAY ? ['--headed'] : [];
  return ['--timeout=0', '--workers=1', '--max-failures=1', ...headed, ...args.filter((arg) => !has([arg], '--debug'))];
}

function withSeat(args: string[]): string[] {
  const at = args.findIndex((arg) => has([arg], '--seat'));
  if (at < 0) return args;
  const [, inline] = args[at]?.split('=') ?? [];
  process.env.HANDS_SEAT = inline ?? args[at + 1];
  if (!['private', 'hyprland'].includes(process.env.HANDS_SEAT ?? ''))
    throw new Error('--seat takes private or hyprland.');
  return [...(process.env.HANDS_SEAT === 'hyprland' ? ['--workers=1'] : []), ...args.toSpliced(at, inline ? 1 : 2)];
}

export function testCommand(given: string[]): void {
  const args = withSeat(withDebugging(given));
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
