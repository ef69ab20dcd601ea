import assert from 'node:assert/strict';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { seededRandom } from '../../src/base/random.js';
import { accessibilityFaults, crashFault, criticalFaults } from '../../src/explore/faults.js';
import { ENDED, Planner } from '../../src/explore/planner.js';
import { shortcutsOf, withoutLoops } from '../../src/explore/shortcuts.js';
import { shrink } from '../../src/explore/shrink.js';
import { exploreModel, randomClicking } from './fakes/explorable.js';
import { forAll } from './support/arbitraries.js';

const never = () => false;

test('should shrink to just the steps that a fault needs, whatever was guessed', () =>
  forAll([fc.array(fc.boolean(), { maxLength: 40 }), fc.array(fc.nat(40))], async (isNeeded, guess) => {
    const steps = [...isNeeded.keys()];
    const needed = steps.filter((step) => isNeeded[step]);
    const attempt = async (some) => (needed.every((step) => some.includes(step)) ? some : undefined);
    assert.deepEqual(await shrink(steps, [steps.filter((step) => guess.includes(step))], attempt, never), needed);
  }));

test('should keep steps that show the fault when its time is up', () =>
  forAll([fc.nat(8), fc.nat(19)], async (allowed, needed) => {
    let attempts = 0;
    const attempt = async (some) => {
      attempts++;
      return some.includes(needed) ? some : undefined;
    };
    assert((await shrink([...Array(20).keys()], [], attempt, () => attempts >= allowed)).includes(needed));
    assert(attempts <= allowed);
  }));

test('should guess ways that are unbroken, and that end with the last move', () =>
  forAll(
    [fc.array(fc.tuple(fc.constantFrom(...'abcd'), fc.constantFrom('setting', 'command')), { minLength: 1 })],
    (run) => {
      const [places, moves] = [run.map(([place]) => place), run.map(([, kind]) => ({ kind }))];
      const way = withoutLoops(places);
      assert.equal(new Set(way.map((at) => places[at])).size, way.length);
      for (const [index, at] of way.entries()) assert.equal(places[at], places[index > 0 ? way[index - 1] + 1 : 0]);
      for (const guess of shortcutsOf(moves, places)) assert.equal(guess.at(-1), moves.at(-1));
    },
  ));

test('should make the same moves for the same seed', () => {
  const run = (seed) => exploreModel(new Planner(seededRandom(seed)), 200).made;
  expect(run(1)).toEqual(run(1));
  expect(run(2)).not.toEqual(run(1));
});

test('should meet more faults than random clicking in as many steps', () =>
  forAll(
    [fc.nat()],
    (seed) => {
      const count = (strategy) => exploreModel(strategy, 800).met.size;
      assert(count(new Planner(seededRandom(seed))) > count(randomClicking(seededRandom(seed))));
    },
    10,
  ));

test('should go on taking a way after the app has once ended on it', () => {
  const planner = new Planner(seededRandom(1));
  const move = (key, kind) => ({ key, kind, variants: [0] });
  const [way, idle] = [move('menu', 'way'), move('idle', 'command')];
  const main = { id: 'main', place: '', moves: [way, idle] };
  planner.choose(main);
  planner.learn(main, idle, 0, 'main');
  planner.learn(main, way, 0, 'menu');
  planner.choose({ id: 'menu', place: 'menu', moves: [move('new', 'command')] });
  planner.learn(main, way, 0, ENDED);
  expect(planner.choose(main).move).toBe(way);
});

test('should take criticals for one if only their times, addresses or the typed text differ', () => {
  const signatureOf = (line, ...typed) => criticalFaults(`${line}\n`, typed)[0].signature;
  const first = signatureOf('(a:12): Gtk-CRITICAL **: 10:00:00.100: no icon Ada at 0x55aa', 'Ada');
  expect(signatureOf('(a:34): Gtk-CRITICAL **: 11:22:33.444: no icon ../a/b at 0x7f00', '../a/b')).toBe(first);
  const failing = (condition) =>
    signatureOf(`(a:1): Gtk-CRITICAL **: 10:00:00.100: f: assertion '${condition}' failed`);
  expect(failing('a != NULL')).not.toBe(failing('b != NULL'));
});

test('should tell crashes apart by their backtraces, or by their controls where those say nothing', () => {
  const signatureOf = (frame, trigger) =>
    crashFault({ code: null, signal: 'SIGSEGV', backtrace: `  #0 ${frame}` }, 'was killed', '', trigger, '').signature;
  expect(signatureOf('save in app', 'ok')).toBe(signatureOf('save in app', 'apply'));
  expect(signatureOf('save in app', 'ok')).not.toBe(signatureOf('load in app', 'ok'));
  expect(signatureOf('?? in python3', 'ok')).not.toBe(signatureOf('?? in python3', 'apply'));
});

test("should report a theme's low contrast once for a role, and a missing name once for a place", () => {
  const signatureOf = (rule, role, place) => accessibilityFaults([{ rule, role }], place, '')[0].signature;
  expect(signatureOf('low-contrast', 'menuitem', 'File')).toBe(signatureOf('low-contrast', 'menuitem', 'Edit'));
  expect(signatureOf('low-contrast', 'menuitem', 'File')).not.toBe(signatureOf('low-contrast', 'text', 'File'));
  expect(signatureOf('unnamed-control', 'button', 'Open')).not.toBe(signatureOf('unnamed-control', 'button', 'Print'));
});
