import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { FirefoxPages } from '../../src/sources/atspi/toolkits/firefox/pages.js';
import { splitPackets } from '../../src/sources/atspi/toolkits/firefox/protocol.js';

/** A debugger server with one tab, which refuses the first request for its watcher. */
function serveReluctantTab(socket) {
  const send = (packet) => socket.write(`${JSON.stringify(packet).length}:${JSON.stringify(packet)}`);
  const watchers = [{ error: 'tabDestroyed' }, { actor: 'watcher' }];
  send({ from: 'root' });
  socket.on('data', (bytes) => {
    for (const { to: from, type } of splitPackets(bytes)[0]) {
      if (type === 'watchTargets')
        send({ from, type: 'target-available-form', target: { actor: 'frame', consoleActor: 'console' } });
      if (type === 'evaluateJSAsync') send({ from, type: 'evaluationResult', result: 1 });
      const reply = type === 'getWatcher' ? watchers.shift() : type === 'listTabs' && { tabs: [{ actor: 'tab' }] };
      send({ from, ...reply });
    }
  });
}

test('should count a tab that could not be attached to as unanswered, and ask it again', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'firefox-'));
  const server = createServer(serveReluctantTab).listen(join(folder, 'socket')).unref();
  await once(server, 'listening');
  const pages = new FirefoxPages(join(folder, 'socket'));
  try {
    await pages.settle();
    const [refused, ...others] = await pages.frames();
    expect(others).toEqual([]);
    await expect(refused.evaluate('1')).rejects.toThrow('Firefox refused getWatcher: tabDestroyed');
    const [attached] = await pages.frames();
    expect(await attached.evaluate('1')).toBe(1);
  } finally {
    pages.close();
    server.close();
    rmSync(folder, { recursive: true });
  }
});
