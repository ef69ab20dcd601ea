// The record that a host keeps while it listens, by which a client finds it.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { HostError } from './protocol.js';

const name = z.string().nullish();
const RECORD = z.object({
  addr: z.string(),
  pid: z.int(),
  app: name,
  executable: name,
  bundle_id: name,
  connect_id: name,
});

/** The host that a client has last connected to. */
const CHOICE = z.object({ addr: z.string(), id: z.string() });

function runtimeFolder({ GPUI_AGENT_RUNTIME_DIR: own, XDG_RUNTIME_DIR: runtime }: NodeJS.ProcessEnv): string {
  const folder = own || (runtime ? join(runtime, 'gpui-agent') : join(tmpdir(), `gpui-agent-${process.getuid?.()}`));
  // Whoever writes the records decides where a client sends its token.
  const owner = statSync(folder, { throwIfNoEntry: false })?.uid ?? process.getuid?.();
  if (owner !== process.getuid?.()) throw new HostError('connect_failed', `${folder} belongs to another user.`);
  return folder;
}

function readJson<T>(path: string, schema: z.ZodType<T>): T[] {
  try {
    return [schema.parse(JSON.parse(readFileSync(path, 'utf8')))];
  } catch {
    // Its host is just now writing or removing it.
    return [];
  }
}

/** Whole or not at all, since a client removes a record that it cannot read. */
function writeJson(path: string, value: object): void {
  const partial = join(dirname(path), `.${basename(path)}.${process.pid}.tmp`);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(partial, JSON.stringify(value), { flag: 'wx' });
  renameSync(partial, path);
}

/** Returns the function that removes the record. */
export function announce(address: string, app: string, env: NodeJS.ProcessEnv): () => void {
  const path = join(runtimeFolder(env), 'hosts', `${process.pid}-${address.split(':').at(-1)}.json`);
  const names = {
    app,
    executable: basename(process.execPath),
    connect_id: env.GPUI_AGENT_CONNECT_ID?.trim() || undefined,
  };
  const withdraw = (): void => {
    process.off('exit', withdraw);
    rmSync(path, { force: true });
  };
  writeJson(path, { addr: address, pid: process.pid, ...names });
  process.on('exit', withdraw);
  return withdraw;
}

/** Returns the address of the host with that name. `last` stands for the name that was given last. */
export function discover(given: string): string {
  const folder = runtimeFolder(process.env);
  const [hosts, choicePath] = [join(folder, 'hosts'), join(folder, 'session.json')];
  const [last] = given === 'last' ? readJson(choicePath, CHOICE) : [];
  if (given === 'last' && !last) throw new HostError('connect_failed', 'No host has been chosen with --connect yet.');
  const wanted = last?.id ?? given;
  const named = (existsSync(hosts) ? readdirSync(hosts) : [])
    .flatMap((file) => (file.endsWith('.json') ? readJson(join(hosts, file), RECORD) : []))
    .filter(({ pid, addr: _, ...names }) => existsSync(`/proc/${pid}`) && Object.values(names).includes(wanted));
  const host = named.find(({ addr }) => addr === last?.addr) ?? (named.length === 1 ? named[0] : undefined);
  if (!host)
    throw new HostError(
      'connect_failed',
      `${named.length > 0 ? 'Several hosts are' : 'No host is'} named ${JSON.stringify(wanted)} in ${hosts}.`,
    );
  writeJson(choicePath, { addr: host.addr, id: wanted });
  return host.addr;
}
