import { getLast } from "../../util/array.ts";
import { sum } from "../../util/number.ts";
import type { Action, DamageAction } from "../action.ts";
import { type Creature, hasCondition, isRollDue, unpackCreature } from "../creature.ts";
import { getRollType } from "../death-rule-registry.ts";
import type { D20Roll } from "../dice/dice.ts";
import type { GmApprovalReason } from "../violations.ts";
import {
  type CreatureRecord,
  getAllEntries,
  getEffectiveEntries,
  getImplicitEntriesOfKind,
  type HistoryEntry,
  MAX_IMPLICIT_ENTRIES,
  type UndoGroup,
} from "./history.ts";

export type HitEntry = HistoryEntry & { action: DamageAction };

export const isHitEntry = (entry: HistoryEntry): entry is HitEntry =>
  entry.action.type === "damage";

export const isDamageOrHealing = ({ action }: HistoryEntry): boolean => "amount" in action;

/**
 * Whether the action is a save or check, or a tick that may represent one made with physical dice.
 */
export const isRollOrTick = ({ type }: Action): boolean => type === "roll" || type === "boxes";

export const isDeathSaveEntry = ({ action }: HistoryEntry): boolean =>
  action.type === "roll" && action.rollType === "death-save";

/** The HP that was typed into the bar or sheet, if the entry came from a manual edit. */
export const getTypedHp = ({ action }: HistoryEntry): number | undefined =>
  "typed" in action ? action.typed?.to : undefined;

const WINDOW_BOUNDARY_ACTION_TYPES = ["rest", "time", "reset", "sync-after-outage"];

/** A rest that skipped a creature with a roll due is no boundary. */
const isWindowBoundary = ({ action, before }: HistoryEntry): boolean =>
  WINDOW_BOUNDARY_ACTION_TYPES.includes(action.type) &&
  !(action.type === "rest" && isRollDue(unpackCreature(before)));

/**
 * The lowest entry id from which a replay can start, or 0 for no limit. A group that has reached
 * `MAX_IMPLICIT_ENTRIES` may have evicted earlier entries.
 */
function getMinReplayableId({ entries }: UndoGroup): number {
  if (entries.length < MAX_IMPLICIT_ENTRIES) return 0;
  const oldestRetained = entries.find(
    (entry) =>
      entry.isImplicit && getImplicitEntriesOfKind(entries, entry).length >= MAX_IMPLICIT_ENTRIES,
  );
  return oldestRetained?.id ?? 0;
}

const hasDeathSave = (entry: HistoryEntry): boolean =>
  isDeathSaveEntry(entry) ||
  (!!entry.rolls && getRollType(unpackCreature(entry.before)) === "death-save");

/**
 * The amendable history entries: those after the last rest, elapsed time, reset or outage, and not
 * before `getMinReplayableId`.
 */
export class HistoryWindow {
  readonly entries: HistoryEntry[];
  readonly record: CreatureRecord;
  /** The tracker's `epochId` when the window was created. */
  readonly currentEpochId: number;

  constructor(
    record: CreatureRecord,
    currentEpochId: number,
    { isUnbounded = false }: { isUnbounded?: boolean } = {},
  ) {
    this.record = record;
    this.currentEpochId = currentEpochId;
    const entries = getEffectiveEntries(record.history);
    const boundary = isUnbounded ? undefined : getLast(entries.filter(isWindowBoundary));
    const minId = Math.max(...record.history.map(getMinReplayableId), boundary?.id ?? 0);
    this.entries = entries.filter(({ id }) => id >= minId && id !== boundary?.id);
  }

  /** A window on the same record that ignores `WINDOW_BOUNDARY_ACTION_TYPES`. */
  get unbounded(): HistoryWindow {
    return new HistoryWindow(this.record, this.currentEpochId, { isUnbounded: true });
  }

  get hits(): HitEntry[] {
    return this.entries.filter(isHitEntry).filter(({ isRejected }) => !isRejected);
  }

  get knockDownHits(): HitEntry[] {
    return this.hits.filter((hit) => this.isKnockDown(hit));
  }

  getEntriesAfter({ id }: HistoryEntry): HistoryEntry[] {
    return this.entries.filter((entry) => entry.id > id);
  }

  /** The entries that a replay applies after the one with `id`, including skipped entries. */
  getPendingEntriesAfter({ id }: HistoryEntry): HistoryEntry[] {
    return getAllEntries(this.record.history).filter((entry) => entry.id > id);
  }

  /** The entries before `entry`, back to the last end of a combat. */
  getEntriesSinceCombatEnd({ id }: HistoryEntry): HistoryEntry[] {
    const earlierEntries = this.entries.filter((entry) => entry.id < id);
    const actionTypes = earlierEntries.map(({ action }) => action.type);
    return earlierEntries.slice(actionTypes.lastIndexOf("end-combat") + 1);
  }

  getHealingAfter(entry: HistoryEntry): number {
    return sum(
      this.getEntriesAfter(entry).map(({ action, isRejected }) =>
        action.type === "heal" && !isRejected ? action.amount : 0,
      ),
    );
  }

  getCreatureAfter(entry: HistoryEntry): Creature {
    const [next] = this.getEntriesAfter(entry);
    return next ? unpackCreature(next.before) : this.record.creature;
  }

  /** Whether `hit` took the creature to 0 HP or less, even if a Last Stand then refilled its HP. */
  isKnockDown(hit: HitEntry): boolean {
    const before = unpackCreature(hit.before);
    const after = this.getCreatureAfter(hit);
    const beganLastStand = hasCondition(after, "last-stand") && !hasCondition(before, "last-stand");
    // With the setting `rolls` on "auto", a natural 20 can restore the hero within the same entry.
    return before.hp > 0 && (after.hp <= 0 || beganLastStand || !!hit.rolls?.length);
  }

  /** Why a player now needs the GM's approval to amend `entry`, if they do. */
  findExpiryReason(entry: HistoryEntry): GmApprovalReason | undefined {
    const laterEntries = this.getEntriesAfter(entry);
    const hasActionType = (entries: HistoryEntry[], type: string): boolean =>
      entries.some(({ action }) => action.type === type);
    const turnStart = laterEntries.find(({ action }) => action.type === "start-turn");
    if (hasActionType(laterEntries, "resurrect")) return "resurrected-since";
    if (laterEntries.some(hasDeathSave)) return "death-save-since";
    return turnStart && hasActionType(this.getEntriesAfter(turnStart), "end-turn")
      ? "turn-since"
      : undefined;
  }
}

/** The creature's own save or check in an entry, including one that the script rolled for it. */
export const getOwnRoll = ({ action, rolls = [] }: HistoryEntry): D20Roll | undefined =>
  action.type === "roll" ? action.roll : getLast(rolls);

/** The last d20 roll of `entry`: a helper's Medicine check, or else the creature's own roll. */
export const getLastRoll = (entry: HistoryEntry): D20Roll | undefined =>
  entry.action.type === "medicine" ? entry.action.roll : getOwnRoll(entry);
