// docs/tools.md is made here, from what the built server tells a client. `npm run docs` rewrites it.
import { expect, test } from 'vitest';
import { errorCodes } from '../../src-server/contract/errors.ts';
import { defaultHiddenPatterns } from '../../src-server/contract/settings.ts';
import { guardedPatterns } from '../../src-server/sandbox/guarded.ts';
import { startServer } from '../support/server.ts';

const code = (text) => `\`${text}\``;
const prose = (text) => text.replace(/[*|]/g, '\\$&');

function typeOf({ type, enum: choices, items, properties, required = [] }) {
  if (choices) return choices.map(code).join(', ');
  if (type === 'array') return `list of ${typeOf(items)}`;
  if (!properties) return type;
  return `{ ${Object.entries(properties)
    .map(([name, schema]) => `${name}${required.includes(name) ? '' : '?'}: ${typeOf(schema)}`)
    .join('; ')} }`;
}

function section({ name, description, annotations, inputSchema: { properties = {}, required = [] } }) {
  const rows = Object.entries(properties).map(([argument, schema]) => {
    const absent = required.includes(argument)
      ? 'required'
      : 'default' in schema
        ? code(JSON.stringify(schema.default))
        : '';
    return `| ${code(argument)} | ${typeOf(schema)} | ${absent} | ${prose(schema.description ?? '')} |`;
  });
  const table =
    rows.length > 0
      ? `\n\n| Argument | Type | Default | Note |\n| --- | --- | --- | --- |\n${rows.join('\n')}`
      : '';
  return `### ${name}\n\n${prose(description)} (${annotations.readOnlyHint ? 'Reads' : 'Changes files'}.)${table}`;
}

async function sections(flags) {
  const { client } = await startServer({}, { flags });
  return (await client.listTools()).tools.map(section).join('\n\n');
}

test('the tool reference is up to date', async () => {
  const page = `# Tools

Generated from the server by \`npm run docs\`. [The server](server.md) has the rules that all tools share.

## Standard tools

${await sections([])}

## With \`--toolset notas\`

${await sections(['--toolset', 'notas'])}

## Error codes

An error's message is followed by its code in brackets: ${errorCodes.map(code).join(', ')}.

## Hidden by default

${defaultHiddenPatterns.map(code).join(', ')}

## Guarded

${guardedPatterns.map(code).join(', ')}
`;
  await expect(page).toMatchFileSnapshot('../../docs/tools.md');
});
