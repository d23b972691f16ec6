export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Compares the JSON of `a` and `b`, so key order is significant. */
export function isJsonEqual(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

export function cloneJson<T>(data: T): T {
  return JSON.parse(JSON.stringify(data)) as T;
}

/** Returns the fields of `current` whose values differ from those in `previous`. */
export function getChangedFields<T extends object>(current: T, previous: T): Partial<T> {
  const changedEntries = Object.entries(current).filter(
    ([key, value]) => !isJsonEqual(value, previous[key as keyof T]),
  );
  return Object.fromEntries(changedEntries) as Partial<T>;
}

export type JsonObject = Record<string, unknown>;

export const isJsonObject = (data: unknown): data is JsonObject =>
  typeof data === "object" && data !== null && !Array.isArray(data);
