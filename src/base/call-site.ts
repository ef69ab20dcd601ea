import { fileURLToPath } from 'node:url';

const OWN_CODE = fileURLToPath(new URL('..', import.meta.url));

export interface SourceLocation {
  file: string;
  line: number;
  column: number;
}

/** Where the user's code called hands from. */
export interface CallSite {
  /** The lines of a stack trace, without those of hands. */
  frames: string[];
  /** The user's own among them, innermost first. */
  stack: SourceLocation[];
}

function locationOf(frame: string): SourceLocation | undefined {
  const [, path, line, column] = /(?:\(|at (?:async )?)((?:file:\/\/)?\/.*):(\d+):(\d+)\)?$/.exec(frame) ?? [];
  if (!path) return undefined;
  return { file: path.startsWith('file:') ? fileURLToPath(path) : path, line: Number(line), column: Number(column) };
}

/** Must be called before the first `await`, while the user's frame is still on the stack. */
export function captureCallSite(): CallSite {
  const frames = (new Error().stack ?? '').split('\n').filter((frame) => {
    const location = locationOf(frame);
    return location && !location.file.startsWith(OWN_CODE);
  });
  const stack = frames
    .flatMap((frame) => locationOf(frame) ?? [])
    .filter(({ file }) => !/node_modules\/playwright/.test(file));
  return { frames, stack };
}
