export type Table = Record<string, unknown>;

export const isTable = (value: unknown): value is Table =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function tableAt(root: unknown, path: string[]): Table | undefined {
  const found = path.reduce((value, key) => (isTable(value) ? value[key] : undefined), root);
  return isTable(found) ? found : undefined;
}

/** Why a config cannot be used, and where. */
export class ConfigFault extends Error {
  readonly line: number | null;

  constructor(message: string, line: number | null = null) {
    super(message);
    this.line = line;
  }
}

/** Reads one kind of config, and edits it without touching a character that it need not. */
export interface Syntax {
  /** Throws a ConfigFault. */
  parse(text: string): Table;
  /** The key must not be there yet. */
  add(text: string, section: string, key: string, value: Table): string;
  remove(text: string, path: string[]): string;
}

export const lineEndOf = (text: string) => (text.includes('\r\n') ? '\r\n' : '\n');
