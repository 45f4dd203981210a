const romanValues = {
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
};

function roman(count: number): string {
  let text = '';
  for (const [letters, value] of Object.entries(romanValues)) {
    text += letters.repeat(Math.floor(count / value));
    count %= value;
  }
  return text;
}

/** After z, Word goes on with aa, bb, cc. */
function lettered(alphabet: string): (count: number) => string {
  return (count) => alphabet.charAt((count - 1) % alphabet.length).repeat(Math.ceil(count / alphabet.length));
}

function chinese(count: number): string {
  if (count > 99) return String(count);
  const digit = (value: number) => '一二三四五六七八九'.charAt(value - 1);
  const tens = Math.floor(count / 10);
  return `${tens > 1 ? digit(tens) : ''}${tens > 0 ? '十' : ''}${digit(count % 10)}`;
}

const latin = lettered('abcdefghijklmnopqrstuvwxyz');
const russian = lettered('абвгдежзиклмнопрстуфхцчшщыэюя');

const styles = new Map<string, (count: number) => string>([
  ['none', () => ''],
  ['decimalZero', (count) => String(count).padStart(2, '0')],
  ['lowerLetter', latin],
  ['upperLetter', (count) => latin(count).toUpperCase()],
  ['lowerRoman', roman],
  ['upperRoman', (count) => roman(count).toUpperCase()],
  ['russianLower', russian],
  ['russianUpper', (count) => russian(count).toUpperCase()],
  ['chineseCounting', chinese],
  ['chineseCountingThousand', chinese],
  ['japaneseCounting', chinese],
  ['taiwaneseCountingThousand', chinese],
  ['ideographTraditional', lettered('甲乙丙丁戊己庚辛壬癸')],
  ['decimalEnclosedCircle', (count) => (count <= 20 ? String.fromCodePoint(0x245f + count) : String(count))],
]);

/** A list item's number in one of Word's styles. Any other style gives plain digits. */
export function styledNumber(count: number, style = 'decimal'): string {
  const spell = count > 0 && count < 4000 ? styles.get(style) : undefined;
  return spell ? spell(count) : String(count);
}
