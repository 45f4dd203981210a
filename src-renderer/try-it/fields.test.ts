import { expect, test } from 'vitest';
import * as z from 'zod';
import { argumentsFrom, fieldsOf } from './fields.ts';

const schema = z.strictObject({
  content: z.string(),
  paths: z.array(z.string()),
  edits: z.array(z.object({ oldText: z.string(), replaceAll: z.boolean().optional() })),
  head: z.int().optional(),
  dryRun: z.boolean().optional(),
  sortBy: z.enum(['name', 'size']).optional(),
});
const fields = fieldsOf(z.toJSONSchema(schema));

test('what is typed becomes arguments of the right types, and an empty option is left out', () => {
  const { values } = argumentsFrom(fields, {
    paths: 'a b.md\n\nc.md\n',
    edits: '[]',
    head: '0',
    dryRun: 'false',
    sortBy: '',
  });
  expect(values).toEqual({ content: '', paths: ['a b.md', 'c.md'], edits: [], head: 0, dryRun: false });
  expect(schema.safeParse(values).success).toBe(true);
});

test('a nested argument shows its shape, and is named when it is not JSON', () => {
  expect(fields.find(({ name }) => name === 'edits').example).toBe('[{"oldText":"…"}]');
  expect(argumentsFrom(fields, { edits: '[{' }).invalid).toEqual(['edits']);
});
