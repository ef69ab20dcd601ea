const MAX_COMPARED_LENGTH = 80;
export const MAX_SUGGESTIONS = 5;

export const MIN_SIMILARITY = 0.4;

function pairsOf(text: string): Set<string> {
  const padded = ` ${text.slice(0, MAX_COMPARED_LENGTH).toLowerCase()} `;
  return new Set(Array.from({ length: padded.length - 1 }, (_, index) => padded.slice(index, index + 2)));
}

/** Dice's coefficient over pairs of letters: 1 for equal texts, 0 for unrelated ones. */
export function similarity(a: string, b: string): number {
  const [first, second] = [pairsOf(a), pairsOf(b)];
  return (2 * [...first].filter((pair) => second.has(pair)).length) / (first.size + second.size);
}

export function mostAlike(wanted: string, texts: string[]): string[] {
  const scored = texts.map((text) => ({ text, likeness: similarity(wanted, text) }));
  const alike = scored.filter(({ likeness }) => likeness >= MIN_SIMILARITY).sort((a, b) => b.likeness - a.likeness);
  return alike.slice(0, MAX_SUGGESTIONS).map(({ text }) => text);
}
