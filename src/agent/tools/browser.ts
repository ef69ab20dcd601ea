import { z } from 'zod';
import { withTimeLimit } from '../../base/clock.js';
import { messageOf, TimeoutError } from '../../base/errors.js';
import { Progress } from '../../base/progress.js';
import { awaited } from '../../codegen/statements.js';
import { appVariable, type Code, code, methodCode, valueCode } from '../../model/code.js';
import { allSecrets, maskAndShorten } from '../../model/secrets/secrets.js';
import { type BrowserContext, connectTo, isPageTimeout, type Page } from '../../sources/pages/connection.js';
import { findConsentingBrowser, HOW_TO_ALLOW, usualDataFolders } from '../../sources/pages/consent.js';
import type { Agent } from '../agent.js';
import { APP, TIMEOUT } from '../elements.js';
import { AgentError } from '../errors.js';
import { quote } from '../state.js';
import { defineTool, type Tool } from './define.js';

const DEFAULT_TIMEOUT = 10_000;
const CONSENT_TIMEOUT = 50_000;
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
    'attach',
    'detach',
    'snapshot',
    'click',
    'fill',
    'press',
  ]),
  tab: z.int().min(0).optional().describe('As "tabs" numbers them. Needed only while there are several'),
  url: z.string().optional().describe('For open and navigate'),
  selector: z.string().optional().describe('CSS, or a selector of Playwright such as role=button[name="Save"]'),
  text: z.string().optional().describe('For fill, and the key for press'),
  profile: z.string().optional().describe('For attach: the data folder, if it is not the usual one'),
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

