import { styledNumber } from './number-styles.ts';
import { child, children, isSwitchedOn, prefixed, setting, type Element } from './xml.ts';

const deepestLevel = 8;

function byAttribute(elements: Element[], name: string): Map<string | undefined, Element> {
  return new Map(elements.map((element) => [prefixed(element, name), element]));
}

function atLevel(parent: Element | undefined, name: string, level: number): Element | undefined {
  return children(parent, name).find((each) => Number(prefixed(each, 'ilvl')) === level);
}

/** Word stores no clause numbers: it counts paragraphs as it lays them out, and so does this. */
export class Numbering {
  readonly #styles;
  readonly #lists;
  readonly #definitions;
  /** Lists that share a definition go on from each other's numbers. */
  readonly #counts = new Map<Element, (number | undefined)[]>();
  readonly #restarted = new Set<Element>();

  constructor(styles: Element | undefined, numbering: Element | undefined) {
    this.#styles = byAttribute(children(styles, 'style'), 'styleId');
    this.#lists = byAttribute(children(numbering, 'num'), 'numId');
    this.#definitions = byAttribute(children(numbering, 'abstractNum'), 'abstractNumId');
  }

  /** What stands before a paragraph's text: heading marks, then its number or bullet. Counts the paragraph. */
  prefix(properties: Element | undefined): string {
    const styles = this.#styleChain(setting(properties, 'pStyle'));
    const layers = [properties, ...styles.map((style) => child(style, 'pPr'))];
    const inherited = (...path: string[]) => layers.map((layer) => setting(layer, ...path)).find(Boolean);
    const named = /^heading (\d)$/i.exec(setting(styles[0], 'name') ?? '');
    const outline = named ? Number(named[1]) : Number(inherited('outlineLvl') ?? 9) + 1;
    const heading = outline >= 1 && outline <= 9 ? `${'#'.repeat(outline)} ` : '';

    const list = this.#lists.get(inherited('numPr', 'numId') ?? '');
    const definition = list && this.#definitionOf(list);
    if (!definition) return heading;
    const styleIds = styles.map((style) => prefixed(style, 'styleId'));
    const linked = children(definition, 'lvl').find((each) => styleIds.includes(setting(each, 'pStyle')));
    const level = Number(inherited('numPr', 'ilvl') ?? prefixed(linked, 'ilvl') ?? 0);
    const label = level >= 0 && level <= deepestLevel ? this.#count(list, definition, level) : '';
    return label ? `${heading || '  '.repeat(level)}${label} ` : heading;
  }

  #styleChain(id: string | undefined): Element[] {
    const chain: Element[] = [];
    for (let style = this.#styles.get(id ?? ''); style && !chain.includes(style);) {
      chain.push(style);
      style = this.#styles.get(setting(style, 'basedOn') ?? '');
    }
    return chain;
  }

  #definitionOf(list: Element): Element | undefined {
    const own = this.#definitions.get(setting(list, 'abstractNumId'));
    const listStyle = this.#styles.get(setting(own, 'numStyleLink') ?? '');
    const linked = this.#lists.get(setting(listStyle, 'pPr', 'numPr', 'numId') ?? '');
    return linked ? this.#definitions.get(setting(linked, 'abstractNumId')) : own;
  }

  #count(list: Element, definition: Element, level: number): string {
    const overrideOf = (at: number) => atLevel(list, 'lvlOverride', at);
    const formatOf = (at: number) => child(overrideOf(at), 'lvl') ?? atLevel(definition, 'lvl', at);
    const startOf = (at: number) =>
      Number(setting(overrideOf(at), 'startOverride') ?? setting(formatOf(at), 'start') ?? 0);
    const counts = this.#counts.get(definition) ?? [];
    this.#counts.set(definition, counts);

    const restart = child(overrideOf(level), 'startOverride');
    if (restart && !this.#restarted.has(restart)) {
      this.#restarted.add(restart);
      counts[level] = undefined;
    }
    for (let above = 0; above < level; above++) counts[above] ??= startOf(above);
    counts[level] = (counts[level] ?? startOf(level) - 1) + 1;
    for (let below = level + 1; below < counts.length; below++) {
      if (level < Number(setting(formatOf(below), 'lvlRestart') ?? below)) counts[below] = undefined;
    }

    const format = formatOf(level);
    if (setting(format, 'numFmt') === 'bullet') return '-';
    const digitsOnly = isSwitchedOn(format, 'isLgl');
    return (setting(format, 'lvlText') ?? '').replaceAll(/%([1-9])/g, (_, digit: string) => {
      const at = Number(digit) - 1;
      const style = setting(formatOf(at), 'numFmt');
      return styledNumber(
        counts[at] ?? startOf(at),
        digitsOnly && style !== 'decimalZero' ? 'decimal' : style,
      );
    });
  }
}
