// Takes passwords out of the parts of a trace. One may be typed long after it has first been written down.
import { isUtf8 } from 'node:buffer';

export type Mask = (text: string) => string;

/** The values that hold a trace together, which a password as short as "a" must not break. */
const STRUCTURAL = new Set(
  `type callId parentId pageId frameId file _file phase class method group style role id contentType mimeType
  messageType doctype origin sdkLanguage browserName __playwright_target__`.split(/\s+/),
);

function maskHtml(html: unknown, mask: Mask): unknown {
  if (!Array.isArray(html)) return typeof html === 'string' ? mask(html) : html;
  const [tag, attributes, ...children] = html;
  if (typeof tag !== 'string' || tag === 'STYLE') return html;
  return [tag, maskValue(attributes ?? {}, mask), ...children.map((child) => maskHtml(child, mask))];
}

/** The viewer finds a page's resources by their host, which is left as it is. */
function maskUrl(url: string, mask: Mask): string {
  const [, scheme, user = '', host, rest = ''] = /^([a-z-]+:\/\/)([^/?#]*@)?([^/?#]*)(.*)$/s.exec(url) ?? [];
  return scheme ? scheme + mask(user) + host + mask(rest) : mask(url);
}

export function maskValue(value: unknown, mask: Mask, key = ''): unknown {
  if (key === 'html') return maskHtml(value, mask);
  if (typeof value === 'string') {
    if (key === 'base64') return maskBytes(Buffer.from(value, 'base64'), mask).toString('base64');
    if (key === 'url') return maskUrl(value, mask);
    return STRUCTURAL.has(key) ? value : mask(value);
  }
  if (Array.isArray(value)) return value.map((each) => maskValue(each, mask));
  if (value === null || typeof value !== 'object') return value;
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, maskValue(each, mask, name)]));
}

/** Leaves what is not text as it is. */
export function maskBytes(bytes: Buffer, mask: Mask): Buffer {
  return isUtf8(bytes) ? Buffer.from(mask(bytes.toString())) : bytes;
}

export function consoleTextOf(line: string): string | undefined {
  const event = line.includes('"console"') ? JSON.parse(line) : undefined;
  return event?.type === 'console' ? event.text : undefined;
}

/** `text` replaces that of a console event, and with it the arguments that a page has logged. */
export function maskLine(line: string, mask: Mask, text?: string): string {
  if (!line) return line;
  const event = JSON.parse(line);
  const isReplaced = text !== undefined && text !== event.text;
  return JSON.stringify(maskValue(isReplaced ? { ...event, text, args: [] } : event, mask));
}
