import type { JsonObject } from "../../util/json.ts";
import { getField, mapRecordItems, transformPaths } from "./transforms.ts";

/** Format 2 has five values of `start`. With these two, leaving the turn applied its start. */
const PENDING_START_STATES: unknown[] = ["owed", "again"];

/** Format 2's values of `was` for a creature that was not down when its turn started. */
const NOT_DOWN_CONDITIONS = ["", "up", "no reaction"];

function migratePassedTurn(turn: JsonObject): JsonObject {
  return { ...turn, owed: PENDING_START_STATES.includes(turn.start), dice: [] };
}

function migrateUpcomingTurn(turn: JsonObject): JsonObject {
  // An upcoming turn with `start === "quiet"` must not start again for a hero who was already down.
  const isStartPending = turn.start !== "quiet" || NOT_DOWN_CONDITIONS.includes(String(turn.was));
  return { ...turn, owed: isStartPending, dice: [] };
}

function migrateTurnLog({ passed, ahead }: JsonObject): JsonObject {
  return {
    passed: mapRecordItems(passed, migratePassedTurn),
    ahead: mapRecordItems(ahead, migrateUpcomingTurn),
  };
}

/** Format 2 stores damage or healing that a dead hero rejected with `aside`, and no other flag. */
function migrateEntry(entry: JsonObject): JsonObject {
  const kind = getField(getField(entry.before, "condition"), "kind");
  const rejectingConditions = { heal: ["dead", "spent", "fading"], damage: ["dead"] }[
    String(getField(entry.action, "type"))
  ];
  const hadSaves = !["monster", "off"].includes(String(getField(entry.before, "rule")));
  return entry.aside && hadSaves && rejectingConditions?.includes(String(kind))
    ? { ...entry, refused: true }
    : entry;
}

export function migrateToFormat3(data: JsonObject): JsonObject {
  const count = getField(data.tracker, "count");
  // `count` is an id in format 3, so `serial` must be at least `count` to keep later ids unique.
  const serial = Number(count) > Number(data.serial) ? count : data.serial;
  const transforms = {
    "creatures.*.history.[].steps.[]": migrateEntry,
    tracker: (tracker: JsonObject) => ({ ...tracker, called: false, leftOver: tracker.closed }),
    "tracker.turns": migrateTurnLog,
  };
  return transformPaths({ ...data, serial }, transforms);
}
