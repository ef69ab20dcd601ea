// The DevTools protocol over two named pipes, which only this user can open. A message is JSON and a zero byte.
import { constants, existsSync, openSync } from 'node:fs';
import { Socket } from 'node:net';
import type { ConnectOverCDPTransport } from '@playwright/test';

/** Chromium reads descriptor 3 and writes 4. Opened both ways, neither waits for the other side, or ever ends. */
const OPEN_PIPES = 'command -p mkfifo -m 600 "$0.in" "$0.out" && exec "$@" 3<>"$0.in" 4<>"$0.out"';

export function withPipes(argv: string[], stem: string): string[] {
  return ['/bin/sh', '-c', OPEN_PIPES, stem, ...argv];
}

export function hasPipes(stem: string): boolean {
  return existsSync(`${stem}.out`);
}

export function pipeTransport(stem: string): ConnectOverCDPTransport {
  const { O_RDONLY, O_RDWR, O_NONBLOCK } = constants;
  const output = new Socket({ fd: openSync(`${stem}.in`, O_RDWR | O_NONBLOCK), readable: false });
  const input = new Socket({ fd: openSync(`${stem}.out`, O_RDONLY | O_NONBLOCK), writable: false });
  const transport: ConnectOverCDPTransport = {
    send: (message) => void output.write(`${JSON.stringify(message)}\0`),
    close: () => void input.destroy(),
  };
  let rest = '';
  input.setEncoding('utf8').on('data', (text: string) => {
    const messages = text.split('\0');
    messages[0] = rest + messages[0];
    rest = messages.pop() ?? '';
    // Playwright expects the handlers of one message to have run before the next comes.
    for (const message of messages) setImmediate(() => transport.onmessage?.(JSON.parse(message)));
  });
  output.on('error', transport.close);
  input.on('error', transport.close).on('close', () => {
    output.destroy();
    setImmediate(() => transport.onclose?.());
  });
  return transport;
}
