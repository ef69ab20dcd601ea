// Playwright's own connection to a Chromium or Electron app.
import type { BrowserContext } from '@playwright/test';
import { DevToolsPipe } from './pipe.js';

export type { BrowserContext, Page } from '@playwright/test';

export type Endpoint = { pipe: string } | { port: number } | { socket: string };

/** Adds what is done in pages to a trace that the runner does not record. */
export interface PageTracer {
  adopt(browser: BrowserContext): Promise<void>;
  release(browser: BrowserContext): Promise<void>;
}

export async function connectTo(endpoint: Endpoint): Promise<BrowserContext> {
  const { chromium } = await import('@playwright/test');
  // By default Playwright would emulate the focus and the colour scheme, and take downloads for itself.
  const options = { noDefaults: true, isLocal: true, timeout: 0 };
  const browser = await ('pipe' in endpoint
    ? chromium.connectOverCDP(DevToolsPipe.at(endpoint.pipe).transport, options)
    : chromium.connectOverCDP('port' in endpoint ? `http://127.0.0.1:${endpoint.port}` : endpoint.socket, options));
  const [context] = browser.contexts();
  if (!context) throw new Error('The browser has no profile open.');
  // With no listener, Playwright would dismiss a dialog before it could be seen.
  return context.on('dialog', () => {});
}

/** Playwright has an error class of its own for that. */
export async function isPageTimeout(error: unknown): Promise<boolean> {
  return error instanceof (await import('@playwright/test')).errors.TimeoutError;
}
