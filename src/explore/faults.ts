// The faults that the explorer knows, and what makes two of them the same.

import { groupBy } from '../base/collections.js';
import type { Violation } from '../matchers/audit/audit.js';
import type { AuditRule } from '../matchers/audit/rules.js';
import { shorten } from '../model/text.js';
import type { ExitStatus } from '../session/program.js';
import { criticalsIn } from '../trace/evidence.js';

/** The backtrace of such a program is that of its interpreter, whichever line of its script has crashed. */
const INTERPRETERS = /python|libmozjs|libgjs|libjvm|libruby|libperl|libtcl|\bnode\b/;

const MAX_COMPARED_FRAMES = 8;

/** What is another in each run: addresses, ids of processes, times, and the temporary folder. */
const VOLATILE = /0x[\da-f]+|hands-\w{6}|\d+/gi;

interface Finding {
  /** Faults that have the same are reported once. */
  signature: string;
  title: string;
  /** The error, with the output and the stacks. */
  details: string;
}

interface Stoppage extends Finding {
  kind: 'crash' | 'hang';
  /** The signature without the control that the fault is blamed on. */
  core: string;
  /** The signature without the backtrace, and with the control. */
  symptom: string;
}

interface Critical extends Finding {
  kind: 'critical';
  /** A part of the app's stderr that every run with this fault has. */
  text: string;
}

interface Barrier extends Finding {
  kind: 'accessibility';
  rule: AuditRule;
  locators: string[];
}

export type Fault = Stoppage | Critical | Barrier;

/** The gravest first. */
export const FAULT_KINDS: Fault['kind'][] = ['crash', 'hang', 'critical', 'accessibility'];

/** For a crash whose backtrace is another each time, as after a stack overflow or with a corrupt heap. */
export function withoutBacktrace(fault: Fault): Fault {
  return fault.kind === 'crash' ? { ...fault, core: fault.symptom, signature: fault.symptom } : fault;
}

function stable(text: string): string {
  return text.replace(VOLATILE, '#');
}

function lastLineOf(output: string): string {
  return output.trim().split('\n').at(-1)?.trim() ?? '';
}

/** `trigger` names the last control that was used, and `output` is what the app has printed to stderr since. */
export function crashFault(
  status: ExitStatus,
  description: string,
  details: string,
  trigger: string,
  output: string,
): Fault {
  const frames = status.backtrace?.match(/^\s*#\d+ .*/gm)?.slice(0, MAX_COMPARED_FRAMES) ?? [];
  const lastWords = lastLineOf(output);
  const isTelling = lastWords !== '' || (frames.length > 0 && !INTERPRETERS.test(status.backtrace ?? ''));
  const core = JSON.stringify([description, frames, stable(lastWords)]);
  return {
    kind: 'crash',
    core,
    symptom: JSON.stringify([description, stable(lastWords), trigger]),
    signature: isTelling ? core : `${core} ${trigger}`,
    title: `The app ${description}${lastWords && `: ${shorten(lastWords, 160)}`}`,
    details,
  };
}

export function hangSignature(trigger: string): string {
  return JSON.stringify(['hang', trigger]);
}

/** `output` is what the app has printed to stderr since the last move. */
export function hangFault(trigger: string, seconds: number, stacks: string, output: string): Fault {
  return {
    kind: 'hang',
    core: 'hang',
    symptom: hangSignature(trigger),
    signature: hangSignature(trigger),
    title: 'The app stopped responding',
    details: `It gave no answer for ${seconds} seconds.${output.trim() && `\nIts last output:\n${shorten(output.trim(), 4000)}`}${stacks}`,
  };
}

/** Python's bindings print an exception that a handler has raised, and go on. */
function exceptionsIn(output: string): string[] {
  return [...output.matchAll(/^Traceback \(most recent call last\):\n(?:[ \t].*\n)+(\S.*)/gm)].map(
    ([, line = '']) => line,
  );
}

/** `typed` are the texts that the explorer has typed, which a message may repeat. */
export function criticalFaults(output: string, typed: string[]): Fault[] {
  return [...criticalsIn(output), ...exceptionsIn(output)].map((line) => {
    const general = typed.filter((text) => text.length > 2).reduce((rest, text) => rest.replaceAll(text, '0'), line);
    const pieces = general
      .split(/0x[\da-f]+|hands-\w{6}|\d+|…|(?<=CRITICAL): /i)
      .filter((piece) => output.includes(piece));
    const [text = ''] = pieces.sort((a, b) => b.length - a.length);
    return {
      kind: 'critical',
      // A message often ends in the value that has caused it.
      signature: JSON.stringify(['critical', stable(general).replace(/(?<!assertion )(['"]).*\1/, '#')]),
      title: shorten(line, 200),
      details: shorten(output.trim(), 4000),
      text: text.trim(),
    };
  });
}

/** One for each rule that a place breaks. Colours come from the theme, so they are the same wherever a role shows. */
export function accessibilityFaults(violations: Violation[], place: string, title: string): Fault[] {
  const signatureOf = ({ rule, role }: Violation): string =>
    JSON.stringify([rule, rule === 'low-contrast' ? role : place]);
  return [...groupBy(violations, signatureOf)].flatMap(([signature, all]): Fault[] =>
    all.slice(0, 1).map(({ rule }) => ({
      kind: 'accessibility',
      signature,
      title: `${rule}: ${all.length} ${all.length === 1 ? 'element' : 'elements'} in ${title}`,
      details: all.map(({ locator, detail }) => `${locator} ${detail}`).join('\n'),
      rule,
      locators: all.map(({ locator }) => locator),
    })),
  );
}
