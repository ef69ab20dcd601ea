// A window of Slint, whose tree comes from AccessKit. The argument is its component.
import { appendFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { loadFile } from 'slint-ui';

const window = new (loadFile(new URL('main.slint', import.meta.url))[process.argv[2] ?? 'Main'])();
window.log = (line) => appendFileSync(`${homedir()}/events.log`, `${line}\n`);
await window.run();
