import { cloneJson, isJsonObject } from "../../../util/json.ts";

/** Takes a third of the time of a comparison of JSON strings. */
function isDeepEqual(left: unknown, right: unknown): boolean {
  if (Array.isArray(left) && Array.isArray(right))
    return (
      left.length === right.length &&
      left.every((element, index) => isDeepEqual(element, right[index]))
    );
  if (!isJsonObject(left) || !isJsonObject(right)) return left === right;
  for (const key in left) if (!isDeepEqual(left[key], right[key])) return false;
  for (const key in right) if (!(key in left)) return false;
  return true;
}

/**
 * Detects changes in a part of `store`. It keeps a copy, because `store` may be mutated in place.
 */
export class ChangeDetector {
  private snapshot?: object;

  /** Stores a snapshot of `current`, and returns whether it differs from the previous one. */
  update(current: object): boolean {
    if (isDeepEqual(current, this.snapshot)) return false;
    this.snapshot = cloneJson(current);
    return true;
  }
}
