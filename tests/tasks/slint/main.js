// A window of Slint, whose tree comes from AccessKit.
import { appendFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { loadFile } from 'slint-ui';

const window = new (loadFile(new URL('main.slint', import.meta.url)).Main)();
window.log = (line) => appendFileSync(`${homedir()}/events.log`, `${line}\n`);
await window.run();
