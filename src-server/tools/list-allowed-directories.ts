import * as z from 'zod';
import type { Access } from '../contract/settings.ts';
import type { Folder } from '../sandbox/folders.ts';
import { requireFolders } from '../sandbox/locate.ts';
import type { Policy } from '../sandbox/policy.ts';
import { defineTool, readOnly } from './define-tool.ts';
import { oneLine } from './listing.ts';

const meanings: Record<Access, string> = {
  'read-only': 'no changes',
  notes: 'only new .md files',
  ask: 'the user approves each change',
  auto: 'changes apply at once',
};

export function accessOf(policy: Policy, { real, offline }: Folder): string {
  const { access } = policy.levelAt(real);
  return `${access} (${meanings[access]})${offline ? ', offline' : ''}`;
}

export const listAllowedDirectories = defineTool({
  name: 'list_allowed_directories',
  title: 'List Allowed Directories',
  description: 'The folders that can be used, with the name and access level of each.',
  input: z.strictObject({}),
  annotations: readOnly,
  async run(_args, { policy }) {
    requireFolders(policy);
    const details = policy.folders.map((folder) => `${oneLine(folder.name)}: ${accessOf(policy, folder)}`);
    const relative =
      policy.roots.length > 1
        ? `start with one of: ${policy.roots.map(({ name }) => name).join(', ')}`
        : `start in ${policy.roots[0]?.name}`;
    return [
      'Allowed directories:',
      ...policy.folders.map(({ path }) => oneLine(path)),
      '',
      ...details,
      `Relative paths ${relative}.`,
    ].join('\n');
  },
});
