// Reads a property of a widget, or else an accessibility attribute, for getAttribute and toHaveAttribute.

import { HandsError } from '../base/errors.js';
import { describeNode } from './describe-node.js';
import type { UiNode } from './node.js';
import { flatten } from './traversal.js';

/** `problem` says why there is no value. A text that is not set has the value null. */
export type Attribute = { value: string | null; problem?: undefined } | { problem: string };

/** The texts that a password field, or a widget around one, has besides the password. An app may add any other. */
export function isNeverSecret(name: string): boolean {
  return /^(name|objectName|title|windowTitle|label|css[-_](name|classes)|(placeholder|tooltip|toolTip|accessible).*)$/.test(
    name,
  );
}

export function validateAttributeName(name: unknown): void {
  if (typeof name !== 'string' || name === '')
    throw new HandsError('invalid_argument', 'The name of the attribute must be a string that is not empty.');
}

export async function readAttribute(node: UiNode, name: string): Promise<Attribute> {
  const { driver } = node;
  const [subject, quoted] = [describeNode(node), JSON.stringify(name)];
  const ordinarily = flatten([node]).some(({ password }) => password) ? 'never' : 'unless-password';
  const property = await driver.probe?.readProperty(name, isNeverSecret(name) ? 'always' : ordinarily);
  if (property?.result === 'read') return { value: property.value };
  if (property?.result === 'withheld')
    throw new HandsError('unsupported', `The property ${quoted} of the ${subject} is not read: it may be a password.`);
  if (property?.result === 'opaque')
    throw new HandsError('unsupported', `The property ${quoted} of the ${subject} cannot be given as text.`);
  const attributes = (await driver.readAttributes()) ?? {};
  if (Object.hasOwn(attributes, name)) return { value: attributes[name] ?? null };
  const known = Object.keys(attributes).sort().join(', ') || 'none';
  const lack = driver.probe
    ? `has no property or accessibility attribute ${quoted}`
    : `has no accessibility attribute ${quoted}, and only the probe can read a widget's properties`;
  return { problem: `The ${subject} ${lack}. Its accessibility attributes are: ${known}.` };
}
