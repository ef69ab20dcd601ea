// The format of a recording: JSON Lines, with a header and then one line for each object that was read.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Box } from '../../../src/model/geometry.js';
import type { SeatWindow } from '../../../src/model/window.js';
import type { Call } from '../../../src/session/dbus/bus.js';
import { NULL_PATH, type Reference, ROOT_PATH } from '../../../src/sources/atspi/constants.js';

export const RECORDINGS = fileURLToPath(new URL('recordings', import.meta.url));

/** Every recorded app has this bus name and this pid. */
export const OWNER = ':1.1';
export const PID = 1;

const PREFIX = 'org.a11y.atspi.';

/** Objects are numbered from the root, and a reference to one is written as `@` and its number. */
export const FIXED_IDS: Record<string, string> = { [ROOT_PATH]: '@0', [NULL_PATH]: '@null' };

/** The values of a reply, or the name of the D-Bus error that came in its place. */
export type Reply = unknown[] | { error: string };

export interface Recording {
  screen: Box;
  windows: SeatWindow[];
  language: string;
  /** Those that were asked about, and whether the process had loaded each. */
  libraries: Record<string, boolean>;
  /** Whether the app had a probe. The facts of an object are then under the key `facts`. */
  hasProbe?: boolean;
  /** By object, and then by `keyOf` the call. */
  objects: Record<string, Record<string, Reply>>;
}

function isPropertyRead(call: Call): boolean {
  return call.interface === 'org.freedesktop.DBus.Properties';
}

/** Such as `GetRole`, `Name` or `Text.GetText 0 -1`. */
export function keyOf(call: Call): string {
  const { body = [] } = call;
  const key = isPropertyRead(call) ? body.join('.') : [`${call.interface}.${call.member}`, ...body].join(' ');
  return key.replace(PREFIX, '').replace(/^Accessible\./, '');
}

export function idOf(path: string): string {
  return FIXED_IDS[path] ?? `@${path.slice(1)}`;
}

function isReference(value: unknown): value is Reference {
  return (
    Array.isArray(value) && value.length === 2 && typeof value[0] === 'string' && /^(:\d+\.\d+)?,\//.test(value.join())
  );
}

export function encodeReply(call: Call, body: unknown[], nameObject: (reference: Reference) => string): unknown[] {
  const encode = (value: unknown): unknown => {
    if (isReference(value)) return nameObject(value);
    return Array.isArray(value) ? value.map(encode) : value;
  };
  if (isPropertyRead(call)) return [encode((body[0] as { value: unknown }).value)];
  if (call.member === 'GetInterfaces') return (body[0] as string[]).map((name) => name.replace(PREFIX, ''));
  return body.map(encode);
}

export function decodeReply(call: Call, values: unknown[]): unknown[] {
  const decode = (value: unknown): unknown => {
    if (typeof value === 'string' && /^@(\d+|null)$/.test(value))
      return [OWNER, Object.keys(FIXED_IDS).find((path) => FIXED_IDS[path] === value) ?? `/${value.slice(1)}`];
    return Array.isArray(value) ? value.map(decode) : value;
  };
  if (isPropertyRead(call)) return [{ value: decode(values[0]) }];
  if (call.member === 'GetInterfaces') return [values.map((name) => PREFIX + name)];
  return values.map(decode);
}

export function printRecording({ objects, ...header }: Recording): string {
  return [header, ...Object.entries(objects)].map((line) => `${JSON.stringify(line)}\n`).join('');
}

export function parseRecording(text: string): Recording {
  const [header, ...objects] = text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  return { ...header, objects: Object.fromEntries(objects) };
}

/** A name is such as `debian-12/gtk4-fixture`. */
export function loadRecording(name: string): Recording {
  return parseRecording(readFileSync(join(RECORDINGS, `${name}.jsonl`), 'utf8'));
}

export function saveRecording(name: string, text: string): void {
  const file = join(RECORDINGS, `${name}.jsonl`);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

export function recordingNames(): string[] {
  const files = readdirSync(RECORDINGS, { recursive: true, encoding: 'utf8' });
  return files.flatMap((file) => /^(.*)\.jsonl$/.exec(file)?.[1] ?? []).sort();
}
