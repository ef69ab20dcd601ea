import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mock } from 'node:test';
import { expect, test } from '@playwright/test';
import { CALL_DEADLINE } from '../../src/session/dbus/bus-errors.js';
import { Probe } from '../../src/sources/probe/probe.js';

test('should take back a guard that a hung app has not answered for', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'hands-'));
  const server = createServer().listen(join(folder, '1-qt'));
  const accepted = once(server, 'connection');
  mock.timers.enable({ apis: ['setTimeout'] });
  const probe = await Probe.connect(`${folder}/1-`, { toolkit: 'qt', watches: {} }, () => {});
  const verdict = probe.guardKey('/field');
  mock.timers.tick(CALL_DEADLINE);
  mock.timers.reset();
  const [socket] = await accepted;
  let received = '';
  socket.on('data', (bytes) => {
    received += bytes;
  });
  try {
    await expect(verdict).rejects.toThrow('guard-key');
    await expect.poll(() => received).toBe('hello\nguard-key /field\ndisarm\n');
  } finally {
    socket.destroy();
    server.close();
    rmSync(folder, { recursive: true });
  }
});
