/** The options of `tracing.start`. */
export interface TracingOptions {
  /** The title that the trace viewer shows. */
  title?: string;
  /** Whether to record the film strip. The default is `true`. */
  screenshots?: boolean;
  /** Whether to record a picture and the tree before, during and after each action. The default is `true`. */
  snapshots?: boolean;
  /** Whether to include the source files of the calls. The default is `true`. */
  sources?: boolean;
}

/** The options of `tracing.stop`. */
export interface TracingStopOptions {
  /** The file to which the trace is saved. Without a path, the trace is discarded. */
  path?: string;
}

/**
 * Records a trace for `hands show-trace`. Under the test runner, use the option `trace` instead. See
 * docs/traces.md#traces.
 *
 * @example
 * ```ts
 * await desktop.tracing.start();
 * await app.getByRole('button', { name: 'Save' }).click();
 * await desktop.tracing.stop({ path: 'trace.zip' });
 * ```
 */
export interface Tracing {
  /** Starts recording a trace. */
  start(options?: TracingOptions): Promise<void>;
  /** Stops recording, and saves the trace if you give a path. Call it before `desktop.close`. */
  stop(options?: TracingStopOptions): Promise<void>;
  /**
   * Saves what there is so far, and goes on.
   * @internal
   */
  save(path: string): Promise<void>;
  /** @internal */
  discard(): Promise<void>;
}
