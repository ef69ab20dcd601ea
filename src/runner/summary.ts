// The reporter that `hands test` adds to the user's own.
import { relative } from 'node:path';
import type { Reporter, TestCase, TestResult } from '@playwright/test/reporter';
import { OCR_ABSENCE } from '../fixtures/annotations.js';

export default class Summary implements Reporter {
  readonly #absences = new Set<string>();

  printsToStdio(): boolean {
    return false;
  }

  onTestEnd({ location, title }: TestCase, { annotations }: TestResult): void {
    for (const { description } of annotations.filter(({ type }) => type === OCR_ABSENCE))
      this.#absences.add(`    ${relative('', location.file)}:${location.line} › ${title}: ${description}\n`);
  }

  onEnd(): void {
    const { size } = this.#absences;
    if (size === 0) return;
    // Not on stdout, which a JSON or JUnit report may have to itself.
    const count = size === 1 ? '1 absence rests' : `${size} absences rest`;
    process.stderr.write(`\n  ${count} on OCR alone, which can miss text:\n${[...this.#absences].join('')}`);
  }
}
