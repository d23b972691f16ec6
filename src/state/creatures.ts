import {
  type Creature,
  hasCondition,
  isHero,
  packCreature,
  type PackedCreature,
  unpackCreature,
} from "../rules/creature.ts";
import { getLifeStage } from "../rules/display/secrets.ts";
import { type CreatureRecord, getLatestUndoGroupId } from "../rules/history/history.ts";
import { isDefaultSheetShield } from "../rules/shield-block/shield.ts";
import type { StoredCreatureRecord } from "./schema.ts";
import { storedState } from "./stored.ts";
import { getTokenDisplay, setTokenDisplay } from "./write-records.ts";

/**
 * The number of undo groups retained. Heroes and monsters have separate limits, so that an area
 * attack on many monsters cannot evict the history that a hero's Fix needs.
 */
const MAX_UNDO_GROUPS = 120;

export const hasCreatureRecord = (id: string): boolean => id in storedState.creatures;

export function getCreatureRecord(id: string): CreatureRecord {
  const { creature, history = [] } = storedState.creatures[id] ?? {};
  return { creature: unpackCreature(creature), history };
}

export function getAllCreatureRecords(): (CreatureRecord & { id: string })[] {
  return Object.keys(storedState.creatures).map((id) => ({ id, ...getCreatureRecord(id) }));
}

export function saveCreatureRecord(id: string, { creature, history }: CreatureRecord): void {
  const previous = getCreatureRecord(id);
  const record = { ...storedState.creatures[id], creature: packCreature(creature), history };
  if (
    getLatestUndoGroupId(history) !== getLatestUndoGroupId(previous.history) ||
    creature.hp !== previous.creature.hp
  )
    record.lastChangeId = storedState.latestId;
  if (getLifeStage(creature) !== getLifeStage(previous.creature))
    record.lastLifeStageChangeId = storedState.latestId;
  storedState.creatures[id] = record;
}

/**
 * Returns the highest value of `field` in the records of `ids`, which defaults to all creatures.
 */
export function getLastChangeId(
  field: "lastChangeId" | "lastLifeStageChangeId",
  ids = Object.keys(storedState.creatures),
): number {
  return Math.max(0, ...ids.map((id) => storedState.creatures[id]?.[field] ?? 0));
}

export function deleteCreatureRecord(id: string): void {
  delete storedState.creatures[id];
}

/** Returns a function that restores the record `id` to its current value. */
export function createRecordCheckpoint(id: string): () => void {
  const snapshot = storedState.creatures[id];
  return () => {
    if (snapshot) storedState.creatures[id] = snapshot;
    else deleteCreatureRecord(id);
  };
}

/** Returns the fields that a backup stores: those that cannot be read from a bar or sheet. */
export function getPersistentFields(creature: Creature): PackedCreature {
  const { shield } = creature;
  const persistentFields = packCreature({
    ...creature,
    hp: Math.min(0, creature.hp),
    maxHp: 0,
    tempHp: 0,
    rest: null,
    shield: shield && !isDefaultSheetShield(shield) ? shield : null,
  });
  if (!hasCondition(creature, "up", "dead")) return persistentFields;
  delete persistentFields.latestTurn;
  // A monster's condition is derived from its HP bar.
  if (!isHero(creature)) {
    delete persistentFields.rule;
    delete persistentFields.condition;
  }
  return persistentFields;
}

/** Keyed by identity, which is safe because a stored creature is replaced and never mutated. */
const persistentFieldsCache = new WeakMap<PackedCreature, PackedCreature>();

/** Returns the id and the persistent fields of each creature that has any. */
export function getAllPersistentFields(): [string, PackedCreature][] {
  return Object.entries(storedState.creatures).flatMap(
    ([id, { creature }]): [string, PackedCreature][] => {
      const persistentFields =
        persistentFieldsCache.get(creature) ?? getPersistentFields(unpackCreature(creature));
      persistentFieldsCache.set(creature, persistentFields);
      return Object.keys(persistentFields).length ? [[id, persistentFields]] : [];
    },
  );
}

function trimRecords(records: [string, StoredCreatureRecord][]): void {
  const undoGroupIds = records.flatMap(([, { history }]) => history.map(({ id }) => id));
  const oldestRetainedId = undoGroupIds.sort((a, b) => b - a)[MAX_UNDO_GROUPS - 1];
  if (oldestRetainedId === undefined) return;
  for (const [id, record] of records) {
    if ((record.history[0]?.id ?? oldestRetainedId) >= oldestRetainedId) continue;
    const history = record.history.filter((group) => group.id >= oldestRetainedId);
    storedState.creatures[id] = { ...record, history };
    if (history.length) continue;
    const persistentFields = getPersistentFields(unpackCreature(record.creature));
    if (Object.keys(persistentFields).length) continue;
    deleteCreatureRecord(id);
    // A dead marker can be recognized without a write record, but a shield bar cannot.
    if (!getTokenDisplay(id)?.shieldBar) setTokenDisplay(id, undefined);
  }
}

/**
 * Deletes the undo groups beyond `MAX_UNDO_GROUPS`, and each record that this leaves with no
 * history and no persistent fields.
 */
export function trimHistory(): void {
  const records = Object.entries(storedState.creatures);
  trimRecords(records.filter(([, { creature }]) => creature.rule === "monster"));
  trimRecords(records.filter(([, { creature }]) => creature.rule !== "monster"));
}
