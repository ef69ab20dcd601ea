import type { Bus } from '../../session/dbus/bus.js';
import { roleName } from './constants.js';

export type OnInsert = (text: string, isPassword: boolean) => void;

/** An object's role is asked for again after this long, as a field may be switched to show its text, and back. */
const ROLE_AGE = 500;

/** Calls back when text is put into a field, which tells where keys went without reading any tree. */
export function watchPasswords(bus: Bus, onInsert: OnInsert): void {
  let last: { key: string; at: number; isPassword: Promise<boolean> } | undefined;
  bus.onSignal(({ member, body, sender, path }) => {
    if (member !== 'TextChanged' || !String(body[0]).startsWith('insert')) return;
    if (last?.key !== sender + path || performance.now() - last.at > ROLE_AGE) {
      const reply = bus.call<[number]>({
        destination: sender,
        path,
        interface: 'org.a11y.atspi.Accessible',
        member: 'GetRole',
      });
      const isPassword = reply.then(([role]) => roleName(role) === 'password_text').catch(() => false);
      last = { key: sender + path, at: performance.now(), isPassword };
    }
    void last.isPassword.then((isPassword) => onInsert(String(body[3]?.value), isPassword));
  });
}
