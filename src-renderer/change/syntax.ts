import { common, createLowlight } from 'lowlight';
import type { Line, Passage } from './diff-rows.ts';
import type { Colour } from './line-spans.ts';

const lowlight = createLowlight(common);
lowlight.registerAlias({ xml: ['htm', 'vue', 'svelte'], bash: ['bashrc', 'zshrc'], ini: ['cfg', 'conf'] });

type Nodes = ReturnType<typeof lowlight.highlight>['children'];

function colourPassage(passage: Passage, language: string) {
  const lines: Colour[][] = [[]];
  let start = 0;
  const walk = (nodes: Nodes, className?: string) => {
    for (const node of nodes) {
      if (node.type === 'element') walk(node.children, (node.properties.className as string[])[0]);
      if (node.type !== 'text') continue;
      for (const [index, text] of node.value.split('\n').entries()) {
        if (index > 0) {
          lines.push([]);
          start = 0;
        }
        if (className && text) lines.at(-1)!.push({ start, end: start + text.length, className });
        start += text.length;
      }
    }
  };
  walk(lowlight.highlight(language, passage.texts.join('\n')).children);
  return lines;
}

const coloured = new WeakMap<Passage, Colour[][]>();

/** The language is the one that the file's ending names. Other files stay plain. */
export function colourLine({ passage, place }: Line, path: string): Colour[] | undefined {
  const language = /[^./\\]*$/.exec(path)![0].toLowerCase();
  if (!lowlight.registered(language)) return undefined;
  if (!coloured.has(passage)) coloured.set(passage, colourPassage(passage, language));
  return coloured.get(passage)![place];
}
