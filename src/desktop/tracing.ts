export interface TracingOptions {
  /** Shown in the viewer. */
  title?: string;
  /** The film strip. All three are on by default. */
  screenshots?: boolean;
  /** A picture and the tree before, at and after each action. */
  snapshots?: boolean;
  sources?: boolean;
}

/** Records a trace for `hands show-trace`. Under the runner, the option `trace` does that by itself. */
export interface Tracing {
  start(options?: TracingOptions): Promise<void>;
  /** Without a path, the trace is thrown away. It has to come before the desktop's `close`. */
  stop(options?: { path?: string }): Promise<void>;
  /**
   * Saves what there is so far, and goes on.
   * @internal
   */
  save(path: string): Promise<void>;
  /** @internal */
  discard(): Promise<void>;
}
