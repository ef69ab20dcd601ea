import type { Ports } from '../engine/ports.js';
import type { SeatClient } from '../seat/client.js';
import type { SeatClipboard } from '../seat/clipboard.js';
import type { Input } from '../seat/input.js';
import type { Session } from '../session/session.js';
import type { Shell } from '../session/shell/shell.js';
import type { EmbeddedTree } from '../sources/gpui/tree.js';
import type { MenuTree } from '../sources/menus/tree.js';
import type { PageTracer } from '../sources/pages/connection.js';

/** The real parts of one desktop. The engine sees only `ports`; the rest is for launching, services and front ends. */
export interface Backend {
  readonly ports: Ports;
  readonly session: Session;
  readonly seat: SeatClient;
  readonly input: Input;
  readonly clipboard: SeatClipboard;
  readonly shell: Shell;
  /** All the sources of trees together. */
  readonly tree: MenuTree;
  readonly embeddedHosts: EmbeddedTree;
  readonly pageTracer: PageTracer;
  /** Whether apps get the probe, unless their launch says otherwise. */
  readonly loadsProbe: boolean;
  /** Whether apps are traced, unless their launch says otherwise. */
  readonly readsBacktraces: boolean;
  /** What relative paths start from. */
  baseFolder(): string;
  /** Of the test, for a user who watches. */
  readonly title?: string;
}
