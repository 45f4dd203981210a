// Turns a tool's JSON Schema into form fields, and what was typed into the tool's arguments.

interface Schema {
  type?: unknown;
  description?: string;
  default?: unknown;
  enum?: unknown[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  oneOf?: Schema[];
  anyOf?: Schema[];
}

export interface Field {
  name: string;
  /** Anything that no simpler control fits is typed as JSON. */
  kind: 'line' | 'text' | 'number' | 'choice' | 'lines' | 'json';
  required: boolean;
  description: string | undefined;
  choices: unknown[];
  /** The default, or for JSON an outline of the shape. */
  example: string;
}

function kindOf(name: string, schema: Schema): Field['kind'] {
  if (schema.enum || schema.type === 'boolean') return 'choice';
  if (schema.type === 'string') return /content|text/i.test(name) ? 'text' : 'line';
  if (schema.type === 'number' || schema.type === 'integer') return 'number';
  return schema.type === 'array' && schema.items?.type === 'string' ? 'lines' : 'json';
}

function outline(schema: Schema & { const?: unknown }): unknown {
  const variant = (schema.oneOf ?? schema.anyOf)?.[0];
  if (variant) return outline(variant);
  if (schema.items) return [outline(schema.items)];
  if (!schema.properties) return schema.const ?? schema.enum?.[0] ?? '…';
  const required = Object.entries(schema.properties).filter(([name]) => schema.required?.includes(name));
  return Object.fromEntries(required.map(([name, property]) => [name, outline(property)]));
}

export function fieldsOf({ properties = {}, required = [] }: Schema): Field[] {
  return Object.entries(properties).map(([name, schema]) => {
    const kind = kindOf(name, schema);
    return {
      name,
      kind,
      required: required.includes(name),
      description: schema.description,
      choices: schema.enum ?? [true, false],
      example: kind === 'json' ? JSON.stringify(outline(schema)) : String(schema.default ?? ''),
    };
  });
}

function valueOf({ kind, choices }: Field, typed: string): unknown {
  if (kind === 'number') return Number(typed);
  if (kind === 'choice') return choices.find((choice) => String(choice) === typed);
  if (kind === 'lines') return typed.split('\n').filter(Boolean);
  return kind === 'json' ? JSON.parse(typed) : typed;
}

/** An optional field left empty is left out, so that the tool's own default holds. */
export function argumentsFrom(fields: Field[], typed: Record<string, string>) {
  const values: Record<string, unknown> = {};
  const invalid: string[] = [];
  for (const field of fields) {
    const text = typed[field.name] ?? '';
    if (text === '' && !field.required) continue;
    try {
      values[field.name] = valueOf(field, text);
    } catch {
      invalid.push(field.name);
    }
  }
  return { values, invalid };
}
