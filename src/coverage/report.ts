// The report of `hands test --ui-coverage`.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../base/collections.js';
import { type Html, html, reportPage } from '../model/html.js';
import { describeShare, type Part } from './coverage.js';

const FOLDER = 'reports/ui-coverage';

function labelOf({ kind, role, name }: Part): Html {
  if (kind === 'menu command') return html`${name.join(' › ')}`;
  return html`<span class="faint">${role}</span> ${name[0] || '(no name)'}`;
}

function placeOf({ kind, window }: Part): string {
  if (kind === 'menu command') return 'Menu commands';
  return window ? `Dialog: ${window}` : 'Main window';
}

function card(place: string, parts: Part[]): Html {
  const inside = parts.filter(({ kind }) => kind !== 'dialog');
  const [used, seen] = [true, false].map((isUsed) => inside.filter((part) => part.used === isUsed)) as [Part[], Part[]];
  const list = (heading: string, style: string, some: Part[]): Html | false =>
    some.length > 0 &&
    html`<p class="${style}">${heading}</p><ul class="plain">${some.map((part) => html`<li>${labelOf(part)}</li>`)}</ul>`;
  return html`<article>
<h3>${place}</h3>
<p><meter max="${inside.length}" value="${used.length}"></meter>${used.length} of ${inside.length}</p>
${list('Only seen', 'bad', seen)}${list('Used', 'good', used)}
</article>`;
}

/** Returns the lines for the run's summary. */
export function writeCoverageReport(parts: Part[]): string[] {
  const apps = [...groupBy(parts, ({ app }) => app)];
  const sections = apps.map(
    ([app, own]) => html`<h2>${app}</h2>
<p>The tests have used ${describeShare(own)}.</p>
<div class="cards">${[...groupBy(own, placeOf)].map(([place, some]) => card(place, some))}</div>`,
  );
  const intro = html`<p class="faint">What no test has come to see, such as a dialog that none opens, is not counted.</p>`;
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(join(FOLDER, 'index.html'), reportPage('UI coverage', html`${intro}${sections}`));
  writeFileSync(join(FOLDER, 'coverage.json'), `${JSON.stringify(parts, null, 2)}\n`);
  return [`The report is ${join(FOLDER, 'index.html')}`, ...apps.map(([app, own]) => `${app}: ${describeShare(own)}`)];
}
