import { menuTarget } from '../actions/menu.js';
import type { TimeoutOptions } from '../actions/options.js';
import { pointAt } from '../actions/pointer/point-at.js';
import { validateOptions } from '../base/validate.js';
import type { Scope } from '../engine/target.js';
import { Locator } from '../locators/locator.js';
import type { TrayFacts } from '../model/node.js';
import { asLiteral } from '../model/text.js';
import { type TextPattern, textMatcher } from '../model/text-match.js';
import type { Selector } from '../selectors/query.js';
import { callCode, type TextOptions } from '../selectors/steps/finder.js';
import type { MenuArguments } from '../selectors/steps/menu.js';

function byTitle(title: TextPattern | undefined, options: TextOptions): Selector {
  const matches = textMatcher(title ?? '', options.exact && title !== undefined);
  return {
    code: title === undefined ? 'tray.item()' : callCode('tray.item', title, options),
    details: [],
    select(_, { origin, gaps }) {
      const silent = origin.children.filter(({ unread, name }) => unread && (name === '' || matches(name)));
      for (const node of silent) gaps.addUnseen(node, node.unread?.reason ?? '');
      return origin.children.filter(({ name, unread }) => !unread && matches(name));
    },
    explain: (from) =>
      `the tray has: ${from.flatMap(({ children }) => children.map(({ name }) => asLiteral(name))).join(', ') || 'nothing'}`,
  };
}

/** A locator for a tray icon. It has the role `button`, and is hidden while its status is `passive`. */
export class TrayItem extends Locator {
  /** As `app.menu`, in the icon's menu. */
  menu(...path: MenuArguments): Locator {
    const { scope, query } = Locator.targetOf(this);
    return new Locator(menuTarget(scope, query, path));
  }

  /** What a left click does. */
  activate(options: TimeoutOptions = {}): Promise<void> {
    return this.perform('activate', 'Activate', options, async (target, progress) => {
      await pointAt(target, progress, {}, {});
    });
  }

  title(options?: TimeoutOptions): Promise<string> {
    return this.read('title', options, ({ name }) => name);
  }

  /** Its heading and its text, a line each. */
  tooltip(options?: TimeoutOptions): Promise<string> {
    return this.read('tooltip', options, ({ description }) => description);
  }

  status(options?: TimeoutOptions): Promise<TrayFacts['status']> {
    return this.read('status', options, ({ tray }) => tray?.status ?? 'active');
  }
}

export class Tray {
  readonly #scope: Scope;

  /** @internal */
  constructor(scope: Scope) {
    this.#scope = { ...scope, tree: scope.context.tree.tray };
  }

  /** The icon with that title, matched as names are. Without one, any icon. */
  item(title?: string | RegExp, options: TextOptions = {}): TrayItem {
    validateOptions('tray.item', options, ['exact']);
    return new TrayItem({ scope: this.#scope, query: [byTitle(title, options)] });
  }
}
