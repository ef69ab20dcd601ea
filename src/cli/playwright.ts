// The commands that are Playwright's own, with the defaults of hands.
import { existsSync } from 'node:fs';
import { runPlaywright, withConfig, withSummary } from '../runner/playwright-cli.js';

const REPORT_FOLDER = 'reports/html';

export function testCommand(args: string[]): void {
  runPlaywright('test', withSummary(withConfig(args)));
}

export function showReportCommand(args: string[]): void {
  if (existsSync(REPORT_FOLDER)) process.env.PLAYWRIGHT_HTML_OUTPUT_DIR ??= REPORT_FOLDER;
  runPlaywright('show-report', args);
}
