// toml-patch's own `patch` drops comments beside the tables that it adds or removes, so whole lines are
// added and cut here. It still edits a section that is written inline, where there are no such lines.
import { parse, parseDocument, patch, stringify } from '@decimalturn/toml-patch';
import { ConfigFault, lineEndOf, type Syntax, tableAt } from './syntax.ts';

/** Every table header and assignment, with its full key and its lines, counted from 1. */
function statements(text: string): { key: string[]; first: number; last: number; assigns: boolean }[] {
  return parseDocument(text).cst.flatMap((block) => {
    const header = 'items' in block ? block.key : undefined;
    const table = header?.item.value ?? [];
    const rows = ('items' in block ? block.items : [block]).flatMap((row) =>
      'equals' in row
        ? {
            key: [...table, ...row.key.value],
            first: row.loc.start.line,
            last: row.loc.end.line,
            assigns: true,
          }
        : [],
    );
    if (!header) return rows;
    const first = header.loc.start.line;
    return [{ key: table, first, last: rows.at(-1)?.last ?? first, assigns: false }, ...rows];
  });
}

const isInline = (text: string, section: string) =>
  statements(text).some(({ key, assigns }) => assigns && key.length === 1 && key[0] === section);

export const tomlSyntax: Syntax = {
  parse(text) {
    try {
      return parse(text);
    } catch (error) {
      const { message, line } = error as Error & { line?: number };
      // The library's message quotes the line, which may hold a secret, above its last line.
      throw new ConfigFault(message.split('\n').at(-1) ?? '', line);
    }
  },

  add(text, section, key, value) {
    if (isInline(text, section)) {
      const data = parse(text);
      return patch(text, { ...data, [section]: { ...data[section], [key]: value } });
    }
    const table = `[${section}.${key}]\n${stringify(value, { inlineTableStart: 0, bracketSpacing: false })}`;
    const gap = text === '' ? '' : text.endsWith('\n') ? '\n' : '\n\n';
    return text + (gap + table).replaceAll('\n', lineEndOf(text));
  },

  remove(text, path) {
    const [section = '', name = ''] = path;
    if (isInline(text, section)) {
      const data = parse(text);
      delete tableAt(data, [section])?.[name];
      return patch(text, data);
    }
    const lines = text.split(/(?<=\n)/);
    const dropped = new Set<number>();
    for (const { key, first, last, assigns } of statements(text)) {
      if (!path.every((part, index) => key[index] === part)) continue;
      const blankAbove = !assigns && lines[first - 2]?.trim() === '';
      for (let line = blankAbove ? first - 1 : first; line <= last; line++) dropped.add(line);
    }
    return lines.filter((_, index) => !dropped.has(index + 1)).join('');
  },
};
