// Lets a connection of dbus-next receive file descriptors. The addon reads its socket in place of Node.js.

import type { EventEmitter } from 'node:events';
import { closeSync } from 'node:fs';
import type { Socket } from 'node:net';
import { addon } from '../../setup/native/addon.js';

export type Connection = EventEmitter & { stream: Socket };

/** For a connection that is still opening. Returns the function that gives the descriptors of the next message. */
export function acceptDescriptors(connection: Connection): () => number[] {
  // With this flag dbus-next asks the bus for descriptors. Later on it would make it write objects, and not bytes.
  const socket = Object.assign(connection.stream, { supportsUnixFd: true, _read: () => {} });
  connection.prependOnceListener('connect', () => Object.assign(socket, { supportsUnixFd: false }));
  const waiting: number[][] = [];
  const receive = (bytes?: Buffer, descriptors: number[] = []): void => {
    if (!bytes || socket.destroyed) {
      for (const descriptor of [...descriptors, ...waiting.splice(0).flat()]) closeSync(descriptor);
      socket.destroy();
      return;
    }
    if (!socket.supportsUnixFd) waiting.push(descriptors);
    socket.push(bytes);
  };
  socket.once('connect', () =>
    addon().receiveMessages((socket as unknown as { _handle: { fd: number } })._handle.fd, receive),
  );
  return () => {
    const descriptors = waiting.shift() ?? [];
    // A method has to use its descriptor, or to open the file anew, before it first waits.
    for (const descriptor of descriptors) setImmediate(closeSync, descriptor);
    return descriptors;
  };
}
