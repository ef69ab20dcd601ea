import type { Socket } from 'node:net';

/** Makes all that is written in this turn of the event loop leave in one system call. */
export function batchWrites(socket: Socket): void {
  if (socket.writableCorked) return;
  socket.cork();
  process.nextTick(() => socket.uncork());
}
