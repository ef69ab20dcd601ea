// Sends a recipe's steps to a host, as they are.

import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../base/errors.js';
import { saveFile } from '../base/files.js';
import { pollAtIntervals } from '../base/poll.js';
import { encodePng, readPng } from '../model/image/png.js';
import { HostClient } from '../sources/gpui/protocol/client.js';
import { discover } from '../sources/gpui/protocol/discovery.js';
import { DEFAULT_ADDRESS, HostError, type HostOperation, isSwitchedOn } from '../sources/gpui/protocol/protocol.js';
import { flattenWire, roleOf } from '../sources/gpui/wire.js';
import { matcherFieldsIn } from './checks.js';
import type { Plan } from './plan.js';
import { type Receipt, type RecipeRunner, type RunOptions, runPlan, validateRun } from './run.js';
import { scrollUntil } from './scroll-until.js';

/** A host may have been started only just before. */
const CONNECT = { limit: 8000, interval: 50 };

export interface HostOptions {
  addr?: string;
  token?: string;
  allowRemote?: boolean;
  /** The name of a host that has announced itself. */
  connect?: string;
}

async function send(client: HostClient, operation: HostOperation): Promise<unknown> {
  let refusal: unknown;
  const reply = await pollAtIntervals(CONNECT, () =>
    client.request(operation).catch((error) => {
      if (!(error instanceof HostError) || error.code !== 'connect_failed') throw error;
      refusal = error;
      return undefined;
    }),
  );
  if (!reply) throw refusal;
  return reply.result;
}

async function focusedField(client: HostClient): Promise<string | undefined> {
  return flattenWire((await client.snapshot()).nodes).findLast((node) => node.focused && roleOf(node) === 'textbox')
    ?.id;
}

/** A form for a code moves the focus on with each character, and the next one goes there. */
async function typeSlowly(client: HostClient, { key_delay_ms: delay, ...operation }: HostOperation): Promise<void> {
  const [first = '', ...rest] = String(operation.text);
  // It waits for a host that has only just been started.
  await send(client, { op: 'hello' });
  let [target, focus] = [operation.target, await focusedField(client)];
  await send(client, { ...operation, text: first });
  for (const [index, text] of rest.entries()) {
    await sleep(Number(delay));
    try {
      const now = await focusedField(client);
      // A host need not give the focus to what it types into, so only a move counts.
      if (now !== undefined && now !== focus) target = now;
      focus = now;
      // The first character has changed the fingerprint.
      await send(client, { ...operation, target, text, expect_fingerprint: undefined });
    } catch (error) {
      throw new HostError('host_error', `After ${index + 1} characters: ${messageOf(error)}`);
    }
  }
}

function refusalOf(operation: HostOperation): string | undefined {
  // A host would ignore a field that is not in its protocol, and pass.
  const [foreign] = Object.keys(matcherFieldsIn(operation));
  if (foreign) return `a host does not know the field "${foreign}". Launch the app, with -- COMMAND`;
  return typeof operation.target === 'object'
    ? 'a host takes only an id as "target". Launch the app, with -- COMMAND'
    : undefined;
}

function driverFor(client: HostClient): RecipeRunner {
  return {
    refusalOf,
    run(operation) {
      if (operation.op === 'scroll_until') return scrollUntil(client, operation);
      return operation.key_delay_ms ? typeSlowly(client, operation) : send(client, operation);
    },
    // The host writes only into a folder of its own.
    async capture(path) {
      const { result } = await client.request({ op: 'screenshot', path: basename(path) });
      const image = await readPng(String((result as { path?: unknown } | null)?.path), "The host's screenshot");
      await saveFile(path, encodePng(image));
      return path;
    },
    isConnected: () => client.isConnected,
  };
}

/** What is not given comes from the protocol's environment variables. */
export async function runOnHost(plan: Plan, options: HostOptions & RunOptions): Promise<Receipt> {
  validateRun(plan, refusalOf, options);
  const { env } = process;
  const token = options.token || env.GPUI_AGENT_TOKEN;
  if (!token)
    throw new HostError(
      'unauthorized',
      "A recipe needs the host's token, in GPUI_AGENT_TOKEN or --token. To launch an app, add -- COMMAND.",
    );
  const address = options.connect ? discover(options.connect) : options.addr || env.GPUI_AGENT_ADDR || DEFAULT_ADDRESS;
  const client = new HostClient({
    address,
    token,
    allowRemote: options.allowRemote || isSwitchedOn(env.GPUI_AGENT_ALLOW_REMOTE),
  });
  return runPlan(plan, driverFor(client), options).finally(() => client.close());
}
