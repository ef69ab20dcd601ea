// The list of tools as an MCP client gets it. A model reads all of it before its first call, so it says each thing once.

import { isRecord } from '../base/collections.js';
import { schemaOf, type ToolGroup, type ToolOf } from './tool.js';

/** The tools check these themselves, with messages that say more, and some clients refuse a schema that has them. */
const OMITTED_KEYWORDS =
  /^(additionalProperties|propertyNames|format|pattern|minimum|maximum|exclusiveMinimum|(min|max)(Length|Items))$/;

/** The tool whose schema has the whole of a target. */
const DESCRIBES_TARGETS = 'click';

const SHORT_TARGET = {
  type: 'object',
  properties: { role: { type: 'string' }, name: { type: 'string' } },
  description: `As for ${DESCRIBES_TARGETS}`,
};

export interface ListedTool {
  name: string;
  description: string;
  inputSchema: ReturnType<typeof schemaOf>;
  annotations?: { readOnlyHint: true };
}

function shorten(schema: unknown, keepsTarget: boolean): unknown {
  if (Array.isArray(schema)) return schema.map((each) => shorten(each, keepsTarget));
  if (!isRecord(schema)) return schema;
  const shortenProperty = ([name, each]: [string, unknown]): [string, unknown] => [
    name,
    name === 'target' && !keepsTarget ? SHORT_TARGET : shorten(each, keepsTarget),
  ];
  const keywords = Object.entries(schema).filter(
    ([name, value]) => !OMITTED_KEYWORDS.test(name) || (name === 'additionalProperties' && isRecord(value)),
  );
  return Object.fromEntries(
    keywords.map(([name, value]) => [
      name,
      name === 'properties' && isRecord(value)
        ? Object.fromEntries(Object.entries(value).map(shortenProperty))
        : shorten(value, keepsTarget),
    ]),
  );
}

function inputSchemaOf(tool: ToolOf, tools: ToolOf[]): ListedTool['inputSchema'] {
  const schema = shorten(schemaOf(tool), tool.name === DESCRIBES_TARGETS) as ListedTool['inputSchema'];
  const shared = tools.find(({ name }) => name === tool.sharesArgumentsWith)?.input.shape ?? {};
  for (const [name, property] of Object.entries(schema.properties))
    if (name in shared) schema.properties[name] = { ...property, description: undefined };
  return schema;
}

export function listTools(tools: ToolOf[], groups: readonly ToolGroup[]): ListedTool[] {
  return tools
    .filter(({ group }) => !group || groups.includes(group))
    .map((tool) => ({
      name: tool.name,
      description: tool.description,
      inputSchema: inputSchemaOf(tool, tools),
      // The protocol's defaults describe the others: they may destroy something, and reach anything.
      annotations: tool.effect === 'reads' ? { readOnlyHint: true } : undefined,
    }));
}
