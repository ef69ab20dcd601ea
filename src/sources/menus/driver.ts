import { BaseDriver, type Limits, NO_LIMITS } from '../../model/base-driver.js';
import type { ExportedEntry } from '../../model/driver.js';

const LIMITS: Limits = {
  position: (subject) =>
    `The ${subject} is exported, and lies nowhere on the screen. It can be clicked, checked and read.`,
  states: null,
  focus: null,
  selection: null,
};

interface EntryFacts extends ExportedEntry {
  key: string;
  shortcut?: string;
  readChecked?(): Promise<boolean | 'mixed' | undefined>;
}

/** Of an entry of an exported menu, or a tray icon. Without an entry it is that of a menu or a bar around entries. */
export class MenuDriver extends BaseDriver {
  readonly source = 'menus';
  readonly key: string | undefined;
  readonly isWidget = false;
  protected readonly limits: Limits;

  constructor(readonly exported?: EntryFacts) {
    super();
    this.key = exported?.key;
    this.limits = exported ? LIMITS : NO_LIMITS;
  }

  override async readChecked(): Promise<boolean | 'mixed' | undefined> {
    return this.exported?.readChecked?.();
  }

  override async readShortcut(): Promise<string | undefined> {
    return this.exported?.shortcut;
  }
}
