/** Converts a number or string to a string. Returns "" for any other `value`. */
export function toText(value: unknown): string {
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}

/** Normalizes `text` for comparisons that ignore case, spaces and punctuation. */
export function normalizeName(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

export function pluralize(count: number, noun: string): string {
  if (count === 1) return `${count} ${noun}`;
  const suffix = noun.endsWith("s") ? "es" : "s";
  return `${count} ${noun}${suffix}`;
}
