// The page that shows what an exploration has found: its faults, and the screens with the ways between them.

import { groupBy } from '../base/collections.js';
import { type Html, html, reportPage } from '../model/html.js';
import type { Explorer, MappedScreen } from './explorer.js';
import type { Reproduction } from './reproduce.js';

export interface ReportedFault extends Reproduction {
  /** The names of its files. */
  specFile: string;
  traceFile: string;
  screen?: string;
}

function linkTo({ number, title }: MappedScreen): Html {
  return html`<a href="#screen-${number}">${number}. ${title}</a>`;
}

function faultCard({ screens }: Explorer, reported: ReportedFault, number: number): Html {
  const { fault, lines, isConfirmed, specFile, traceFile, screen = '' } = reported;
  const place = screens.get(screen);
  return html`<article id="fault-${number}">
<h3>${number}. <span class="bad">${fault.kind}</span> ${fault.title}</h3>
${!isConfirmed && html`<p class="bad">It did not come again in a fresh desktop, so its spec may pass.</p>`}
${lines.length > 0 ? html`<pre>${lines.join('\n')}</pre>` : html`<p>It shows as soon as the app has started.</p>`}
<details><summary>Details</summary><pre>${fault.details}</pre></details>
<p><a href="${specFile}">${specFile}</a> · <a href="${traceFile}">${traceFile}</a>${place && html` · Met on ${linkTo(place)}`}</p>
</article>`;
}

function screenCard({ screens, tried }: Explorer, id: string, screen: MappedScreen, faults: ReportedFault[]): Html {
  const { number, title, moves, links, pictureFile: file } = screen;
  const untried = [...moves].flatMap(([key, label]) => (tried.has(key) ? [] : label));
  const ways = [...links].map(([next, label]) => {
    const target = screens.get(next);
    return target && html`<li>${label} → ${linkTo(target)}</li>`;
  });
  const own = faults.map(
    (each, index) =>
      each.screen === id &&
      html`<li><a class="bad" href="#fault-${index + 1}">Fault ${index + 1}: ${each.fault.kind}</a></li>`,
  );
  return html`<article id="screen-${number}">
<h3>${number}. ${title}</h3>
${file && html`<a href="${file}"><img src="${file}" alt="${title}" loading="lazy"></a>`}
<p class="faint">${moves.size - untried.length} of ${moves.size} moves tried</p>
<ul class="plain">${own}${ways}</ul>
${untried.length > 0 && html`<details><summary>Not tried</summary><ul class="plain">${untried.map((label) => html`<li>${label}</li>`)}</ul></details>`}
</article>`;
}

function headingFor(depth: number): string {
  if (depth === 0) return 'At the start';
  return Number.isFinite(depth) ? `${depth} ${depth === 1 ? 'move' : 'moves'} away` : 'Shown unasked';
}

export function mapPage(name: string, summary: string, explorer: Explorer, faults: ReportedFault[]): string {
  const levels = [...groupBy(explorer.screens, ([, { depth }]) => depth)].sort(([a], [b]) => a - b);
  return reportPage(
    `What hands has found in ${name}`,
    html`<p>${summary}</p>
<h2>Faults</h2>
${faults.length > 0 ? faults.map((each, index) => faultCard(explorer, each, index + 1)) : html`<p class="good">None was found.</p>`}
${levels.map(
  ([depth, screens]) => html`<h2>Screens: ${headingFor(depth).toLowerCase()}</h2>
<div class="cards">${screens.map(([id, screen]) => screenCard(explorer, id, screen, faults))}</div>`,
)}`,
  );
}
