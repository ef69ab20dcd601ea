import { z } from 'zod';
import { withTimeLimit } from '../../base/clock.js';
import { messageOf, TimeoutError } from '../../base/errors.js';
import { Progress } from '../../base/progress.js';
import { awaited } from '../../codegen/statements.js';
import { type Code, code, methodCode, sourceCode, valueCode } from '../../model/code.js';
import { maskAndShorten } from '../../model/secrets/secrets.js';
import { isPageTimeout, type Page } from '../../sources/pages/connection.js';
import type { Agent, OpenApp } from '../agent.js';
import { APP, TIMEOUT } from '../elements.js';
import { AgentError } from '../errors.js';
import { quote } from '../state.js';
import { defineTool, type Tool } from './define.js';

const DEFAULT_TIMEOUT = 10_000;
const MAX_LENGTH = 20_000;
const MAX_REQUESTS = 100;

const INPUT = {
  ...APP,
  action: z.enum([
    'tabs',
    'open',
    'select',
    'close',
    'navigate',
    'back',
    'forward',
    'reload',
    'html',
    'evaluate',
    'network',
  ]),
  tab: z.int().min(0).optional().describe('As "tabs" numbers them. Needed only while there are several'),
  url: z.string().optional().describe('For open and navigate'),
  selector: z.string().optional().describe('For html: CSS'),
  expression: z.string().optional().describe('For evaluate: JavaScript'),
  ...TIMEOUT,
};

type Arguments = z.output<z.ZodObject<typeof INPUT>>;

const MOVES = {
  select: 'bringToFront',
  close: 'close',
  back: 'goBack',
  forward: 'goForward',
  reload: 'reload',
} as const;

function required(args: Arguments, name: 'url' | 'expression'): string {
  const value = args[name];
  if (value === undefined) throw new AgentError('bad_arguments', `The action "${args.action}" needs "${name}".`);
  return value;
}

async function listTabs(pages: Page[]): Promise<string> {
  const lines = pages.map(
    async (page, index) => `${index} ${quote(await page.title().catch(() => ''))} ${maskAndShorten(page.url(), 200)}`,
  );
  return (await Promise.all(lines)).join('\n') || 'No tab is open.';
}

async function listRequests(page: Page): Promise<string> {
  const lines = (await page.requests()).slice(-MAX_REQUESTS).map((request) => {
    const status =
      [request.existingResponse()?.status(), request.failure()?.errorText].filter(Boolean).join(' ') || 'pending';
    return `${request.method()} ${maskAndShorten(request.url(), 200)} ${status}`;
  });
  return lines.join('\n') || 'None since this tool was first used.';
}

async function perform(
  { script }: Agent,
  { app, id, process }: OpenApp,
  args: Arguments,
  progress: Progress,
): Promise<string> {
  const { action, tab, selector } = args;
  const browser = await process.pages.browser(progress);
  const pages = await app.pages();
  // Playwright lists a page's requests only from the first time that it is asked for them.
  await Promise.all(pages.map((page) => page.requests()));
  // The caller may have given up while the connection was made.
  progress.throwIfOver();
  const variable = sourceCode(id);
  const write = (receiver: Code, method: string, ...values: unknown[]): void => {
    if (progress.remaining > 0) script.add(awaited(methodCode(receiver, method, ...values)));
  };
  if (action === 'tabs') return listTabs(pages);
  if (action === 'open') {
    const [url, page] = [required(args, 'url'), await browser.newPage()];
    await page.requests();
    await page
      .goto(url, { timeout: progress.timeout })
      .catch((error) => page.close().then(() => Promise.reject(error)));
    write(code`(await (await ${variable}.page()).context().newPage())`, 'goto', url);
    return listTabs(await process.pages.all(progress));
  }
  const page = tab === undefined && pages.length > 1 ? undefined : pages[tab ?? 0];
  if (!page)
    throw new AgentError(
      tab === undefined ? 'ambiguous' : 'not_found',
      `Say which tab, with "tab":\n${await listTabs(pages)}`,
    );
  const pageCode = tab ? code`(await ${variable}.pages())[${valueCode(tab)}]` : code`(await ${variable}.page())`;
  if (action === 'network') return listRequests(page);
  if (action === 'html')
    return selector
      ? (await page.locator(selector).evaluateAll((all) => all.map((each) => each.outerHTML))).join('\n') ||
          'Nothing matches.'
      : page.content();
  if (action === 'evaluate') {
    const expression = required(args, 'expression');
    const result = await page.evaluate(expression);
    write(pageCode, 'evaluate', expression);
    return JSON.stringify(result) ?? 'undefined';
  }
  if (action === 'navigate') await page.goto(required(args, 'url'), { timeout: progress.timeout });
  else {
    const before = page.url();
    if ((await page[MOVES[action]]()) === null && action !== 'reload' && page.url() === before)
      throw new AgentError('failed', `There is no page to go ${action} to.`);
  }
  if (action === 'navigate') write(pageCode, 'goto', args.url);
  else write(pageCode, MOVES[action]);
  return listTabs(await process.pages.all(progress));
}

export const BROWSER_TOOL: Tool = defineTool({
  name: 'browser',
  description:
    'The pages of a Chromium or Electron app: tabs, navigation, HTML, JavaScript and requests. To click and type, use the other tools.',
  effect: 'acts',
  input: INPUT,
  example: { action: 'evaluate', expression: 'document.title' },
  async run(agent, args) {
    const { timeout = DEFAULT_TIMEOUT } = args;
    const result = perform(agent, agent.app(args.app), args, new Progress(timeout)).catch(async (error) => {
      throw (await isPageTimeout(error)) ? new TimeoutError(messageOf(error)) : error;
    });
    const text = await withTimeLimit(timeout, result);
    if (text === undefined)
      throw new AgentError(
        'unknown_outcome',
        `The page gave no answer in ${timeout} ms. It may show a dialog: use get_app_state.`,
      );
    const masked = agent.ports.secrets.mask(text);
    return {
      text: masked.length > MAX_LENGTH ? `${maskAndShorten(masked, MAX_LENGTH)} (${masked.length} characters)` : masked,
    };
  },
});
