// On Wayland, Qt before 6.9 registers a menu under a number that means nothing to the compositor.

import { type SeatWindow, toplevelOf } from '../../model/window.js';
import type { SeatClient } from '../../seat/client.js';
import type { Registrar, Registration } from '../../session/shell/registrar.js';

/** A menu is registered when its window is made, so it is one of those that were free when that window showed. */
export class MenuPairing {
  /** By window. */
  readonly #candidates = new Map<number, Registration[]>();
  /** Those whose windows have shown and gone again, as far as is known. They may come back in any order. */
  readonly #wereShown = new WeakSet<Registration>();

  constructor(
    private readonly seat: SeatClient,
    private readonly registrar: Registrar,
  ) {
    seat.on('windows', () => {
      for (const [id, candidates] of this.#candidates) {
        if (seat.window(id)) continue;
        this.#candidates.delete(id);
        for (const each of candidates) this.#wereShown.add(each);
      }
      const fresh = seat.windows.filter(({ id, x11 }) => !x11 && !this.#candidates.has(id));
      for (const [id, free] of fresh.map((window) => [window.id, this.#free(window)] as const))
        this.#candidates.set(id, free);
    });
  }

  /**
   * `fits` says whether a menu has the entries of the hidden menu bar that Qt keeps in a window. Several are given where
   * nothing tells them apart.
   */
  async menusOf(
    window: SeatWindow,
    fits: (window: SeatWindow, menu: Registration) => Promise<boolean>,
  ): Promise<Registration[]> {
    const fitting = async (each: SeatWindow, menus: Registration[]): Promise<Registration[]> => {
      const verdicts = await Promise.all(menus.map((menu) => this.registrar.all.includes(menu) && fits(each, menu)));
      return menus.filter((_, index) => verdicts[index]);
    };
    const siblings = this.seat.windows.filter(({ pid, x11 }) => pid === window.pid && !x11);
    const options = new Map<number, Registration[]>();
    for (const each of siblings) {
      const early = await fitting(each, this.#candidates.get(each.id) ?? []);
      // Its menu bar may have come later, or a window without one may have been taken for its owner.
      options.set(each.id, early.length > 0 ? early : await fitting(each, this.#of(each)));
    }
    const isTaken = (menu: Registration, by: number): boolean =>
      [...options].some(([id, menus]) => id !== by && menus.length === 1 && menus[0] === menu);
    const left = ({ id }: SeatWindow): Registration[] => options.get(id)?.filter((menu) => !isTaken(menu, id)) ?? [];
    const menus = left(window).sort((a, b) => a.window - b.window);
    // Qt numbers its windows as it makes their surfaces.
    const rivals = siblings.filter((each) => left(each).some((menu) => menus.includes(menu)));
    if (menus.length !== rivals.length || (menus.length > 1 && menus.some((menu) => this.#wereShown.has(menu))))
      return menus;
    const rank = rivals.filter((each) => toplevelOf(each).id < toplevelOf(window).id).length;
    return menus.slice(rank, rank + 1);
  }

  #of({ pid }: SeatWindow): Registration[] {
    return this.registrar.all.filter((each) => each.pid === pid);
  }

  #free(window: SeatWindow): Registration[] {
    const taken = [...this.#candidates.values()].flatMap((menus) => (menus.length === 1 ? menus : []));
    return this.#of(window).filter((each) => !taken.includes(each));
  }
}
