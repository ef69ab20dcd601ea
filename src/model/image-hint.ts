// Chromium adds an offer of its own to the name of a picture that it finds poorly described, such as "Logo", and to
// that of its page.

const HINT = /(\. )?To get missing image descriptions, open the context menu\./g;

export function withoutImageHint(name: string): string {
  return name.replace(HINT, '');
}
