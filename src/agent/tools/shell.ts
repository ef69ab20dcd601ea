// What a desktop's shell shows beside the windows: tray icons and notifications.

import { z } from 'zod';
import { awaited, DESKTOP, EXPECT } from '../../codegen/statements.js';
import { Locator } from '../../locators/locator.js';
import { code, methodCode, valueCode } from '../../model/code.js';
import { textMatcher } from '../../model/text-match.js';
import { queryCode } from '../../selectors/print.js';
import { ANY_ENTRY } from '../../selectors/steps/menu.js';
import { act, opensWhatItNames } from '../act.js';
import { APP, TIMEOUT } from '../elements.js';
import { AgentError } from '../errors.js';
import { describeNotice } from '../side-effects.js';
import { quote } from '../state.js';
import { type AgentStep, methodStep } from '../steps.js';
import { defineTool, type Tool } from './define.js';

const tray = defineTool({
  name: 'tray',
  description:
    'Lists the tray icons with their menus. With "path" it runs a command of one, and with "activate" clicks it.',
  effect: 'acts',
  group: 'desktop',
  input: {
    ...APP,
    title: z.string().optional().describe('Of the icon, if there are several'),
    path: z.array(z.string()).min(1).optional(),
    activate: z.boolean().optional(),
    ...TIMEOUT,
  },
  example: { path: ['Preferences...'] },
  async run(agent, { title, path, activate, timeout, ...args }) {
    const icons = agent.desktop.tray;
    if (!path && !activate) {
      const lines: string[] = [];
      for (const name of await icons.item(title).allTextContents()) {
        const icon = icons.item(name, { exact: true });
        const entries = await icon.menu(ANY_ENTRY).allTextContents();
        lines.push(
          `${quote(name)} [${await icon.status()}]: ${entries.map((each) => quote(each)).join(', ') || 'no menu'}`,
        );
      }
      return { text: lines.join('\n') || 'There is no tray icon.' };
    }
    const [app, icon] = [agent.app(args.app), icons.item(title)];
    const entry = path && icon.menu(...path);
    const variable = queryCode(Locator.targetOf(entry ?? icon).query, DESKTOP);
    const step = entry ? methodStep(entry, variable, 'click') : methodStep(icon, variable, 'activate');
    return act(agent, { app, view: await agent.readView(app) }, [step], { timeout, expects: opensWhatItNames() });
  },
});

const notification = defineTool({
  name: 'notification',
  description: 'Lists the open notifications. With "title" it clicks one, or its button "action", or closes it.',
  effect: 'acts',
  group: 'desktop',
  input: { ...APP, title: z.string().optional(), action: z.string().optional(), close: z.boolean().optional() },
  example: { title: 'Moved to the trash', action: 'Undo' },
  async run(agent, { title: wanted, action, close, ...args }) {
    const open = agent.backend.shell.notifications.open.map(describeNotice).join('\n') || 'There is none.';
    if (wanted === undefined && (action || close)) throw new AgentError('bad_arguments', 'Say which, with "title".');
    if (wanted === undefined) return { text: open };
    const found = agent.desktop.notifications().findLast(({ title }) => textMatcher(wanted)(title));
    if (!found) throw new AgentError('not_found', `No notification has that title. Nothing was done.\n${open}`);
    const [all, title] = [code`${DESKTOP}.notifications()`, valueCode(found.title)];
    const isShown = code`${EXPECT}.poll(() => ${all}.map(({ title }) => title)).toContain(${title})`;
    const same = code`${all}.findLast(({ title }) => title === ${title})?`;
    const steps: AgentStep[] = [
      { statement: awaited(isShown), run: async () => {} },
      close
        ? methodStep(found, same, 'close')
        : { statement: awaited(methodCode(same, 'click', action)), run: () => found.click(action) },
    ];
    const app = agent.app(args.app);
    return act(agent, { app, view: await agent.readView(app) }, steps, { expects: opensWhatItNames() });
  },
});

export const SHELL_TOOLS: Tool[] = [tray, notification];
