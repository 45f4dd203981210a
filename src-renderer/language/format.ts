import i18next from 'i18next';

/** The system's own variant of the language where it has one, so that en-GB gets its dates. */
function locale() {
  return navigator.languages.find((each) => each.startsWith(i18next.language)) ?? i18next.language;
}

const dateStyles = {
  day: { dateStyle: 'long' },
  shortDay: { month: 'short', day: 'numeric' },
  clock: { timeStyle: 'short' },
  moment: { dateStyle: 'medium', timeStyle: 'short' },
  exact: { dateStyle: 'medium', timeStyle: 'medium' },
} satisfies Record<string, Intl.DateTimeFormatOptions>;

// Making a formatter costs far more than using one, and a scrolling list formats every row.
const dateFormats = new Map<string, Intl.DateTimeFormat>();

export function formatTime(time: string, style: keyof typeof dateStyles) {
  const key = `${i18next.language} ${style}`;
  if (!dateFormats.has(key)) dateFormats.set(key, new Intl.DateTimeFormat(locale(), dateStyles[style]));
  return dateFormats.get(key)!.format(new Date(time));
}

export function formatNumber(number: number) {
  return number.toLocaleString(locale());
}

const units = ['byte', 'kilobyte', 'megabyte', 'gigabyte', 'terabyte'];

export function formatSize(bytes: number) {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), units.length - 1);
  return (bytes / 1024 ** power).toLocaleString(locale(), {
    style: 'unit',
    unit: units[power],
    unitDisplay: power === 0 ? 'long' : 'short',
    maximumFractionDigits: 1,
  });
}

export function formatList(items: string[]) {
  return new Intl.ListFormat(locale()).format(items);
}
