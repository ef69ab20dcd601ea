// A client of the probe's protocol that shares no code with hands.
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

export function variableOf(pid, name) {
  const variables = readFileSync(`/proc/${pid}/environ`, 'utf8').split('\0');
  return variables.find((each) => each.startsWith(`${name}=`))?.slice(name.length + 1);
}

export function socketsOf(pid) {
  const folder = variableOf(pid, 'HANDS_PROBE');
  return readdirSync(folder)
    .filter((name) => name.startsWith(`${pid}-`))
    .map((name) => join(folder, name));
}

export async function connectToProbe(pid) {
  const socket = connect(socketsOf(pid)[0]).on('error', () => {});
  await once(socket, 'connect');
  const [waiting, events] = [[], []];
  createInterface({ input: socket })
    .on('error', () => {})
    .on('line', (line) => {
      const message = JSON.parse(line);
      if (message.event) events.push(message);
      else waiting.shift()(message);
    });
  const ask = (line) =>
    new Promise((resolve) => {
      waiting.push(resolve);
      socket.write(Buffer.concat([Buffer.from(line), Buffer.from('\n')]));
    });
  return { socket, events, ask };
}

/** The path of a locator's widget on the accessibility bus, which no public member gives. */
export async function pathOf(locator) {
  const { scope } = locator.constructor.targetOf(locator);
  const box = await locator.boundingBox();
  const { windows } = await scope.ports.tree.read(scope.windows(), new Set(), 'fresh');
  const find = (node) =>
    node.role !== 'generic' && JSON.stringify(node.box) === JSON.stringify(box)
      ? node
      : node.children.map(find).find(Boolean);
  return windows
    .map(find)
    .find(Boolean)
    .driver.key.replace(/^[^/]*/, '');
}
