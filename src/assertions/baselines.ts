// What the matchers that keep files have in common.

import { rename } from 'node:fs/promises';
import type { TestInfo } from '@playwright/test';
import { saveFile } from '../base/files.js';
import { App } from '../desktop/app.js';
import { Locator } from '../locators/locator.js';
import type { Call } from '../locators/observer.js';
import { assertionCall } from '../locators/operation.js';
import { codeOf } from '../locators/query.js';
import type { Target } from '../locators/watch.js';
import { messageFrom } from './message.js';
import type { SnapshotResult } from './playwright-internals.js';

export const PASSED: SnapshotResult = { pass: true, message: () => '' };

export function targetOf(receiver: Locator | App): Target {
  return receiver instanceof App ? App.targetOf(receiver) : Locator.targetOf(receiver);
}

export function callOf(matcher: string, receiver: Locator | App): Call {
  return assertionCall(matcher, codeOf(targetOf(receiver).query));
}

export function headline(receiver: Locator | App, isNot: boolean, call: string): string[] {
  const isApp = receiver instanceof App;
  return [
    `expect(${isApp ? 'app' : 'locator'}).${isNot ? 'not.' : ''}${call} failed\n`,
    ...(isApp ? [] : [`Locator:  ${receiver}`]),
  ];
}

export function failed(isNot: boolean, lines: (string | false | undefined)[]): SnapshotResult {
  return { pass: isNot, message: messageFrom(lines) };
}

/** Whole or not at all, since workers may share a baseline and a run may be stopped. */
export async function writeWhole(path: string, content: string | Buffer): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
  await saveFile(partial, content);
  await rename(partial, path);
}

/** The result once a baseline has been made that did not exist. Only an explicit update lets the test pass. */
export function afterFirstBaseline({ config }: TestInfo, message: string): SnapshotResult {
  if (config.updateSnapshots === 'default')
    return { ...PASSED, softError: new Error(message), shouldNotRetryTest: true };
  console.log(message);
  return PASSED;
}
