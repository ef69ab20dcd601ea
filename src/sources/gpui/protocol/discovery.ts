// Finds a host by the record that it keeps while it listens.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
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

function readRecord(path: string): z.output<typeof RECORD>[] {
  try {
    return [RECORD.parse(JSON.parse(readFileSync(path, 'utf8')))];
  } catch {
    // Its host is just now writing or removing it.
    return [];
  }
}

export function discover(wanted: string): string {
  const { GPUI_AGENT_RUNTIME_DIR: own, XDG_RUNTIME_DIR: runtime } = process.env;
  const folder = join(
    own || (runtime ? join(runtime, 'gpui-agent') : join(tmpdir(), `gpui-agent-${process.getuid?.()}`)),
    'hosts',
  );
  const [first, ...others] = (existsSync(folder) ? readdirSync(folder) : [])
    .flatMap((file) => readRecord(join(folder, file)))
    .filter(({ pid, addr: _, ...names }) => existsSync(`/proc/${pid}`) && Object.values(names).includes(wanted));
  if (first && others.length === 0) return first.addr;
  throw new HostError(
    'connect_failed',
    `${first ? 'Several hosts are' : 'No host is'} named ${JSON.stringify(wanted)} in ${folder}.`,
  );
}
