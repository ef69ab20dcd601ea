// The gpui-agent wire protocol, version 2, as far as both of its sides need it.

import { createHmac } from 'node:crypto';
import { BlockList, isIP, type Socket } from 'node:net';

export const VERSION = 2;
export const DEFAULT_ADDRESS = '127.0.0.1:17421';
export const MAX_LINE_BYTES = 1024 * 1024;

/** An operation with its fields, without the envelope. */
export interface HostOperation {
  op: string;
  [field: string]: unknown;
}

/** `code` is one of the protocol's, or `connect_failed`, `connection_closed` or `bad_response`. */
export class HostError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** A request that changes something has been sent, and no answer has come. */
export class UnansweredError extends HostError {}

const CODES_BY_TEXT: [RegExp, string][] = [
  [/^(automation token required|invalid automation token|token must not be sent)/, 'unauthorized'],
  [/^bad (json|request)/, 'bad_request'],
  [/^unsupported (protocol|challenge) version/, 'unsupported_version'],
  [/^events unsupported/, 'unsupported_op'],
  [/^node `.*` (\w+: expected |exists but should be absent)/s, 'assert_failed'],
  [/^node `.*` not found/s, 'not_found'],
  [/^duplicate id `/, 'duplicate_id'],
  [/^mailbox full/, 'mailbox_full'],
  [/^(wait(_until)? timed out|timed out waiting)/, 'timeout'],
];

const NAMED_CODE =
  /^(unsupported_op|stale_target|target_gone|(?:virtual|keybinding|screenshot|scroll|in_viewport)_unavailable):/;

/** A core host sends only the text. */
export function codeOfText(text: string): string {
  return NAMED_CODE.exec(text)?.[1] ?? CODES_BY_TEXT.find(([pattern]) => pattern.test(text))?.[1] ?? 'host_error';
}

export function isSwitchedOn(variable: string | undefined): boolean {
  return /^(1|true|yes|on)$/i.test(variable ?? '');
}

export function authFor(token: string, nonce: string): string {
  return createHmac('sha256', token).update(Buffer.from(nonce, 'hex')).digest('hex');
}

export function isQuit({ id, chord = '' }: { id: string; chord?: string }): boolean {
  return /(^|\.)quit$/i.test(id) || /^(cmd|super|meta|win)-q$/.test(normalizeChord(chord));
}

export function normalizeChord(chord: string): string {
  return chord.trim().toLowerCase().replace(/\s+/g, '-').replace('command', 'cmd').replace('control', 'ctrl');
}

const IPV6_LOOPBACK = new BlockList();
IPV6_LOOPBACK.addAddress('::1', 'ipv6');

/** Only numeric ones, since a name may resolve to anything. */
export function parseAddress(address: string): { host: string; port: number; isLoopback: boolean } {
  const [, v6, v4, port] = /^(?:\[(.+)\]|([^:]+)):(\d{1,5})$/.exec(address) ?? [];
  const host = v6 ?? v4 ?? '';
  if (isIP(host) !== (v6 ? 6 : 4) || Number(port) > 65_535)
    throw new Error(`The address must be numeric, such as ${DEFAULT_ADDRESS}, not ${JSON.stringify(address)}.`);
  return { host, port: Number(port), isLoopback: v6 ? IPV6_LOOPBACK.check(v6, 'ipv6') : host.startsWith('127.') };
}

/** Skips blank lines, and stops at one that is over the limit, which `readline` would hold whole. */
export function readLines(socket: Socket, onLine: (line: string) => void, onTooLong: () => void): void {
  let rest = '';
  const onData = (text: string): void => {
    const lines = (rest + text).split('\n');
    rest = lines.at(-1) ?? '';
    for (const [index, line] of lines.entries()) {
      if (Buffer.byteLength(line) > MAX_LINE_BYTES) {
        socket.off('data', onData);
        onTooLong();
        return;
      }
      if (index < lines.length - 1 && line.trim()) onLine(line);
    }
  };
  socket.setEncoding('utf8').on('data', onData);
}
