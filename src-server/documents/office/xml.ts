import { SaxesParser } from 'saxes';

/** Names have no prefix: programs choose their own, and the strict and usual formats differ in namespace. */
export interface Element {
  name: string;
  attributes: Record<string, string>;
  children: Element[];
  text: string;
}

const sliceBytes = 256 * 1024;

/**
 * Streams the children of the elements named in `parents` (by default, the root alone), a batch for
 * each slice of input, so that a large sheet is never held whole as a tree.
 */
export function* streamElements(bytes: Uint8Array, parents: string[] = ['']): Generator<Element[]> {
  const decoder = new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8');
  const parser = new SaxesParser<{ xmlns: false; position: false }>({ xmlns: false, position: false });
  const outer = [''];
  const open: Element[] = [];
  let batch: Element[] = [];
  parser.on('opentag', (tag) => {
    const name = tag.name.slice(tag.name.indexOf(':') + 1);
    if (open.length === 0 && !parents.includes(outer.at(-1) ?? '')) return void outer.push(name);
    const element = { name, attributes: tag.attributes, children: [], text: '' };
    open.at(-1)?.children.push(element);
    open.push(element);
  });
  parser.on('closetag', () => {
    const element = open.pop();
    if (!element) outer.pop();
    else if (open.length === 0) batch.push(element);
  });
  const addText = (text: string) => {
    const element = open.at(-1);
    if (element) element.text += text;
  };
  parser.on('text', addText);
  parser.on('cdata', addText);
  for (let start = 0; start < bytes.length; start += sliceBytes) {
    parser.write(decoder.decode(bytes.subarray(start, start + sliceBytes), { stream: true }));
    if (batch.length > 0) yield batch;
    batch = [];
  }
  parser.close();
}

export function child(element: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce((parent, name) => parent?.children.find((each) => each.name === name), element);
}

export function children(element: Element | undefined, name: string): Element[] {
  return element?.children.filter((each) => each.name === name) ?? [];
}

/** The outermost elements of that name, at any depth. */
export function descendants(element: Element | undefined, name: string): Element[] {
  return element?.children.flatMap((each) => (each.name === name ? each : descendants(each, name))) ?? [];
}

/** An attribute that has a prefix, as `w:val` and `r:id` do. */
export function prefixed(element: Element | undefined, name: string): string | undefined {
  const ending = `:${name}`;
  for (const key in element?.attributes) if (key.endsWith(ending)) return element.attributes[key];
  return undefined;
}

/** The `w:val` of the element at `path`, which is how Word states nearly every property. */
export function setting(element: Element | undefined, ...path: string[]): string | undefined {
  return prefixed(child(element, ...path), 'val');
}

export function isTrue(value: string | undefined): boolean {
  return value === '1' || value === 'true' || value === 'on';
}

/** A Word switch is on when it is there with no value. */
export function isSwitchedOn(element: Element | undefined, name: string): boolean {
  return child(element, name) !== undefined && isTrue(setting(element, name) ?? 'on');
}
