// The recorded code, in which a step can be removed, and the assertion that it proposes accepted.

import type { CodeBlock } from '../messages.js';
import { attempt, byId, element, order } from './link.js';
import { colour } from './syntax.js';

function toolFor(className: string, ariaLabel: string, title: string, onclick: () => void): HTMLElement {
  return element('button', { type: 'button', className, ariaLabel, title, onclick });
}

function rowFor({ text, step, proposal }: CodeBlock): HTMLElement {
  const row = element('div', { className: 'step' }, element('pre', {}, ...colour(text)));
  if (step === undefined) return row;
  const tools = element('span', { className: 'gutter' });
  if (proposal)
    tools.append(
      toolFor('accept', `Add ${proposal}`, `Add the assertion:\n${proposal}`, () => order('accept', { step })),
    );
  tools.append(toolFor('drop', `Remove ${text.trim()}`, 'Remove this step', () => order('drop', { step })));
  row.prepend(tools);
  return row;
}

export class CodePanel {
  #blocks: CodeBlock[] = [];

  constructor() {
    byId('copy').onclick = () =>
      attempt(navigator.clipboard.writeText(this.#blocks.map(({ text }) => `${text}\n`).join('')));
    byId('accept').onclick = () => {
      const { step } = this.#lastStep ?? {};
      if (step !== undefined) order('accept', { step });
    };
  }

  get #lastStep(): CodeBlock | undefined {
    return this.#blocks.findLast(({ step }) => step !== undefined);
  }

  show(blocks: CodeBlock[]): void {
    if (JSON.stringify(blocks) === JSON.stringify(this.#blocks)) return;
    const [list, hasGrown] = [byId('code'), blocks.length >= this.#blocks.length];
    this.#blocks = blocks;
    list.replaceChildren(...blocks.map(rowFor));
    const { proposal = '' } = this.#lastStep ?? {};
    byId('proposal').replaceChildren(...colour(proposal));
    byId('proposed').hidden = !proposal;
    if (hasGrown) list.scrollTop = list.scrollHeight;
  }
}
