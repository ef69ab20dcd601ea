import { allSecrets } from '../locators/secrets.js';

/** A test may catch the error and print it, so passwords are masked here and not only in its report. */
export function messageFrom(lines: (string | false | undefined)[]): () => string {
  return () => allSecrets.mask(lines.filter(Boolean).join('\n'));
}
