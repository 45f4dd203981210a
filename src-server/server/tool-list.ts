import type { Tool as ListedTool } from '@modelcontextprotocol/server';
import * as z from 'zod';
import type { Toolset } from '../tools/toolset.ts';

const lists = new Map<Toolset, ListedTool[]>();

/** The list is paid for in every conversation, so it leaves out what tells a model nothing. */
export function toolList(toolset: Toolset): ListedTool[] {
  const list =
    lists.get(toolset) ??
    toolset.tools.map(({ name, title, description, input, annotations }) => {
      const { $schema: _dialect, ...inputSchema } = z.toJSONSchema(input, {
        io: 'input',
        override({ jsonSchema }) {
          if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
          // Other spellings of arguments are taken too, and a client must not refuse them on our behalf.
          if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
          else if (jsonSchema.additionalProperties) jsonSchema.additionalProperties = true;
        },
      });
      return { name, title, description, inputSchema: inputSchema as ListedTool['inputSchema'], annotations };
    });
  lists.set(toolset, list);
  return list;
}
