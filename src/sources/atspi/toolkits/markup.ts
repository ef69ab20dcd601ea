// Some toolkits name a widget by the source of its label: with tags, or with the mark of its mnemonic.

import { decodeHTML } from 'entities';

const BREAKING_TAG = /<\/?(br|p|div|li|tr|td|h[1-6])\b[^>]*>/gi;

export function withoutMarkup(html: string): string {
  return decodeHTML(
    html
      .replace(/<(head|style)\b.*?<\/\1>/gis, '')
      .replace(BREAKING_TAG, ' ')
      .replace(/<[a-z!/][^>]*>/gi, ''),
  ).trim();
}

/** The mark stands before its letter, and twice for itself. */
export function withoutMnemonic(label: string, mark: '_' | '&'): string {
  return label.replace(new RegExp(`${mark}(\\S)`, 'g'), '$1');
}
