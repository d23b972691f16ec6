import type { JsonObject } from "../../util/json.ts";
import { getField, getRecordItems, mapIfRecord, transformPaths } from "./transforms.ts";

/** In format 4, `rest` holds only the first source, and "sheet" also means a player's click. */
const migrateCreature = ({ rest, restIsLong = false, ...creature }: JsonObject): JsonObject => ({
  ...creature,
  ...(!!rest && { rest: { long: restIsLong, toldBy: [rest] } }),
});

function getRestSource({ onSheet, byPlayer }: JsonObject): string {
  if (onSheet) return "sheet";
  return byPlayer ? "player" : "gm";
}

function migrateAction({ onSheet, byPlayer, ...action }: JsonObject): JsonObject {
  // "missed-rest", the initiative card's Had rested, has the effect of a short rest on the sheet.
  if (action.type === "missed-rest")
    return { type: "rest", long: false, hitDice: true, toldBy: ["sheet"] };
  if (action.type !== "rest") return action;
  return { ...action, toldBy: [getRestSource({ onSheet, byPlayer })] };
}

const migrateAmendment = (amended: JsonObject): JsonObject =>
  amended.by === "missed-rest" ? { ...amended, by: "had-rested" } : amended;

/** In format 4, Back adds a "rewind-turn" entry, which is never the only entry in its `group`. */
function removeRewindEntries(group: JsonObject): JsonObject {
  const isRetained = (entry: JsonObject): boolean =>
    getField(entry.action, "type") !== "rewind-turn";
  return { ...group, steps: getRecordItems(group.steps).filter(isRetained) };
}

const migrateEpochId = ({ count, ...otherFields }: JsonObject): JsonObject => ({
  ...otherFields,
  moment: count,
});

/**
 * Format 4 stores `combatIdKeys` in `buttons`, and also sets `ended` when a closed tracker is
 * opened.
 */
function migrateTracker({ called, ended, ...tracker }: JsonObject, buttons?: unknown): JsonObject {
  const getInitiativeCallId = (isCalled: unknown): unknown => (isCalled ? tracker.count || 1 : 0);
  const interrupted = mapIfRecord(ended, ({ called: wasCalled, ...combat }) => ({
    ...combat,
    call: getInitiativeCallId(wasCalled),
  }));
  const combatIdKeys = ["fightBegan", "fightEnded", "timePassed"];
  return {
    ...migrateEpochId(tracker),
    ...Object.fromEntries(combatIdKeys.map((name) => [name, getField(buttons, name) ?? 0])),
    ...(tracker.phase === "over" && { interrupted }),
    call: getInitiativeCallId(called),
  };
}

export const migrateToFormat5 = (data: JsonObject): JsonObject =>
  transformPaths(data, {
    // A backup holds the creature at this path, and a state holds its record.
    "creatures.*": (record) => ({ ...migrateCreature(record), standingChanged: record.phaseBegan }),
    "creatures.*.creature": migrateCreature,
    "creatures.*.history.[]": removeRewindEntries,
    "creatures.*.history.[].steps.[].before": migrateCreature,
    "creatures.*.history.[].steps.[].action": migrateAction,
    "creatures.*.history.[].amended": migrateAmendment,
    "creatures.*.history.[].amended.before": migrateCreature,
    tracker: (tracker) => migrateTracker(tracker, data.buttons),
    "tracker.turns.*.[].before": migrateEpochId,
    buttons: ({ used, rolls }) => ({ used, rolls, commands: [], requests: [] }),
  });
