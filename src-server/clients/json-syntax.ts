// jsonc-parser's own `modify` reformats neighbouring lines and drops the comments beside what it removes,
// so it only finds the places here.
import {
  createScanner,
  type Node,
  parse,
  type ParseError,
  type ParseOptions,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser/lib/esm/main.js';
import { ConfigFault, isTable, lineEndOf, type Syntax, type Table } from './syntax.ts';

function read(text: string, options: ParseOptions): { value: unknown; fault?: ConfigFault } {
  try {
    // Claude Code's file grows to megabytes, and the built-in parser is many times faster.
    return { value: JSON.parse(text) };
  } catch {
    const errors: ParseError[] = [];
    const value: unknown = parse(text, errors, { allowEmptyContent: true, ...options }) ?? {};
    const [first] = errors;
    if (!first) return { value };
    const words = printParseErrorCode(first.error).replace(
      /\B[A-Z]/g,
      (letter) => ` ${letter.toLowerCase()}`,
    );
    return { value, fault: new ConfigFault(words, text.slice(0, first.offset).split('\n').length) };
  }
}

/** The first comment or trailing comma, for clients that accept neither. */
export const strictJsonFault = (text: string) => read(text, { disallowComments: true }).fault;

/** Of two equal keys, every parser takes the last. */
const propertyOf = (object: Node | undefined, key: string) =>
  object?.children?.findLast((property) => property.children?.[0]?.value === key);

const valueOf = (object: Node | undefined, key: string) => propertyOf(object, key)?.children?.[1];

const lineStart = (text: string, offset: number) => text.lastIndexOf('\n', offset - 1) + 1;

/** As the first property, it needs no comma on any line of the user's. */
function insert(text: string, object: Node, key: string, value: Table): string {
  const lineEnd = lineEndOf(text);
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const outer = /^[ \t]*/.exec(text.slice(lineStart(text, object.offset)))?.[0] ?? '';
  const property = `\n"${key}": ${JSON.stringify(value, null, step)}`.replaceAll(
    '\n',
    lineEnd + outer + step,
  );
  const restOfLine = /^[ \t]*(\/\/.*)?(?=\r?\n)/.exec(text.slice(object.offset + 1))?.[0];
  const at = object.offset + 1 + (restOfLine?.length ?? 0);
  const comma = object.children?.length ? ',' : '';
  const breakAfter = restOfLine === undefined ? lineEnd + outer + (comma && step) : '';
  return text.slice(0, at) + property + comma + breakAfter + text.slice(at);
}

/** Takes the whole lines too, if nothing else stands on them. */
function cut(text: string, start: number, end: number): string {
  const from = lineStart(text, start);
  const rest = /^[ \t]*\r?\n/.exec(text.slice(end))?.[0];
  if (rest && text.slice(from, start).trim() === '')
    return text.slice(0, from) + text.slice(end + rest.length);
  return text.slice(0, start) + text.slice(end);
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(node.offset + node.length);
  scanner.scan();
  const offset = scanner.getTokenOffset();
  return text[offset] === ',' ? offset : undefined;
}

function removeProperty(text: string, { children: siblings = [] }: Node, property: Node): string {
  const without = (source: string, offset?: number) =>
    offset === undefined ? source : source.slice(0, offset) + source.slice(offset + 1);
  const own = commaAfter(text, property);
  const shorter = cut(without(text, own), property.offset, property.offset + property.length);
  const previous = own === undefined ? siblings.at(-2) : undefined;
  return without(shorter, previous && commaAfter(text, previous));
}

export const jsonSyntax: Syntax = {
  parse(text) {
    const { value, fault } = read(text, { allowTrailingComma: true });
    if (fault) throw fault;
    if (!isTable(value)) throw new ConfigFault('It should hold one object, in { }', 1);
    return value;
  },

  add(text, section, key, value) {
    const root = parseTree(text);
    if (!root) {
      const lineEnd = lineEndOf(text);
      const comments = text.trim() && text.trimEnd() + lineEnd;
      return this.add(`${comments}{}${lineEnd}`, section, key, value);
    }
    const servers = valueOf(root, section);
    if (!servers) return insert(text, root, section, { [key]: value });
    if (servers.type === 'object') return insert(text, servers, key, value);
    const emptied = `${text.slice(0, servers.offset)}{}${text.slice(servers.offset + servers.length)}`;
    return this.add(emptied, section, key, value);
  },

  remove(text, path) {
    const object = path.slice(0, -1).reduce(valueOf, parseTree(text));
    const property = propertyOf(object, path.at(-1) ?? '');
    return object && property ? this.remove(removeProperty(text, object, property), path) : text;
  },
};
