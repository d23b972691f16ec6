import * as v from "valibot";
import { getLast } from "../../util/array.ts";
import { isJsonEqual } from "../../util/json.ts";
import type { RuleEnvironment } from "../action-context.ts";
import { Action } from "../action.ts";
import { getSharedFieldChanges } from "../creature-fields.ts";
import {
  type Creature,
  isRollDue,
  NonNegativeInteger,
  packCreature,
  PackedCreature,
  unpackCreature,
} from "../creature.ts";
import { getDeathRule } from "../death-rule-registry.ts";
import { D20Roll, type DieRoller, rollHighestFace } from "../dice/dice.ts";
import { doesConditionRejectHpChange } from "../hit-points.ts";
import { type ActionResult, applyAction } from "../reducer.ts";
import { hasEvent, type UndoneAction } from "../rule-event.ts";
import { RuleViolationError } from "../violations.ts";

export const MAX_UNDO_GROUPS = 15;
/**
 * The limit per kind in one undo group. For turn entries, that is ten rounds with no other action.
 */
export const MAX_IMPLICIT_ENTRIES = 20;

const HistoryEntry = v.object({
  id: NonNegativeInteger,
  /** The tracker's `epochId` when the action was applied. */
  epochId: NonNegativeInteger,
  before: PackedCreature,
  action: Action,
  /** Sides and face of each die that the rules rolled. */
  dice: v.array(v.tuple([NonNegativeInteger, NonNegativeInteger])),
  /** The saves and checks that the script rolled for the creature. */
  rolls: v.optional(v.array(D20Roll)),
  /**
   * The entry has no Undo of its own and joins the preceding undo group, as an eventless turn does.
   */
  isImplicit: v.optional(v.boolean()),
  /** Damage or healing that the rules rejected, as on a dead creature. */
  isRejected: v.optional(v.boolean()),
  /**
   * An amendment made the entry inapplicable, as for a save by a hero who now stays up. A later
   * amendment may apply it again.
   */
  isSkipped: v.optional(v.boolean()),
  /**
   * The creature had no row in an active combat, so a block spent no reaction and a save belonged
   * to no turn.
   */
  isOutOfCombat: v.optional(v.boolean()),
  /** No combat was active for anyone, so healing woke an unconscious hero at once. */
  isCombatInactive: v.optional(v.boolean()),
});
export type HistoryEntry = v.InferOutput<typeof HistoryEntry>;

/** The entries that one Undo reverts. All creatures that one action changes use the same `id`. */
export const UndoGroup = v.object({
  id: NonNegativeInteger,
  entries: v.pipe(v.array(HistoryEntry), v.minLength(1)),
  /** Set for an amendment, whose `entries` supersede all earlier ones from `entries[0].id` on. */
  amendment: v.optional(v.object({ id: v.string(), before: PackedCreature })),
});
export type UndoGroup = v.InferOutput<typeof UndoGroup>;

export interface CreatureRecord {
  creature: Creature;
  history: UndoGroup[];
}

/** A history entry to be applied, or to be replayed. Only a replayed entry has `before`. */
export type PendingEntry = Omit<HistoryEntry, "before"> & Partial<HistoryEntry>;

const BACKGROUND_ACTION_TYPES: Action["type"][] = [
  "start-turn",
  "end-turn",
  "end-combat",
  "time",
  "allow",
  "stand-up",
  "sync-values",
  "sync-after-outage",
  "sync-shared",
];

/**
 * A background action that emits no event is recorded as `isImplicit`. Undo reapplies it after
 * reverting its undo group.
 */
function isBackgroundAction(action: Action): boolean {
  if (action.type === "rest") return action.sources.includes("sheet");
  return BACKGROUND_ACTION_TYPES.includes(action.type);
}

/** The entries that remain after all amendments, including those with `isSkipped`. */
export function getAllEntries(history: UndoGroup[]): HistoryEntry[] {
  let entries: HistoryEntry[] = [];
  for (const group of history) {
    const firstId = group.entries[0]!.id;
    entries = [...entries.filter(({ id }) => id < firstId), ...group.entries];
  }
  return entries;
}

/** The entries that produced the creature's current state. */
export const getEffectiveEntries = (history: UndoGroup[]): HistoryEntry[] =>
  getAllEntries(history).filter(({ isSkipped }) => !isSkipped);

/** The id of the latest undo group, or 0 if `history` is empty. */
export const getLatestUndoGroupId = (history: UndoGroup[]): number => getLast(history)?.id ?? 0;

/** Applies `pendingEntry`, reusing its stored `dice` and `rolls` and rolling only missing ones. */
export function applyEntry(
  creature: Creature,
  pendingEntry: PendingEntry,
  environment: RuleEnvironment,
): ActionResult & { entry: HistoryEntry } {
  const unusedDice = [...pendingEntry.dice];
  const recordedDice = [...pendingEntry.dice];
  const rollDie: DieRoller = (sides) => {
    const index = unusedDice.findIndex(([storedSides]) => storedSides === sides);
    if (index >= 0) {
      const [, storedFace] = unusedDice.splice(index, 1)[0]!;
      return storedFace;
    }
    const face = environment.rollDie(sides);
    recordedDice.push([sides, face]);
    return face;
  };
  const rolls: D20Roll[] = [];
  const rollSave: RuleEnvironment["rollSave"] = (rollType) => {
    rolls.push(pendingEntry.rolls?.[rolls.length] ?? environment.rollSave(rollType, rollDie));
    return getLast(rolls)!;
  };
  const { id, epochId, action, isOutOfCombat, isCombatInactive } = pendingEntry;
  const result = applyAction(creature, action, {
    ...environment,
    rollDie,
    rollSave,
    hasStoredRoll: !!pendingEntry.rolls?.length,
    isCombatInactive,
  });
  const entry: HistoryEntry = {
    id,
    epochId,
    before: packCreature(creature),
    action,
    dice: recordedDice,
  };
  if (rolls.length) entry.rolls = rolls;

  if (isOutOfCombat) entry.isOutOfCombat = true;
  if (isCombatInactive) entry.isCombatInactive = true;
  // An entry that was once accepted never gets `isRejected`, or the next replay would omit it.
  const wasAccepted = pendingEntry.before && !pendingEntry.isRejected;
  // An immediate save is rolled before the healing, and may kill the hero first.
  const isRejected =
    doesConditionRejectHpChange(creature, action, getDeathRule(creature)) ||
    hasEvent(result.events, "dead-not-healed");
  if (isRejected && !wasAccepted) entry.isRejected = true;
  return { ...result, entry };
}

