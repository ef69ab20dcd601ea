// Learns what is typed into the password fields of pages, whose input does not pass through the seat.
import type { BrowserContext } from '@playwright/test';
import type { PlaceQuestion } from '../../model/page-questions.js';
import type { FrameView } from './questions.js';

const BINDING = '__handsPassword';

/** It captures on the window, so that it runs before a handler of the page can clear the field or navigate. */
const LISTENER = `addEventListener('input', (event) => {
  const [field] = event.composedPath();
  if (field.type === 'password') window.${BINDING}?.(field.value);
}, true)`;

export async function watchPasswordFields(browser: BrowserContext, onValue: (value: string) => void): Promise<void> {
  await browser.exposeFunction(BINDING, (value: unknown) => onValue(String(value)));
  await browser.addInitScript(LISTENER);
  // A frame that goes meanwhile takes no more input.
  await Promise.allSettled(browser.pages().flatMap((page) => page.frames().map((frame) => frame.evaluate(LISTENER))));
}

export const PASSWORD_FIELDS = 'input[type=password]';

/** Of the one field that has that box. */
export function readPasswordInFrame(view: FrameView, { title, box }: PlaceQuestion): string | undefined {
  if (!view.mayBeIn(title)) return undefined;
  const [field, other] = view.elements.filter((each) => view.hasBox(each.getBoundingClientRect(), box));
  return other ? undefined : (field as HTMLInputElement | undefined)?.value;
}
