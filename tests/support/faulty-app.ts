import { join } from 'node:path';
import { ROOT } from './project.js';

export const FAULTY_APP = join(ROOT, 'tests/apps/faulty.py');

export const PLANTED_FAULTS = 'defaults cache plugins image nameless long unicode undo units zero late send'.split(' ');
