// Writes docs/actions.md from a run of tests/widgets. It refuses if any of those tests fails.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { osRelease } from '../dist/setup/packages.js';

const RESULTS = 'reports/actions.json';

const run = spawnSync(process.execPath, ['bin/hands.js', 'test', '--project=widgets', '--reporter=dot,json'], {
  stdio: 'inherit',
  env: { ...process.env, WHOLE_TABLE: '1', PLAYWRIGHT_JSON_OUTPUT_FILE: RESULTS },
});
if (run.status !== 0) process.exit(1);

const actions = JSON.parse(readFileSync(RESULTS, 'utf8')).suites.flatMap((file) => file.suites);
const toolkits = [...new Set(actions.flatMap(({ specs }) => specs.map(({ title }) => title)))];
const errors = [];

function cell(spec) {
  if (!spec) return '-';
  const limit = spec.tests[0].annotations.find(({ type }) => type === 'limit');
  if (!limit) return 'yes';
  if (!errors.includes(limit.description)) errors.push(limit.description);
  return `error ${errors.indexOf(limit.description) + 1}`;
}

const rows = [
  ['', ...toolkits],
  ['', ...toolkits].map(() => '---'),
  ...actions.map(({ title, specs }) => [
    title,
    ...toolkits.map((name) => cell(specs.find((spec) => spec.title === name))),
  ]),
];

writeFileSync(
  'docs/actions.md',
  `# Actions by toolkit

\`npm run table\` writes this page from a run of \`tests/widgets\`, here on ${osRelease().PRETTY_NAME}. Each row is one
spec, run unchanged in each toolkit. A dash means that the fixture has no such widget there.
[Toolkits](toolkits.md) has the versions, and the limits that a test of this size does not show.

${rows.map((row) => `| ${row.join(' | ')} |`).join('\n')}

${errors.map((error, index) => `${index + 1}. ${error}`).join('\n')}
`,
);
