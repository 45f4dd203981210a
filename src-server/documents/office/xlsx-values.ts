import ssf from 'ssf';
import { child, children, type Element } from './xml.ts';

const dayMs = 86_400_000;

/** Built-in formats that depend on the language, and so are not in ssf's table. Only their kind matters. */
function localFormat(id: number): string {
  if (id === 32 || id === 33) return 'h:mm';
  return (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? 'yyyy-mm-dd' : 'General';
}

/** The number format of each cell style, by the style's index. */
export function cellFormats(styles: Element | undefined): string[] {
  const own = new Map(
    children(child(styles, 'numFmts'), 'numFmt').map(({ attributes }) => [
      Number(attributes['numFmtId']),
      attributes['formatCode'],
    ]),
  );
  return children(child(styles, 'cellXfs'), 'xf').map(({ attributes }) => {
    const id = Number(attributes['numFmtId'] ?? 0);
    return own.get(id) ?? ssf.get_table()[id] ?? localFormat(id);
  });
}

type FormatKind = 'general' | 'number' | 'date' | 'date and time' | 'time' | 'duration';
const kinds = new Map<string, FormatKind>();

function kindOf(format: string): FormatKind {
  if (/^(general|@|)$/i.test(format)) return 'general';
  if (!ssf.is_date(format)) return 'number';
  if (/\[(h+|m+|s+)\]/i.test(format)) return 'duration';
  const codes = format.replaceAll(/"[^"]*"|\[[^\]]*\]|\\./g, '');
  if (!/[hs]/i.test(codes)) return 'date';
  return /[yd]/i.test(codes) ? 'date and time' : 'time';
}

/** ISO 8601 whatever the cell shows, since 01/02/2024 is two different days. */
function dateText(serial: number, kind: FormatKind, from1904: boolean): string {
  // Excel counts a 29 February 1900, which never was.
  const epoch = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, serial > 0 && serial < 60 ? 31 : 30);
  const iso = new Date(epoch + Math.round(serial * dayMs)).toISOString();
  const time = iso.slice(11, 23).replace('.000', '');
  if (kind === 'time' && serial >= 0 && serial < 1) return time;
  return kind === 'date' && time === '00:00:00' ? iso.slice(0, 10) : `${iso.slice(0, 10)} ${time}`;
}

/** A stored number as the sheet shows it, followed by its exact value where the format rounds that away. */
export function numberText(stored: string, format: string, from1904: boolean): string {
  const value = Number(stored);
  if (stored === '' || !Number.isFinite(value)) return stored;
  // Spreadsheets show 15 digits; those after are noise from binary fractions.
  const exact =
    stored.length <= 15
      ? String(value)
      : /^-?\d+$/.test(stored)
        ? stored
        : String(Number(value.toPrecision(15)));
  const kind = kinds.get(format) ?? kindOf(format);
  kinds.set(format, kind);
  if (kind === 'general') return exact;
  try {
    if (kind === 'duration') return `${value < 0 ? '-' : ''}${ssf.format('[h]:mm:ss', Math.abs(value))}`;
    if (kind !== 'number') return dateText(value, kind, from1904);
    const shown = ssf.format(format, value).trim();
    const digits = Number(shown.replaceAll(/[^\d.]/g, '')) / (shown.includes('%') ? 100 : 1);
    const signShown = value >= 0 || /[-(]/.test(shown);
    const faithful = signShown && Math.abs(digits - Math.abs(value)) <= Math.abs(value) * 1e-14;
    return faithful ? shown : `${shown} (=${exact})`;
  } catch {
    // A format that ssf does not know, or a date out of range: the value itself is still right.
    return exact;
  }
}

/** The text of a shared or inline string, without its phonetic guide. */
export function richText(holder: Element | undefined): string {
  let text = '';
  for (const part of holder?.children ?? []) {
    if (part.name === 't') text += part.text;
    else if (part.name === 'r') text += child(part, 't')?.text ?? '';
  }
  return text.replaceAll(/_x([\dA-F]{4})_/gi, (_, code: string) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );
}
