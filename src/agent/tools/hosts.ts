import { z } from 'zod';
import { appVariable } from '../../model/code.js';
import { maskAndShorten } from '../../model/secrets/secrets.js';
import { act, opensWhatItNames } from '../act.js';
import { APP, TIMEOUT } from '../elements.js';
import { methodStep } from '../steps.js';
import { defineTool, type Tool } from './define.js';

const MAX_RESULT_LENGTH = 4000;

const invoke = defineTool({
  name: 'invoke',
  description: 'Runs a command of an app that was launched with "embedded", and gives its result.',
  effect: 'acts',
  group: 'embedded',
  input: { ...APP, name: z.string().min(1), args: z.record(z.string(), z.unknown()).optional(), ...TIMEOUT },
  example: { name: 'todo.add', args: { title: 'Buy tea' } },
  async run(agent, { name, args, timeout, ...rest }) {
    const app = agent.app(rest.app);
    const { statement, run } = methodStep(app.app, appVariable(app.id), 'invoke', name, args);
    let result: unknown;
    const keepResult = async (): Promise<void> => {
      result = await run();
    };
    const how = { timeout, expects: opensWhatItNames() };
    const { text, proposal } = await act(
      agent,
      { app, view: await agent.readView(app) },
      [{ statement, run: keepResult }],
      how,
    );
    const told = result === undefined ? [] : [`Result: ${maskAndShorten(JSON.stringify(result), MAX_RESULT_LENGTH)}`];
    return { text: [...told, text].join('\n'), data: { result }, proposal };
  },
});

const keybinding = defineTool({
  name: 'keybinding',
  description: 'Runs a keybinding of an app that was launched with "embedded". Without "id", lists them.',
  effect: 'acts',
  group: 'embedded',
  input: {
    ...APP,
    id: z.string().optional(),
    confirm: z.boolean().optional().describe('Needed for a dangerous one'),
    scope: z.enum(['focused', 'global']).optional(),
    chord: z.string().optional().describe('Fails unless it is bound to this'),
    ...TIMEOUT,
  },
  example: { id: 'file.new' },
  async run(agent, { id, confirm, scope, chord, timeout, ...rest }) {
    const app = agent.app(rest.app);
    if (id === undefined) {
      const keybindings = await app.app.keybindings({ timeout });
      const lines = keybindings.map(
        (each) => `${each.id} ${each.chord} ${each.scope}${each.dangerous ? ' [dangerous]' : ''}`,
      );
      return { text: lines.join('\n') || 'It has none.', data: { keybindings } };
    }
    const steps = [methodStep(app.app, appVariable(app.id), 'keybinding', id, { confirm, scope, chord })];
    return act(agent, { app, view: await agent.readView(app) }, steps, { timeout, expects: opensWhatItNames() });
  },
});

export const HOST_TOOLS: Tool[] = [invoke, keybinding];
