// The suites that the private seat passes, unchanged, while the person types in a window of their own.
import { findHyprland } from '../../dist/session/hyprland.js';
import { OUTER_VARIABLES } from '../support/project.js';
import { expect, hands, test } from './person.js';

const SUITES = { conformance: [], examples: ['--seat=hyprland', '--trace=on'] };

for (const [project, flags] of Object.entries(SUITES)) {
  test(`should pass ${project} while the person types, and lose none of their keys`, async ({ person }) => {
    test.setTimeout(1_200_000);
    const notes = await person.open(['Diary']);
    const [before, heard] = [await person.state(), notes.lines.length];
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OUTER_VARIABLES.test(name)));
    const typed = await person.typeDuring(async () => {
      const { code } = await hands(['test', '--config', import.meta.dirname, '--project', project, ...flags], {
        env: { ...env, SEAT_SOCKET: findHyprland().seatSocket },
        stdio: 'inherit',
      });
      expect(code).toBe(0);
    }, 1000);
    expect(notes.child).toMatchObject({ exitCode: null, signalCode: null });
    await expect.poll(notes.text('Diary')).toBe(typed);
    expect(notes.lines.slice(heard).filter((line) => !line.startsWith('Diary text'))).toEqual([]);
    expect(await person.state()).toEqual(before);
  });
}
