import { GatefoldError } from '../contract/errors.ts';

export const misuse = (message: string): GatefoldError => new GatefoldError('INVALID_ARGUMENT', message);

export function oneOf<Choice extends string>(
  name: string,
  value: string | undefined,
  choices: readonly Choice[],
): Choice | undefined {
  if (value === undefined || choices.includes(value as Choice)) return value as Choice | undefined;
  throw misuse(`${name} must be one of ${choices.join(', ')}, not ${JSON.stringify(value)}.`);
}

export function wholeNumber(
  name: string,
  value: string | undefined,
  least: number,
  most = Number.MAX_SAFE_INTEGER,
): number | undefined {
  if (value === undefined) return undefined;
  if (/^\s*\d+\s*$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
  const range = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
  throw misuse(`${name} must be a whole number ${range}, not ${JSON.stringify(value)}.`);
}
