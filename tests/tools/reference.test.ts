// The same ordinary calls on the reference server and on ours, each on its own copy of a folder.
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { connect, serve, workspace } from '../support/server.ts';

const referencePath = createRequire(import.meta.url).resolve(
  '@modelcontextprotocol/server-filesystem/dist/index.js',
);
const poem = Array.from({ length: 40 }, (_, index) => `verse ${index + 1}`).join('\n');
const pixel = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);
const files = {
  'poem.txt': poem,
  'Zed.md': '# Día\n',
  'src/a.py': 'print(1)\n'.repeat(300),
  'src/lib/b.py': '',
  'empty/': '',
  'pixel.png': pixel,
};

async function both() {
  const [ours, theirs] = [workspace(files), workspace(files)];
  return [
    { ...ours, ...(await serve(ours)) },
    { ...theirs, ...(await connect([referencePath, theirs.folder])) },
  ];
}

test("the reference's tools keep their names, arguments and annotations", async () => {
  const [ours, theirs] = await Promise.all(
    (await both()).map(async ({ client }) => (await client.listTools()).tools),
  );
  expect(theirs).toHaveLength(14);
  for (const { name, annotations, inputSchema } of theirs) {
    const tool = ours.find((each) => each.name === name);
    expect(tool?.annotations, name).toEqual(annotations);
    expect(Object.keys(tool.inputSchema.properties)).toEqual(
      expect.arrayContaining(Object.keys(inputSchema.properties ?? {})),
    );
    expect(inputSchema.required ?? []).toEqual(expect.arrayContaining(tool.inputSchema.required ?? []));
  }
});

test('ordinary calls get the same answers, and leave the same files', async () => {
  const servers = await both();
  const edits = [
    { oldText: 'verse 3\n', newText: 'three\n3\n' },
    { oldText: 'verse 40', newText: '```end```' },
  ];
  const calls = [
    ['read_text_file', { path: '@/poem.txt' }],
    ['read_text_file', { path: 'Zed.md' }],
    ['read_file', { path: '@/poem.txt', head: 3 }],
    ['read_text_file', { path: '@/poem.txt', tail: 3 }],
    ['read_media_file', { path: '@/pixel.png' }],
    ['read_multiple_files', { paths: ['@/Zed.md', '@/src/a.py'] }],
    ['list_directory', { path: '@' }],
    ['list_directory', { path: '@/empty' }],
    ['list_directory_with_sizes', { path: '@' }],
    ['list_directory_with_sizes', { path: '@/src/lib', sortBy: 'size' }],
    ['directory_tree', { path: '@' }],
    ['directory_tree', { path: '@', excludePatterns: ['lib', '*.md'] }],
    ['search_files', { path: '@', pattern: '**/*.py' }],
    ['search_files', { path: '@', pattern: '**/*.py', excludePatterns: ['**/lib/**'] }],
    ['search_files', { path: '@', pattern: '*.none' }],
    ['edit_file', { path: '@/poem.txt', edits, dryRun: true }],
    ['edit_file', { path: '@/poem.txt', edits }],
    ['write_file', { path: '@/new.txt', content: 'new\n' }],
    ['write_file', { path: '@/Zed.md', content: 'again' }],
    ['create_directory', { path: '@/x/y' }],
    ['create_directory', { path: '@/x/y' }],
    ['move_file', { source: '@/src', destination: '@/x/src' }],
  ];
  const answers = (tool, input) =>
    Promise.all(
      servers.map(async ({ call, folder }) => {
        const spelled = JSON.stringify(folder).slice(1, -1);
        const { content, isError } = await call(
          tool,
          JSON.parse(JSON.stringify(input).replaceAll('@', spelled)),
        );
        return { content: JSON.parse(JSON.stringify(content).replaceAll(spelled, '@')), isError };
      }),
    );
  for (const [tool, input] of calls) {
    const [ours, theirs] = await answers(tool, input);
    expect(theirs.isError).toBeUndefined();
    expect(ours, `${tool} ${JSON.stringify(input)}`).toEqual(theirs);
  }
  expect(servers[0].tree()).toEqual(servers[1].tree());

  // These two say more after the reference's lines, and dates are in ISO form.
  for (const [tool, input] of [
    ['get_file_info', { path: '@/new.txt' }],
    ['list_allowed_directories', {}],
  ]) {
    const [ours, theirs] = (await answers(tool, input)).map(({ content }) =>
      content[0].text.replace(/^(created|modified|accessed):.*/gm, '$1'),
    );
    expect(ours.slice(0, theirs.length + 1)).toBe(`${theirs}\n`);
  }
});
