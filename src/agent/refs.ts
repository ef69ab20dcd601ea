import { LRUCache } from 'lru-cache';
import { keyOf, type UiNode } from '../model/node.js';

const MAX_REFS = 100_000;

/** Short names for elements. One is never given twice, and ends with its element's name: lists reuse their widgets. */
export class Refs {
  readonly #numbers = new Map<string, number>();
  /** The oldest is dropped first, since nothing here counts as a use. */
  readonly #owners = new LRUCache<number, { identity: string; window: number }>({
    max: MAX_REFS,
    dispose: ({ identity }) => this.#numbers.delete(identity),
  });
  #last = 0;

  of(node: UiNode): string {
    const identity = identityOf(node);
    if (!this.#numbers.has(identity)) {
      this.#numbers.set(identity, ++this.#last);
      this.#owners.set(this.#last, { identity, window: node.window.id });
    }
    return `e${this.#numbers.get(identity)}`;
  }

  /** Windows of another desktop have the same ids. No number is given again. */
  clear(): void {
    this.#owners.clear();
  }

  /** Undefined for a ref that was never given. */
  windowOf(ref: string): number | undefined {
    return this.#owners.peek(Number(ref.slice(1)))?.window;
  }

  find(ref: string, nodes: UiNode[]): UiNode | undefined {
    const identity = this.#owners.peek(Number(ref.slice(1)))?.identity;
    return nodes.find((node) => identityOf(node) === identity);
  }
}

/** A window's title changes with its content, and so may a combo box's name. */
function identityOf(node: UiNode): string {
  return `${keyOf(node)} ${node.parent && node.name !== node.value ? node.name : ''}`;
}
