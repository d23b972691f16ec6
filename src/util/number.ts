/** Far above any real HP, and low enough that sums stay exact. */
const MAX_MAGNITUDE = 1e9;

/**
 * Roll20 stores numbers as numbers or strings. Returns `undefined` for a blank or non-numeric
 * `value`.
 */
export function toNumber(value: unknown): number | undefined {
  if (typeof value !== "number" && typeof value !== "string") return undefined;
  const text = String(value)
    .trim()
    .replace(/^[\u2212\u2013]/, "-");
  if (!/^[+-]?(\d+(\.\d*)?|\.\d+)$/.test(text)) return undefined;
  return Math.max(-MAX_MAGNITUDE, Math.min(MAX_MAGNITUDE, Number(text)));
}

/** Rounds `value` up, because damage rounds down. */
export function toHp(value: unknown): number | undefined {
  const number = toNumber(value);
  return number === undefined ? undefined : Math.ceil(number) || 0;
}

/**
 * Like `toHp`, for a bar or an HP field. Roll20 adds a typed change itself, so one that is still
 * text, as "+5", "-3.5" or "−5" with a Unicode minus, is no total and gives `undefined`.
 */
export const toFieldHp = (value: unknown): number | undefined =>
  typeof value === "string" && /^\s*([+\u2212\u2013]|-\d*\.)/.test(value) ? undefined : toHp(value);

/** Returns the text of a bar or an HP field, unless `value` is blank or a number. */
export const getInvalidText = (value: unknown): string | undefined =>
  (typeof value === "string" && toFieldHp(value) === undefined && value.trim()) || undefined;

/** The number that a sheet may read from a bar's non-blank `text`, such as 5 from "+5". */
export function coerceToNumber(text: string): number | undefined {
  return text && Number.isFinite(Number(text)) ? toHp(Number(text)) : undefined;
}

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
