// The direction of imports between the folders of src/. docs/architecture.md describes the folders.

/** From the bottom up: each folder with those that it may import. */
const FOLDERS = {
  base: [],
  model: ['base'],
  selectors: ['base', 'model'],
  // These four know the outside world only through engine/ports.ts and the drivers of nodes.
  engine: ['base', 'model', 'selectors'],
  actions: ['base', 'model', 'selectors', 'engine'],
  matchers: ['base', 'model', 'selectors', 'engine', 'actions'],
  locators: ['base', 'model', 'selectors', 'engine', 'actions'],
  // These implement the ports, and know nothing of the engine.
  setup: ['base', 'model'],
  seat: ['base', 'model', 'setup'],
  session: ['base', 'model', 'setup', 'seat'],
  sources: ['base', 'model', 'setup', 'seat', 'session'],
  host: ['base', 'model', 'sources'],
};

/** Each may import all of the folders above, and those in earlier rows here. */
const UPPER_LAYERS = [
  ['desktop', 'codegen', 'recipes'],
  ['trace', 'debugging', 'coverage'],
  ['recorder', 'explore'],
  ['inspector'],
  ['start', 'agent'],
  ['fixtures'],
  ['runner'],
  ['index', 'cli'],
];

const allowed = Object.entries(FOLDERS).concat(
  UPPER_LAYERS.flatMap((layer, row) =>
    layer.map((name) => [name, [...Object.keys(FOLDERS), ...UPPER_LAYERS.slice(0, row).flat()]]),
  ),
);
const inFolders = (names) => `^src/(${names.join('|')})(/|\\.ts$)`;

export default {
  forbidden: [
    ...allowed.map(([name, below]) => ({
      name: `imports-of-${name}`,
      severity: 'error',
      from: { path: inFolders([name]) },
      to: { path: '^src/', pathNot: inFolders([name, ...below]) },
    })),
    {
      name: 'folder-without-a-layer',
      severity: 'error',
      from: { pathNot: inFolders(allowed.map(([name]) => name)) },
      to: {},
    },
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    {
      name: 'playwright-stays-at-the-edge',
      severity: 'error',
      from: { pathNot: inFolders(['sources/pages', 'fixtures', 'runner']) },
      to: { path: 'node_modules/@?playwright' },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default', 'types'] },
  },
};