export const isTurnEntry = ({ action }: HistoryEntry): boolean => action.type.endsWith("-turn");

/**
 * The implicit entries of the same kind (turn or non-turn) as `reference`. Turn entries have a
 * separate limit, so that they never evict a temporary HP entry that Undo must preserve.
 */
export function getImplicitEntriesOfKind(
  entries: HistoryEntry[],
  reference: HistoryEntry,
): HistoryEntry[] {
  return entries.filter(
    (entry) => entry.isImplicit && isTurnEntry(entry) === isTurnEntry(reference),
  );
}

function appendImplicitEntry(history: UndoGroup[], entry: HistoryEntry): UndoGroup[] {
  const latestGroup = getLast(history);
  if (!latestGroup) return history;
  const implicitEntries = getImplicitEntriesOfKind(latestGroup.entries, entry);
  const evictedEntry =
    implicitEntries.length >= MAX_IMPLICIT_ENTRIES ? implicitEntries[0] : undefined;
  const entries = [
    ...latestGroup.entries.filter((existingEntry) => existingEntry !== evictedEntry),
    { ...entry, isImplicit: true },
  ];
  return [...history.slice(0, -1), { ...latestGroup, entries }];
}

/** Action types that limit amendments or may take effect in a replay, even if they were no-ops. */
const ALWAYS_RECORDED_ACTION_TYPES: Action["type"][] = ["time", "start-turn", "end-combat"];

function appendToGroup(history: UndoGroup[], groupId: number, entry: HistoryEntry): UndoGroup[] {
  const group = history.find(({ id }) => id === groupId);
  const entries = [...(group?.entries ?? []), entry];
  const otherGroups = history.filter(({ id }) => id !== groupId);
  return [...otherGroups, { ...group, id: groupId, entries }].slice(-MAX_UNDO_GROUPS);
}

/** Applies `pendingEntry`, and records it in the undo group `groupId` or as an implicit entry. */
export function recordEntry(
  record: CreatureRecord,
  pendingEntry: PendingEntry,
  groupId: number,
  environment: RuleEnvironment,
): CreatureRecord & ActionResult {
  const { creature, events, entry } = applyEntry(record.creature, pendingEntry, environment);
  const { action } = pendingEntry;
  // A rest or time that skipped the creature may take effect once its due roll is made.
  const dependsOnDueRoll =
    isRollDue(creature) && hasEvent(events, "still-dying", "check-still-due");
  const isNoOp =
    isJsonEqual(creature, record.creature) &&
    !dependsOnDueRoll &&
    !hasEvent(events, "medicine", "already-over");
  let { history } = record;
  if (isNoOp) {
    // Damage and healing may also take effect in a replay.
    if ("amount" in action || ALWAYS_RECORDED_ACTION_TYPES.includes(action.type))
      history = appendImplicitEntry(history, entry);
  } else if (isBackgroundAction(action) && !events.length) {
    history = appendImplicitEntry(history, entry);
  } else {
    history = appendToGroup(history, groupId, entry);
  }
  return { creature, events, history };
}

/** For previews: every die shows its highest face, so that no real one is rolled. */
export const withMaximizedDice = (environment: RuleEnvironment): RuleEnvironment => ({
  ...environment,
  rollDie: rollHighestFace,
});

export function undoLatestGroup(
  record: CreatureRecord,
  environment: RuleEnvironment,
): CreatureRecord {
  const latestGroup = getLast(record.history);
  if (!latestGroup) throw new RuleViolationError({ reason: "nothing-to-undo" });
  let creature = unpackCreature(latestGroup.amendment?.before ?? latestGroup.entries[0]!.before);
  let history = record.history.slice(0, -1);
  const backgroundEntries = latestGroup.entries.filter(
    ({ isImplicit, action }) => isImplicit && isBackgroundAction(action),
  );
  for (const pendingEntry of backgroundEntries) {
    const reapplied = applyEntry(creature, pendingEntry, withMaximizedDice(environment));
    // An entry that now emits events would need a card, so it is dropped.
    if (reapplied.events.length) continue;
    creature = reapplied.creature;
    history = appendImplicitEntry(history, reapplied.entry);
  }
  return { creature, history };
}

/**
 * Records the shared fields that changed on another of the hero's tokens. Undo on this record
 * preserves them.
 */
export function recordSharedFields(
  { creature, history }: CreatureRecord,
  current: PackedCreature,
  id: number,
): CreatureRecord {
  const previous = getSharedFieldChanges({ ...creature, ...current }, creature) ?? {};
  const entry: HistoryEntry = {
    id,
    epochId: 0,
    before: packCreature(creature),
    action: { type: "sync-shared", previous, current },
    dice: [],
  };
  return { creature: { ...creature, ...current }, history: appendImplicitEntry(history, entry) };
}

export const getUndoneAction = ({ entries, amendment }: UndoGroup): UndoneAction => ({
  action: entries[0]!.action,
  amendmentId: amendment?.id,
});
