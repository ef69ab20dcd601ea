import fc from 'fast-check';
import { widget, windowOf } from '../fakes/widgets.js';

const seed = Number(process.env.PROPERTY_SEED ?? 1);

/** Checks a property on the same values in every run. PROPERTY_SEED gives other values. */
export function forAll(arbitraries, predicate, numRuns = 200) {
  const property = fc.asyncProperty(...arbitraries, async (...values) => void (await predicate(...values)));
  return fc.assert(property, { seed, numRuns });
}

/** The pieces that mean something to JavaScript, YAML or a regular expression, or that have several spellings. */
const PIECES = [...'\'"`\\/{$}()[]*.:#-|& \n\r\t\u2028\u00a0\u200baB7é😀…', 'e\u0301', '...', 'null', 'Save'];

export const awkwardText = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 6 });

/** There are few of them, so that widgets often share one, or a part of one. */
export const WORDS = ['', 'OK', 'Save', 'save', 'Save As…', 'Name'];

const optional = (facts) => fc.record(facts, { requiredKeys: [] });
const fact = fc.constantFrom(true, false, 'unknown');

function leafOf(text) {
  const named = (role, facts) =>
    fc.tuple(text, optional(facts)).map(([name, own]) => widget(role, { name, text: name, ...own }));
  return fc.oneof(
    named('text', { visible: fc.boolean() }),
    named('button', { enabled: fact, focused: fact, pressed: fc.boolean(), ids: fc.tuple(fc.constantFrom('a', 'b')) }),
    named('option', { selected: fact, description: text }),
    fc
      .tuple(text, fc.constantFrom(true, false, 'mixed'), optional({ isMixed: fc.boolean(), isDrawn: fc.boolean() }))
      .map(([name, checked, unknown]) => widget('checkbox', { name, labels: [name], checked, unknown })),
    fc
      .record({ name: text, value: text, placeholder: text, editable: fact })
      .map((facts) => widget('textbox', { ...facts, labels: [facts.name], focusable: true })),
  );
}

/** A window with up to three levels of widgets, whose texts come from `text`. */
export function anyWindow(text = fc.oneof(fc.constantFrom(...WORDS), awkwardText)) {
  const role = fc.constantFrom('generic', 'group', 'listbox', 'row', 'toolbar');
  const around = (inner) =>
    fc.tuple(role, text, fc.array(inner, { maxLength: 3 })).map(([role, name, parts]) => widget(role, name, ...parts));
  const leaf = leafOf(text);
  const part = fc.oneof(leaf, around(fc.oneof(leaf, around(leaf))));
  return fc.array(part, { minLength: 1, maxLength: 4 }).map((parts) => windowOf('Main', ...parts));
}
