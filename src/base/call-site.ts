import { fileURLToPath } from 'node:url';

const OWN_CODE = fileURLToPath(new URL('..', import.meta.url));

export interface SourceLocation {
  file: string;
  line: number;
  column: number;
}

function locationOf(frame: string): SourceLocation | undefined {
  const [, path, line, column] = /(?:\(|at (?:async )?)((?:file:\/\/)?\/.*):(\d+):(\d+)\)?$/.exec(frame) ?? [];
  if (!path) return undefined;
  return { file: path.startsWith('file:') ? fileURLToPath(path) : path, line: Number(line), column: Number(column) };
}

function outerFramesIn(stack = ''): { frame: string; location: SourceLocation }[] {
  return stack.split('\n').flatMap((frame) => {
    const location = locationOf(frame);
    return location && !location.file.startsWith(OWN_CODE) ? [{ frame, location }] : [];
  });
}

/** The places in the user's own code that a stack trace names, innermost first. */
export function userFramesIn(stack: string | undefined): SourceLocation[] {
  return outerFramesIn(stack)
    .map(({ location }) => location)
    .filter(({ file }) => !/node_modules\/playwright/.test(file));
}

/** Where the user's code called hands from. Make it before the first `await`, while the user's frame is on the stack. */
export class CallSite {
  // Its stack is formatted, through source maps, only when it is read, and an assertion that passes has no need of that.
  readonly #error = new Error();

  /** The lines of a stack trace, without those of hands. */
  get frames(): string[] {
    return outerFramesIn(this.#error.stack).map(({ frame }) => frame);
  }

  /** The user's own among them, innermost first. */
  get stack(): SourceLocation[] {
    return userFramesIn(this.#error.stack);
  }
}
