// Writes docs/apps.md from the JSON reports of tests/tasks, one for each release.
import { readFileSync, writeFileSync } from 'node:fs';

const reports = process.argv.slice(2).map((path) => JSON.parse(readFileSync(path, 'utf8')));
const annotation = ({ tests }, type) => tests[0].annotations.find((each) => each.type === type)?.description;
const runs = reports.map(({ config, suites }) => ({
  release: config.metadata.release,
  tasks: suites.flatMap(({ specs }) => specs).filter((spec) => annotation(spec, 'toolkit')),
}));

function row(task) {
  const [app, title] = task.title.split(/: (.*)/);
  const results = runs.map(({ tasks }) => {
    const own = tasks.find((each) => each.title === task.title);
    return `${annotation(own, 'version')}: ${own.ok ? 'passes' : '**fails**'}`;
  });
  return [app, annotation(task, 'toolkit'), title, ...results];
}

const head = ['App', 'Toolkit', 'Task', ...runs.map(({ release }) => release)];
const body = runs[0].tasks.map(row).toSorted(([one], [other]) => one.localeCompare(other));
const widths = head.map((_, column) => Math.max(...[head, ...body].map((cells) => cells[column].length)));
const lines = [head, widths.map((width) => '-'.repeat(width)), ...body].map(
  (cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`,
);
const counts = runs.map(({ release, tasks }) => `${tasks.filter(({ ok }) => ok).length} pass on ${release}`);

writeFileSync(
  'docs/apps.md',
  `# Real apps

\`npm run test:apps\` writes this page. It runs one short task in each of these Debian packages, in a fresh home folder,
with no network and no retries. A task passes only if the file, the output or the clipboard that the app leaves is right.
The tasks are in \`tests/tasks\`. They were written by a model, and some were corrected after a first run.

Of ${body.length} tasks, ${counts.join(' and ')}.

${lines.join('\n')}
`,
);
