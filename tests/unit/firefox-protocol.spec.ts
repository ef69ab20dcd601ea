import assert from 'node:assert/strict';
import { test } from '@playwright/test';
import { splitPackets } from '../../src/sources/atspi/toolkits/firefox/protocol.js';
import { seeded } from '../support/seeded.js';

test("should read Firefox's packets wherever the stream is cut", () => {
  const random = seeded(41);
  const alphabet = [...'12:"é😀{'];
  for (let round = 0; round < 200; round++) {
    const sent = Array.from({ length: 1 + random(4) }, () => ({
      from: Array.from({ length: random(12) }, () => alphabet[random(alphabet.length)]).join(''),
    }));
    const texts = sent.map((packet) => JSON.stringify(packet));
    const stream = Buffer.from(texts.map((text) => `${Buffer.byteLength(text)}:${text}`).join(''));
    const received = [];
    let rest = Buffer.alloc(0);
    for (let at = 0, size = 0; at < stream.length; at += size) {
      size = 1 + random(30);
      const [packets, after] = splitPackets(Buffer.concat([rest, stream.subarray(at, at + size)]));
      received.push(...packets);
      rest = after;
    }
    assert.deepEqual([received, rest.length], [sent, 0]);
  }
});
