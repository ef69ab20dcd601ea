// A model of an app with dialogs, settings and faults, in which a strategy takes thousands of steps in a moment.
import { ENDED } from '../../../src/explore/planner.js';

const TEXTS = 10;

const command = (key, effect = undefined) => ({ key, kind: 'command', variants: [0], effect });
const opener = (key, to, kind = 'command') => ({ key, kind, variants: [0], to });
const exit = (key, to) => opener(key, to, 'exit');
const tick = (key) => ({ key, kind: 'setting', variants: [0] });
const field = (key) => [{ key, kind: 'setting', variants: [...Array(TEXTS).keys()] }, command(`enter ${key}`)];
const menu = (name, items) => [...items.map((item) => ({ to: '', ...item })), exit(`${name} Escape`, '')];
const list = (group, to) => [
  ...[0, 1, 2].map((value) => ({ key: `${group} ${value}`, kind: 'setting', variants: [0], group, value, to })),
  exit(`${group} Escape`, to),
];
const leaving = (name, to) => ['Close', 'Escape', 'close'].map((way) => exit(`${name} ${way}`, to));
const tabs = (...others) => [...['general', 'editor', 'advanced'].map((tab) => opener(tab, tab, 'way')), ...others];
const commands = (...keys) => keys.map((key) => command(key));

const SCREENS = {
  '': [
    ...['file', 'edit', 'tools', 'help'].map((name) => opener(name, name, 'way')),
    ...['title', 'amount'].flatMap(field),
    ...['urgent', 'private', 'archived'].map(tick),
    command('add', ({ title }) => ({ 5: 'long', 6: 'unicode' })[title]),
    command('share', ({ amount }) => amount === 2 && 'zero'),
    command('sort', ({ archived }) => archived && 'sorted'),
    command('send', (state) => state.urgent && state.private && 'send'),
    ...commands('clear', 'refresh'),
    exit('quit', ENDED),
  ],
  file: menu('file', [...commands('new', 'save', 'print'), opener('export...', 'export')]),
  edit: menu('edit', [
    command('undo', ({ last }) => last === 'clear' && 'undo'),
    ...commands('redo', 'all'),
    opener('preferences...', 'general'),
  ]),
  tools: menu('tools', [command('count'), opener('convert', 'convert', 'way')]),
  convert: menu('convert', [command('upper'), command('units', ({ unit }) => unit === 2 && 'units')]),
  help: menu('help', commands('contents', 'about')),
  export: [
    opener('formats', 'formats', 'way'),
    ...field('name'),
    tick('compress'),
    command('write', ({ format, compress, name }) => (name === 1 ? 'nameless' : format === 2 && compress && 'image')),
    ...leaving('export', ''),
  ],
  formats: list('format', 'export'),
  general: tabs(tick('autosave'), tick('tips'), opener('unit list', 'unitList', 'way'), ...leaving('preferences', '')),
  unitList: list('unit', 'general'),
  editor: tabs(
    tick('wrap'),
    tick('spaces'),
    command('restore', () => 'defaults'),
    ...leaving('preferences', ''),
  ),
  advanced: tabs(
    tick('cache'),
    command('empty', ({ cache }) => cache && 'cache'),
    opener('plugins...', 'plugins'),
    ...leaving('preferences', ''),
  ),
  plugins: [
    tick('spelling'),
    tick('charts'),
    command('reload', ({ charts }) => charts && 'plugins'),
    ...leaving('plugins', 'advanced'),
  ],
};

const placeOf = (id) => (/general|editor|advanced/.test(id) ? 'preferences' : id);

/** Returns the faults that the strategy has met, and the keys of its moves. Each fault ends the app. */
export function exploreModel(strategy, steps) {
  const [met, made] = [new Set(), []];
  let [id, state, age] = [ENDED, {}, 0];
  while (made.length < steps) {
    if (id === ENDED || age++ > 80) {
      [id, state, age] = ['', {}, 0];
      strategy.restart();
    }
    const from = { id, place: placeOf(id), moves: SCREENS[id] };
    const { move, variant } = strategy.choose(from);
    const fault = move.effect?.(state);
    if (fault) met.add(fault);
    if (move.kind === 'setting')
      state[move.group ?? move.key] = move.value ?? (move.variants.length > 1 ? variant : !state[move.key]);
    if (move.kind === 'command') state.last = move.key;
    id = fault ? ENDED : (move.to ?? id);
    strategy.learn(from, move, variant, id);
    made.push(move.key);
  }
  return { met, made };
}

/** A strategy to which any move is as likely as another. */
export function randomClicking(random) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  return {
    restart() {},
    learn() {},
    choose({ moves }) {
      const move = pick(moves);
      return move && { move, variant: pick([...move.variants.keys()]) };
    },
  };
}
