// Joins an app's embedded host: one that is being launched, or one that runs.

import { randomBytes } from 'node:crypto';
import { HandsError, TimeoutError } from '../../base/errors.js';
import { freePort } from '../../base/free-port.js';
import { poll } from '../../base/poll.js';
import { listensOn } from '../../base/processes.js';
import type { Progress } from '../../base/progress.js';
import { validateOptions } from '../../base/validate.js';
import type { Ports } from '../../engine/ports.js';
import type { Scope } from '../../engine/target.js';
import type { HostAddress } from '../../model/embedded-host.js';
import { HostLink, makePlaceholderWindow } from '../../sources/gpui/link.js';
import type { HostClient } from '../../sources/gpui/protocol/client.js';
import { HostError, parseAddress } from '../../sources/gpui/protocol/protocol.js';
import type { Hello } from '../../sources/gpui/protocol/replies.js';
import type { Backend } from '../backend.js';
import type { AppProcess } from '../process/app-process.js';
import { bareScope } from '../scopes.js';

const RETRY_INTERVAL = 20;

/** One whose process hands does not know. */
export interface OutsideHost {
  backend: Backend;
  scope: Scope;
  link: HostLink;
}

/** A free loopback port and a fresh token. */
export async function reserveHost(): Promise<HostAddress> {
  return { address: `127.0.0.1:${await freePort()}`, token: randomBytes(32).toString('hex') };
}

export function hostVariables({ address, token }: HostAddress): NodeJS.ProcessEnv {
  return { GPUI_AGENT: '1', GPUI_AGENT_ALLOW_RELEASE: '1', GPUI_AGENT_ADDR: address, GPUI_AGENT_TOKEN: token };
}

/** Undefined if `hasEnded` comes true first. */
async function waitForHello(
  { changes, health }: Pick<Ports, 'changes' | 'health'>,
  client: HostClient,
  progress: Progress,
  hasEnded = (): boolean => false,
): Promise<Hello | undefined> {
  progress.log(`waiting for the host at ${client.address}`);
  let problem = '';
  const outcome = await poll(changes, { progress, interval: RETRY_INTERVAL }, async () => {
    if (hasEnded()) return { hello: undefined };
    health.check();
    const answer = await client.hello().catch((error) => {
      if (error instanceof HostError && error.code === 'connect_failed') return error;
      throw error;
    });
    if (!(answer instanceof HostError) && answer.ready) return { hello: answer };
    problem = answer instanceof HostError ? answer.message : `The host ${answer.app} says that it is not ready.`;
    return undefined;
  });
  if (outcome) return outcome.hello;
  throw new TimeoutError(`${progress.timeoutError().message} ${problem}`);
}

/** Its schemas take a tenth of a second to load, and few tests have a host. */
async function clientFor(host: HostAddress): Promise<HostClient> {
  return new (await import('../../sources/gpui/protocol/client.js')).HostClient(host);
}

function link(process: AppProcess, client: HostClient, { app, platform }: Hello): void {
  if (platform !== 'desktop') process.placeholderWindow = makePlaceholderWindow(app);
  process.link = new HostLink(client, () => process.windows(), true);
  process.backend.embeddedHosts.links.add(process.link);
}

/** False if the app has ended first. */
export async function joinLaunched(process: AppProcess, host: HostAddress, progress: Progress): Promise<boolean> {
  const client = await clientFor(host);
  const hasEnded = (): boolean => process.hasEnded || process.crash !== undefined;
  const hello = await waitForHello(process.ports, client, progress, hasEnded).catch(async (error: Error) => {
    client.close();
    await process.confirm().catch(() => {});
    if (hasEnded()) return undefined;
    error.message += process.describeOutput();
    throw error;
  });
  if (hello) link(process, client, hello);
  return hello !== undefined;
}

/** `owner` is the app that the caller has named. Otherwise it is the one that listens there, if hands has launched it. */
export async function joinRunning(
  backend: Backend,
  processes: AppProcess[],
  { host, owner }: { host: HostAddress; owner?: AppProcess },
  progress: Progress,
): Promise<AppProcess | OutsideHost> {
  if (typeof host?.address !== 'string')
    throw new HandsError('invalid_argument', "embedded must be such as { address: '127.0.0.1:17421', token }.");
  validateOptions('embedded', host, ['address', 'token', 'allowRemote']);
  const client = await clientFor(host);
  const hello = (await waitForHello(backend.ports, client, progress).catch((error) => {
    client.close();
    throw error;
  })) as Hello;
  const { port, isLoopback } = parseAddress(host.address);
  const process =
    owner ?? processes.find((each) => isLoopback && each.windows().some(({ pid }) => listensOn(pid, port)));
  if (process) {
    link(process, client, hello);
    return process;
  }
  const windows = [makePlaceholderWindow(hello.app)];
  const outside = new HostLink(client, () => windows, false);
  backend.embeddedHosts.links.add(outside);
  return { scope: { ...bareScope(backend.ports), windows: outside.windows }, link: outside, backend };
}
