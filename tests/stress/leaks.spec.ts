import { join } from 'node:path';
import { expect, test } from '../support/project.js';

for (const [title, workload] of [
  ['13,000 actions in one seat', 'actions'],
  ['500 seats in one process', 'seats'],
]) {
  test(`should leak nothing over ${title}`, async ({ project }) => {
    const script = join(import.meta.dirname, 'leaks.js');
    const { code, output } = await project.start([process.execPath, '--expose-gc', script, workload]).finished;
    expect(code, output).toBe(0);
    console.log(`${title}: ${output}`);
    const [early, { heapMb, residentMb, seatMb, ...counts }] = JSON.parse(output);
    expect(early).toMatchObject(counts);
    expect(heapMb - early.heapMb).toBeLessThan(2);
    expect(seatMb - early.seatMb).toBeLessThan(1);
    // V8 keeps what it has once needed.
    expect(residentMb - early.residentMb).toBeLessThan(30);
    expect(project.leftovers()).toEqual([]);
  });
}