function required(args: Arguments, name: 'url' | 'expression' | 'selector' | 'text'): string {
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

/** The browser that a call is about. */
interface Tabs {
  context: BrowserContext;
  all(): Promise<Page[]>;
  /** The variable of its app. The user's own browser has none, since a spec has no way to it. */
  variable?: Code;
}

async function tabsOf(agent: Agent, args: Arguments, progress: Progress): Promise<Tabs> {
  const { browser } = agent;
  if (browser && args.app === undefined) {
    if (!browser.browser()?.isConnected())
      throw new AgentError('no_app', 'The browser has gone. Attach again, or detach.');
    return { context: browser, all: async () => browser.pages() };
  }
  const { id, process } = agent.app(args.app);
  return {
    context: await process.pages.browser(progress),
    all: () => process.pages.all(progress),
    variable: appVariable(id),
  };
}

async function attach(agent: Agent, { profile }: Arguments, progress: Progress): Promise<string> {
  const folders = profile === undefined ? usualDataFolders(process.env) : [agent.path(profile)];
  const [found, other] = folders.flatMap((folder) => findConsentingBrowser(folder) ?? []);
  if (!found) throw new AgentError('not_found', `No running browser takes connections. ${HOW_TO_ALLOW}`);
  if (other)
    throw new AgentError(
      'ambiguous',
      `Several browsers take connections. Give one of these as "profile": ${folders.join(', ')}`,
    );
  await agent.browser?.browser()?.close();
  agent.browser = undefined;
  const context = await connectTo(found.endpoint).catch((error) => {
    throw new AgentError('failed', `The browser did not allow the connection. ${messageOf(error).split('\n')[0]}`);
  });
  // The user has answered after the agent had given up.
  if (progress.remaining <= 0) await context.browser()?.close();
  progress.throwIfOver();
  agent.browser = context;
  return `Attached. These are the user's own tabs and accounts. Without "app", this tool now acts on them.\n${await listTabs(context.pages())}`;
}

async function detach(agent: Agent): Promise<string> {
  await agent.browser?.browser()?.close();
  agent.browser = undefined;
  return 'Detached. The browser is still running.';
}

/** Sends input over DevTools. Resolves to the arguments of Playwright's method. */
async function sendInput(
  page: Page,
  action: 'click' | 'fill' | 'press',
  args: Arguments,
  timeout: number,
): Promise<string[]> {
  const locator = page.locator(required(args, 'selector'));
  if (action === 'click') return locator.click({ timeout }).then(() => []);
  const text = required(args, 'text');
  if ((await locator.getAttribute('type', { timeout })) === 'password')
    throw new AgentError('bad_arguments', 'It is a password field. Use set_value, or let the user type it.');
  await locator[action](text, { timeout });
  return [text];
}

async function perform(agent: Agent, args: Arguments, progress: Progress): Promise<string> {
  const { action, tab, selector } = args;
  if (action === 'attach') return attach(agent, args, progress);
  if (action === 'detach') return detach(agent);
  const { context: browser, all, variable: own } = await tabsOf(agent, args, progress);
  const pages = await all();
  // Playwright lists a page's requests only from the first time that it is asked for them.
  await Promise.all(pages.map((page) => page.requests()));
  // The caller may have given up while the connection was made.
  progress.throwIfOver();
  const variable = own ?? code``;
  const write = (receiver: Code, method: string, ...values: unknown[]): void => {
    if (progress.remaining <= 0) return;
    agent.script.add(
      own
        ? { kind: 'action', statements: [awaited(methodCode(receiver, method, ...values))] }
        : { kind: 'support', statements: [], caveat: `Left out: ${action} in the user's own browser.` },
    );
  };
  if (action === 'tabs') return listTabs(pages);
  if (action === 'open') {
    const [url, page] = [required(args, 'url'), await browser.newPage()];
    await page.requests();
    await page
      .goto(url, { timeout: progress.timeout })
      .catch((error) => page.close().then(() => Promise.reject(error)));
    write(code`(await (await ${variable}.page()).context().newPage())`, 'goto', url);
    return listTabs(await all());
  }
  const page = tab === undefined && pages.length > 1 ? undefined : pages[tab ?? 0];
  if (!page)
    throw new AgentError(
      tab === undefined ? 'ambiguous' : 'not_found',
      `Say which tab, with "tab":\n${await listTabs(pages)}`,
    );
  const pageCode = tab ? code`(await ${variable}.pages())[${valueCode(tab)}]` : code`(await ${variable}.page())`;
  if (action === 'network') return listRequests(page);
  if (action === 'snapshot') return page.locator(selector ?? 'body').ariaSnapshot({ timeout: progress.timeout });
  if (action === 'click' || action === 'fill' || action === 'press') {
    write(
      methodCode(pageCode, 'locator', selector),
      action,
      ...(await sendInput(page, action, args, progress.timeout)),
    );
    return listTabs(await all());
  }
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
  return listTabs(await all());
}

export const BROWSER_TOOL: Tool = defineTool({
  name: 'browser',
  description:
    "The pages of a Chromium or Electron app, or after attach, of the user's own Chromium, which asks them first. In a launched app, click and type with the other tools.",
  effect: 'acts',
  group: 'browser',
  input: INPUT,
  example: { action: 'evaluate', expression: 'document.title' },
  async run(agent, args) {
    const { timeout = args.action === 'attach' ? CONSENT_TIMEOUT : DEFAULT_TIMEOUT } = args;
    const result = perform(agent, args, new Progress(timeout)).catch(async (error) => {
      throw (await isPageTimeout(error)) ? new TimeoutError(messageOf(error)) : error;
    });
    const text = await withTimeLimit(timeout, result);
    if (text === undefined && args.action === 'attach')
      throw new AgentError(
        'timeout',
        `The user has not allowed the connection in ${timeout} ms. Their browser shows the question.`,
      );
    if (text === undefined)
      throw new AgentError(
        'unknown_outcome',
        `The page gave no answer in ${timeout} ms. It may show a dialog: use get_app_state.`,
      );
    const masked = allSecrets.mask(text);
    return {
      text: masked.length > MAX_LENGTH ? `${maskAndShorten(masked, MAX_LENGTH)} (${masked.length} characters)` : masked,
    };
  },
});
