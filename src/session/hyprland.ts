// The Hyprland that this user runs.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createConnection } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { processState } from '../base/processes.js';

/** Hyprland takes a long time to load a plugin on a slow machine, and answers only then. */
const REPLY_DEADLINE = 60_000;

export interface Hyprland {
  folder: string;
  /** The paths of its Wayland socket, and of the plugin's. */
  display: string;
  seatSocket: string;
}

export function runtimeFolder(): string {
  return process.env.XDG_RUNTIME_DIR || `/run/user/${process.getuid?.()}`;
}

function instanceIn(folder: string): Hyprland | undefined {
  const lock = join(folder, 'hyprland.lock');
  const [pid, display] = existsSync(lock) ? readFileSync(lock, 'utf8').split('\n') : [];
  if (!pid || !display || !processState(pid)) return undefined;
  return { folder, display: join(runtimeFolder(), display), seatSocket: join(folder, 'hands/seat') };
}

/** MCP clients and SSH do not pass on the variable that names it. */
export function runningHyprlands(): Hyprland[] {
  const [root, named] = [join(runtimeFolder(), 'hypr'), process.env.HYPRLAND_INSTANCE_SIGNATURE];
  const signatures = named ? [named] : existsSync(root) ? readdirSync(root) : [];
  return signatures.flatMap((signature) => instanceIn(join(root, signature)) ?? []);
}

export function findHyprland(): Hyprland {
  const [only, other] = runningHyprlands();
  if (!only) throw new Error('No Hyprland is running. A live desktop needs one; a private seat does not.');
  if (other) throw new Error('Several Hyprlands are running. Name one in HYPRLAND_INSTANCE_SIGNATURE.');
  return only;
}

/** As hyprctl, which gives up after five seconds on a command that then still runs. */
export async function askHyprland({ folder }: Hyprland, command: string): Promise<string> {
  const socket = createConnection(join(folder, '.socket.sock'));
  socket.setTimeout(REPLY_DEADLINE, () => socket.destroy(new Error('Hyprland does not answer.')));
  socket.write(command);
  return (await text(socket)).trim();
}

/** As Hyprland names it, where a bare word is not a name. */
export function validateWorkspace(given: string | number): string {
  if (!/^([1-9]\d{0,5}|((name|special):)?\p{L}[\p{L}\p{N}_+-]{0,20})$/u.test(String(given)))
    throw new Error(`workspace must be such as '3' or 'special:tests', not ${JSON.stringify(given)}.`);
  return String(given).replace(/^(?!\d|name:|special:)/, 'name:');
}
