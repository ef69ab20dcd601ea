// What GMenu and DBusMenu have in common. Nothing is cached: each look asks the app.

export interface Entry {
  /** Tells it from its siblings, and stays the same while it does. */
  key: string;
  name: string;
  /** What else a path may call it. */
  aliases?: string[];
  role: 'menuitem' | 'menuitemcheckbox' | 'menuitemradio';
  enabled: boolean;
  checked?: boolean | 'mixed';
  /** In the syntax of `press`. */
  shortcut?: string;
  /** Why neither its state is known, nor how to run it. */
  problem?: string;
  submenu?: Menu;
  activate(): Promise<void>;
}

export interface Menu {
  /** Those that a person would see. It rejects if they cannot be had. */
  entries(): Promise<Entry[]>;
  /** Tells the app, which may only now fill it or bring its states up to date. */
  setOpen(isOpen: boolean): Promise<void>;
}

/** An underscore marks the access key, and two stand for one. */
export function withoutMnemonic(label: string): string {
  return label.replace(/_(_?)/g, '$1');
}
