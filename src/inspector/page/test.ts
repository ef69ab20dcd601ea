// The test that is being debugged: its source with the current line, the log of its call, and its failure.

import type { TestState } from '../messages.js';
import { ask, byId, element, oneAtATime } from './link.js';
import { colourLines } from './syntax.js';

export class TestPanel {
  #test: TestState | undefined;
  #shownFile: string | undefined;

  show(test: TestState): void {
    if (JSON.stringify(test) === JSON.stringify(this.#test)) return;
    this.#test = test;
    const log = byId('log');
    log.replaceChildren(...(test.call ? [test.call, ...test.log] : []).map((line) => element('li', {}, line)));
    byId('failure').textContent = test.failure ?? '';
    byId('outcome').scrollTop = test.failure ? 0 : log.scrollHeight;
    byId('file').textContent = test.location?.name ?? '';
    this.#showSource();
  }

  readonly #showSource = oneAtATime(async () => {
    const source = byId('source');
    const file = this.#test?.location?.file;
    if (file !== this.#shownFile)
      source.replaceChildren(...colourLines(await ask('source', {})).map((pieces) => element('li', {}, ...pieces)));
    this.#shownFile = file;
    const [before, now] = [
      source.querySelector('[aria-current]'),
      source.children[(this.#test?.location?.line ?? 0) - 1],
    ];
    before?.removeAttribute('aria-current');
    now?.setAttribute('aria-current', 'step');
    source.classList.toggle('failed', Boolean(this.#test?.failure));
    if (now !== before) now?.scrollIntoView({ block: 'center' });
  });
}
