import { toText } from "../util/text.ts";
import {
  createObject,
  getTextProperty,
  type PropertyWrites,
  type Roll20Object,
  setProperties,
} from "./objects.ts";
import { traceCall } from "./trace.ts";

export const getCharacter = (id: string): Roll20Object | undefined => getObj("character", id);
export const getAllCharacters = (): Roll20Object[] => findObjs({ _type: "character" });
export const getAttribute = (id: string): Roll20Object | undefined => getObj("attribute", id);

export function getAttributes(characterId: string): Roll20Object[] {
  return findObjs({ _type: "attribute", _characterid: characterId });
}

export const getAttributeName = (attribute: Roll20Object): string =>
  getTextProperty(attribute, "name").toLowerCase();

// A sheet has hundreds of attributes, so the id of each one that has been found is cached.
const cachedAttributeIds = new Map<string, string>();
const getCacheKey = (characterId: string, name: string): string =>
  `${characterId} ${name.toLowerCase()}`;

/**
 * Makes `name` resolve to `attribute`. If a sheet has two attributes with the same name, the one
 * that is linked to a bar takes precedence.
 */
export function setPreferredAttribute(
  characterId: string,
  name: string,
  attribute: Roll20Object,
): void {
  cachedAttributeIds.set(getCacheKey(characterId, name), attribute.id);
}

/** Call when an attribute is renamed, so that its old `name` no longer resolves to it. */
export function invalidateAttributeName(characterId: string, name: string): void {
  cachedAttributeIds.delete(getCacheKey(characterId, name));
}

/** `candidate` is an attribute from an event. If it has the cached id, no lookup is needed. */
export function findAttribute(
  characterId: string,
  name: string,
  candidate?: Roll20Object,
): Roll20Object | undefined {
  const key = getCacheKey(characterId, name);
  const id = cachedAttributeIds.get(key);
  if (candidate && candidate.id === id) return candidate;
  const cached = id === undefined ? undefined : getAttribute(id);
  if (cached) return cached;
  const [attribute] = findObjs(
    { _type: "attribute", _characterid: characterId, name },
    { caseInsensitive: true },
  );
  if (attribute) cachedAttributeIds.set(key, attribute.id);
  return attribute;
}

/** Returns the sheet's default for an attribute that has that value, and so has no object. */
export function readAttribute(characterId: string, name: string, valueType?: "max"): string {
  return toText(getAttrByName(characterId, name, valueType ?? "current")).trim();
}

let isWriteInProgress = false;

/** True during `writeAttribute`, for which some games raise a change event synchronously. */
export const isWritingAttribute = (): boolean => isWriteInProgress;

export function writeAttribute(
  characterId: string,
  name: string,
  values: PropertyWrites | { current: object },
  { withWorker = false } = {},
): Roll20Object {
  isWriteInProgress = true;
  try {
    const attribute =
      findAttribute(characterId, name) ??
      createObject("attribute", { _characterid: characterId, name, current: "" });
    setProperties(attribute, values, withWorker ? "setWithWorker" : "set");
    return attribute;
  } finally {
    isWriteInProgress = false;
  }
}

export async function readSheetItem(characterId: string, name: string): Promise<unknown> {
  return traceCall("getSheetItem", [characterId, name], () => getSheetItem(characterId, name));
}

export async function writeSheetItem(
  characterId: string,
  name: string,
  value: number,
): Promise<unknown> {
  return traceCall("setSheetItem", [characterId, name, value], () =>
    setSheetItem(characterId, name, value, "current", { allowThrow: true }),
  );
}

export async function writeComputed(
  characterId: string,
  name: string,
  value: number,
): Promise<unknown> {
  return traceCall("setComputed", [characterId, name, value], () =>
    setComputed({ characterId, property: name, args: [value] }),
  );
}

/**
 * Check this first: reading a `name` that the 2024 sheet lacks logs an error that cannot be
 * suppressed.
 */
export function isSheetItem(name: string): boolean {
  return JSON.stringify(Campaign().computedSummary ?? []).includes(`"${name}"`);
}
