import { validateOptions } from '../base/options.js';
import { asLiteral } from '../base/text.js';
import type { Scope } from '../locators/context.js';
import { callCode, type TextOptions } from '../locators/finders.js';
import { Locator } from '../locators/locator.js';
import { type MenuArguments, menuTarget } from '../locators/menu.js';
import { pointAt, type TimeoutOptions } from '../locators/pointer.js';
import type { Selector } from '../locators/query.js';
import { type TextPattern, textMatcher } from '../locators/text-match.js';
import type { TrayFacts } from '../tree/node.js';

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
