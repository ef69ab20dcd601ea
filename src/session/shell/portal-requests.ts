// A method of the portal that may need the user replies with a request, and later tells the result in a signal.

import type dbus from 'dbus-next';
import type { Bus } from '../dbus/bus.js';
import { PORTAL_PATH } from './notifications.js';
import { type Dictionary, type Interface, refusal, unsigned, valueIn } from './serve.js';

export const REQUEST = 'org.freedesktop.portal.Request';

export const RESPONSES = { done: 0, cancelled: 1, failed: 2 };

export function version(number: number): Pick<Interface, 'properties'> {
  return { properties: () => ({ version: unsigned(number) }) };
}

export class PortalRequests {
  #count = 0;

  constructor(private readonly bus: Bus) {}

  /** The app chooses the end of the path, so that it can listen there before it calls. */
  pathFor({ sender }: dbus.Message, options: Dictionary, kind: 'request' | 'session' = 'request'): string {
    const key = kind === 'request' ? 'handle_token' : 'session_handle_token';
    const token = valueIn<string>(options, key, 's') ?? `t${++this.#count}`;
    if (!/^\w+$/.test(token)) throw refusal('InvalidArgs', `${key} must be an element of an object path.`);
    return `${PORTAL_PATH}/${kind}/${sender.slice(1).replaceAll('.', '_')}/${token}`;
  }

  respond(destination: string, path: string, response: number, results: Dictionary = {}): void {
    const body = [response, results];
    this.bus.signal({ destination, path, interface: REQUEST, member: 'Response', signature: 'ua{sv}', body });
  }

  /** The reply of a method that needs nobody. Its request fails if `results` rejects. */
  grant(call: dbus.Message, options: Dictionary, results: Dictionary | Promise<Dictionary> = {}): [string] {
    const path = this.pathFor(call, options);
    // After the reply, which tells the app what to listen to.
    const respond = (response: number, values?: Dictionary): unknown =>
      setImmediate(() => this.respond(call.sender, path, response, values));
    Promise.resolve(results).then(
      (values) => respond(RESPONSES.done, values),
      () => respond(RESPONSES.failed),
    );
    return [path];
  }
}
