import { isJsonObject, type JsonObject } from "../../util/json.ts";

// A migration receives unvalidated data. It passes unrecognized values through unchanged, for the
// schemas to reject. It need not remove obsolete fields, because parsing drops them.

type RecordTransform = (record: JsonObject) => unknown;

export const mapIfRecord = (data: unknown, transform: RecordTransform): unknown =>
  isJsonObject(data) ? transform(data) : data;

export const mapRecordItems = (data: unknown, transform: RecordTransform): unknown =>
  transformAtPath(data, ["[]"], transform);

export const mapRecordValues = (data: unknown, transform: RecordTransform): unknown =>
  transformAtPath(data, ["*"], transform);

function transformAtPath(
  data: unknown,
  [key, ...remainingPath]: string[],
  transform: RecordTransform,
): unknown {
  const transformChild = (child: unknown): unknown =>
    transformAtPath(child, remainingPath, transform);
  if (!key) return mapIfRecord(data, transform);
  if (key === "[]") return Array.isArray(data) ? data.map(transformChild) : data;
  if (!isJsonObject(data)) return data;
  const keys = key === "*" ? Object.keys(data) : [key];
  return {
    ...data,
    ...Object.fromEntries(keys.map((childKey) => [childKey, transformChild(data[childKey])])),
  };
}

/**
 * Applies `transforms` in order, each to the objects at its path. In a path, `*` matches each value
 * of an object, and `[]` each item of an array.
 */
export function transformPaths(
  data: JsonObject,
  transforms: Record<string, RecordTransform>,
): JsonObject {
  for (const [path, transform] of Object.entries(transforms))
    data = transformAtPath(data, path.split("."), transform) as JsonObject;
  return data;
}

export const getRecordItems = (data: unknown): JsonObject[] =>
  Array.isArray(data) ? data.filter(isJsonObject) : [];
export const getField = (data: unknown, name: string): unknown =>
  isJsonObject(data) ? data[name] : undefined;
