// Lists the features of a valibot schema, and the features that a value has. A feature is a key of
// an object schema, or a value of a picklist or literal.

const SCALAR_TYPES = ["string", "number", "boolean", "unknown"];

function unwrapSchema(schema) {
  if (schema.wrapped) return unwrapSchema(schema.wrapped);
  // A pipe has the type of its first item, which may be a guard before the schema of the structure.
  const lastSchema = schema.pipe?.findLast(({ kind }) => kind === "schema");
  return lastSchema ? unwrapSchema(lastSchema) : schema;
}

const getEnumValues = (schema) => (schema.type === "literal" ? [schema.literal] : schema.options);

/** Returns each child as `{ segment, schema, key?, select }`. `select(value)` lists its values. */
function listChildren(schema) {
  switch (schema.type) {
    case "object":
      return Object.entries(schema.entries).map(([key, child]) => ({
        segment: `.${key}`,
        schema: child,
        key,
        select: (value) => [value[key]],
      }));
    case "array":
      return [{ segment: "[]", schema: schema.item, select: (value) => value }];
    case "record":
      return [{ segment: ".*", schema: schema.value, select: Object.values }];
    case "tuple":
      return schema.items.map((item, index) => ({
        segment: `[${index}]`,
        schema: item,
        select: (value) => [value[index]],
      }));
    case "variant":
      return schema.options.map((option) => {
        const tags = getEnumValues(option.entries[schema.key]);
        return {
          segment: `(${tags.length > 1 ? "other" : tags[0]})`,
          schema: option,
          select: (value) => (tags.includes(value[schema.key]) ? [value] : []),
        };
      });
    default:
      if (SCALAR_TYPES.includes(schema.type)) return [];
      throw new Error(`listChildren does not support the schema type "${schema.type}".`);
  }
}

/** An empty collection is no evidence, since it would look the same after its content was lost. */
const hasContent = (value) =>
  value !== undefined &&
  value !== null &&
  (typeof value !== "object" || Object.keys(value).length > 0);

/**
 * Yields each feature of `schema` as `{ owner, name, path, isCovered }`. `owner` is the schema that
 * declares it, and `isCovered` is true if one of `values` has it at `path`.
 */
export function* walkFeatures(schema, values, path) {
  const owner = unwrapSchema(schema);
  if (owner.type === "literal" || owner.type === "picklist") {
    for (const name of getEnumValues(owner))
      yield { owner, name, path: `${path}=${name}`, isCovered: values.includes(name) };
    return;
  }
  for (const child of listChildren(owner)) {
    const childPath = path + child.segment;
    const childValues = values.flatMap((value) => child.select(value)).filter(hasContent);
    if (child.key)
      yield { owner, name: child.key, path: childPath, isCovered: childValues.length > 0 };
    yield* walkFeatures(child.schema, childValues, childPath);
  }
}

/** Merges the features of a schema that is used at several paths. Each keeps its first path. */
export function mergeSchemaCoverage(features) {
  return [...Map.groupBy(features, ({ owner }) => owner).values()]
    .flatMap((ownFeatures) => [...Map.groupBy(ownFeatures, ({ name }) => name).values()])
    .map((uses) => ({ path: uses[0].path, isCovered: uses.some(({ isCovered }) => isCovered) }));
}
