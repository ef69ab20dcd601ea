// Qt Quick names an item by its property `text`, whatever it makes of that on the screen.

import type { RawNode } from '../../raw-node.js';
import { withoutMarkup, withoutMnemonic } from '../markup.js';

/** The commonest of the tags by which Qt::mightBeRichText tells markup from plain text. */
const KNOWN_TAG =
  /<(a|b|big|br|center|code|div|em|font|h[1-6]|html|i|img|li|p|pre|qt|s|small|span|strong|su[bp]|u|ul)[\s/>]/i;

export function shownText(text: string, format: unknown): string {
  const isRich = format === 'RichText' || format === 'StyledText' || (format !== 'PlainText' && KNOWN_TAG.test(text));
  return isRich ? withoutMarkup(text) : text;
}

export function cleanQuickName({ name, role, widget }: RawNode): string {
  if (role === 'text' || role === 'password_text') return name;
  // Later releases take the mnemonic out themselves, and an ampersand that is left then shows.
  const isButtonText = widget
    ? widget.is.QQuickAbstractButton?.text === name
    : /button|check_box|menu|page_tab$/.test(role);
  return shownText(isButtonText ? withoutMnemonic(name, '&') : name, widget?.is.QQuickText?.textFormat);
}
