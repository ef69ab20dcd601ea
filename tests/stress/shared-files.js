// The files of libfaketime have no owner in their names, so only a whole run can tell that none is left.
import { deepStrictEqual } from 'node:assert';
import { readdirSync } from 'node:fs';

const list = () => readdirSync('/dev/shm').filter((name) => name.includes('faketime'));

export default function setUp() {
  const before = list();
  return () => deepStrictEqual(list(), before, `Files are left in /dev/shm: ${list()}`);
}
