// The console of a trace: what apps print, and what becomes of their windows.

import { maskAndShorten } from '../model/secrets/secrets.js';
import type { SeatWindow } from '../model/window.js';

/** An app that floods its output must not fill the disk. */
const MAX_LINES = 20_000;
const MAX_LINE_LENGTH = 10_000;

export interface ConsoleLine {
  messageType: 'log' | 'info' | 'warning' | 'error';
  text: string;
  source: string;
}

export class TraceConsole {
  #lines = 0;

  constructor(
    private windows: SeatWindow[],
    private readonly write: (line: ConsoleLine) => void,
  ) {}

  output(app: string, text: string, stream?: 'stdout' | 'stderr'): void {
    if (!stream) {
      this.write({ messageType: /code 0$/.test(text) ? 'info' : 'error', text, source: app });
      return;
    }
    for (const line of text.split('\n').filter((each) => each.trim())) {
      if (this.#lines === MAX_LINES)
        this.write({ messageType: 'info', text: `Output beyond ${MAX_LINES} lines is left out.`, source: 'hands' });
      if (this.#lines++ >= MAX_LINES) return;
      this.write({
        messageType: stream === 'stdout' ? 'log' : 'warning',
        text: maskAndShorten(line, MAX_LINE_LENGTH),
        source: `${app} ${stream}`,
      });
    }
  }

  showWindows(now: SeatWindow[]): void {
    const tell = (text: string): void => this.write({ messageType: 'info', text, source: 'desktop' });
    for (const { id, title } of this.windows)
      if (!now.some((window) => window.id === id)) tell(`The window "${title}" closed`);
    for (const { id, title, active, parent, bounds } of now) {
      const before = this.windows.find((window) => window.id === id);
      if (!before)
        tell(`The ${parent === null ? 'window' : 'dialog'} "${title}" opened, ${bounds.width}x${bounds.height}`);
      else if (before.title !== title) tell(`The window "${before.title}" is now "${title}"`);
      if (before && active && !before.active) tell(`The window "${title}" has the focus`);
    }
    this.windows = now;
  }
}
