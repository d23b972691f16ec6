import * as v from "valibot";
import { getGlobalState } from "../roll20/sandbox.ts";
import { getLast } from "../util/array.ts";
import { isJsonObject, type JsonObject } from "../util/json.ts";
import { advanceIdCounterTo } from "./ids.ts";
import { isFromNewerVersion, migrateToCurrentFormat } from "./migrations/migrate.ts";
import { FORMAT_VERSION, StoredState } from "./schema.ts";
import { storedState } from "./stored.ts";

/**
 * Items of these sections are quarantined individually, so one invalid creature affects no other.
 */
const KEYED_SECTIONS: unknown[] = [
  "settings",
  "creatures",
  "sheets",
  "staleSheetHp",
  "tokenDisplays",
];

/**
 * Maps the path of a validation issue to the path to quarantine: a history, one item of a keyed
 * section, or a whole section.
 */
function getQuarantinePath([section, item, field]: [
  v.IssuePathItem,
  ...v.IssuePathItem[],
]): v.IssuePathItem[] {
  if (!item || !KEYED_SECTIONS.includes(section.key)) return [section];
  return field?.key === "history" ? [section, item, field] : [section, item];
}

interface InvalidPart {
  data: unknown;
  isHistory: boolean;
}

/** Deletes each invalid part from `data`, and returns them by path. */
function extractInvalidParts(data: JsonObject): Map<string, InvalidPart> {
  const parts = new Map<string, InvalidPart>();
  for (const { path } of v.safeParse(StoredState, data).issues ?? []) {
    const partPath = getQuarantinePath(path!);
    const { input, key, value } = getLast(partPath)!;
    parts.set(partPath.map((item) => item.key).join(" "), {
      data: value ?? null,
      isHistory: key === "history",
    });
    delete (input as JsonObject)[String(key)];
  }
  return parts;
}

export interface StateLoadResult {
  /** The status is "valid" if only histories are invalid, since a backup contains no history. */
  status: "new" | "valid" | "damaged" | "unreadable";
  /** The paths of the invalid parts, which are now in `storedState.quarantined`. */
  damagedPaths: string[];
}

export function loadState(): StateLoadResult {
  const rawState = getGlobalState().HardKnocks;
  getGlobalState().HardKnocks = storedState;
  if (rawState === undefined) return { status: "new", damagedPaths: [] };
  const data = migrateToCurrentFormat(rawState, "state");
  if (!isJsonObject(data) || data.version !== FORMAT_VERSION) {
    const description = isFromNewerVersion(data)
      ? "the state of a newer version"
      : "the whole state";
    storedState.quarantined.push({ description, data });
    return { status: "unreadable", damagedPaths: [description] };
  }
  const invalidParts = extractInvalidParts(data);
  Object.assign(storedState, v.parse(StoredState, { ...storedState, ...data }));
  for (const [description, part] of invalidParts)
    storedState.quarantined.push({ description, data: part.data });
  for (const { creature, history } of Object.values(storedState.creatures)) {
    const ids = history.flatMap(({ id, entries }) => [id, ...entries.map((entry) => entry.id)]);
    advanceIdCounterTo(Math.max(creature.latestTurn?.id ?? 0, ...ids));
  }

  return {
    status: [...invalidParts.values()].every(({ isHistory }) => isHistory) ? "valid" : "damaged",
    damagedPaths: [...invalidParts.keys()],
  };
}
