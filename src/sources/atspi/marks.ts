// Reads the marks of a node, which cost calls of their own.

import { CURRENT_KINDS, type Marks, SORT_ORDERS } from '../../model/marks.js';
import type { Role } from '../../model/roles.js';
import { orWhenRefused } from '../../session/dbus/bus-errors.js';
import type { Accessible } from './accessible.js';
import { RANGE_ROLES } from './roles.js';

/** Chromium keeps a limit in single precision. */
const SIGNIFICANT_DIGITS = 7;

function tidyLimit(limit: number): number | undefined {
  if (!Number.isFinite(limit)) return undefined;
  return Number.isInteger(limit) ? limit : Number(limit.toPrecision(SIGNIFICANT_DIGITS));
}

async function readLimits(object: Accessible, role: Role): Promise<Marks> {
  if (!RANGE_ROLES.has(role) || role === 'scrollbar' || !(await object.implements('Value'))) return {};
  const [min, max] = (await object.readLimits()).map(tidyLimit);
  return { min, max };
}

async function readAttributes(object: Accessible, role: Role, isBrowser: boolean): Promise<Marks> {
  const isElement = isBrowser && role !== 'generic' && role !== 'text';
  if (!isElement && role !== 'columnheader') return {};
  const { current, sort } = await object.attributes();
  // As in ARIA, a word that is not known makes an item current, and sorts nothing.
  return {
    current: current && current !== 'false' ? (CURRENT_KINDS.find((kind) => kind === current) ?? 'true') : undefined,
    sort: SORT_ORDERS.find((order) => order === sort),
  };
}

async function readUrl(object: Accessible, role: Role): Promise<string | undefined> {
  if (role === 'link' && (await object.implements('Hyperlink')))
    return (await orWhenRefused(object.call<string>('Hyperlink', 'GetURI', 'i', 0), '')) || undefined;
  if (role !== 'document' || !(await object.implements('Document'))) return undefined;
  // Firefox has the second.
  const attributes = await orWhenRefused(object.call<Record<string, string>>('Document', 'GetAttributes'), undefined);
  return attributes?.URI ?? attributes?.DocURL;
}

export async function readMarks(object: Accessible, role: Role, isBrowser: boolean): Promise<Marks> {
  const [limits, attributes, url] = await Promise.all([
    readLimits(object, role),
    readAttributes(object, role, isBrowser),
    readUrl(object, role),
  ]);
  return { ...limits, ...attributes, url };
}
