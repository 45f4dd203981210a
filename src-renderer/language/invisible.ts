// Characters that draw nothing or reorder their neighbours could make a name or a line look like another.

const candidates = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u2800]/gu;
/** A single selector or joiner that only shapes an emoji. */
const emojiPart =
  /(?<=\p{Extended_Pictographic})\uFE0F|(?<=[#*\d])\uFE0F(?=\u20E3)|(?<=\p{Extended_Pictographic}[\uFE0F\p{Emoji_Modifier}]?)\u200D(?=\p{Extended_Pictographic})/uy;

export interface Invisible {
  start: number;
  end: number;
  /** Such as `U+202E`. */
  label: string;
}

/** `layout` lists the characters, such as the tab, that are ordinary where the text is shown. */
export function findInvisible(text: string, layout = ''): Invisible[] {
  const found: Invisible[] = [];
  for (const { 0: character, index: start } of text.matchAll(candidates)) {
    emojiPart.lastIndex = start;
    if (layout.includes(character) || emojiPart.test(text)) continue;
    const code = character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0');
    found.push({ start, end: start + character.length, label: `U+${code}` });
  }
  return found;
}

/** For places that take only a string: a sentence, a label, an option. */
export function spellOut(text: string, layout = '') {
  let spelled = '';
  let from = 0;
  for (const { start, end, label } of findInvisible(text, layout)) {
    spelled += `${text.slice(from, start)}[${label}]`;
    from = end;
  }
  return spelled + text.slice(from);
}
