import { getLast } from "../../util/array.ts";
import { sum } from "../../util/number.ts";
import type { RuleEnvironment } from "../action-context.ts";
import type { Action, DamageAction } from "../action.ts";
import {
  type Creature,
  isRollDue,
  isRollDueAtOnce,
  packCreature,
  rebaseBoxCounts,
  unpackCreature,
} from "../creature.ts";
import { canRollSave, getExpectedBoxes, getRollType } from "../death-rule-registry.ts";
import type { D20Roll } from "../dice/dice.ts";
import type { ActionResult } from "../reducer.ts";
import type { RuleEvent } from "../rule-event.ts";
import { wieldShield } from "../shield-block/shield.ts";
import { ignoreViolation } from "../violations.ts";
import { isRollOrTick } from "./history-window.ts";
import {
  applyEntry,
  type CreatureRecord,
  type HistoryEntry,
  MAX_UNDO_GROUPS,
  type PendingEntry,
} from "./history.ts";
import { moveLateRoll } from "./roll-timing.ts";

/** The input of a replay: `pendingEntries` are applied to `initialCreature`. */
export interface ReplayInput {
  amendmentId: string;
  initialCreature: Creature;
  pendingEntries: PendingEntry[];
  /**
   * The first hit was a typo, so damage that was rejected while it left the hero dead is omitted.
   */
  wasTypo?: boolean;
}

const isClearedTempHp = (hit: DamageAction, { hp, tempHp }: Creature): boolean =>
  !!hit.isLowerBound && !!hit.includesTempHp && hp <= 0 && hit.amount === tempHp;

/**
 * Adapts `pendingEntry` to the `current` creature: a block uses the shield wielded originally, a
 * tick is rebased on the current boxes, and typed healing may be capped.
 */
export function adaptEntryForReplay(
  current: Creature,
  pendingEntry: PendingEntry,
  { settings }: RuleEnvironment,
): [Creature, PendingEntry] {
  const { action } = pendingEntry;
  const original = unpackCreature(pendingEntry.before);
  // A monster that the GM later made a hero is a hero from that entry on.
  const creature = original.role
    ? { ...current, role: original.role, rule: original.rule }
    : current;
  if (action.type === "boxes") {
    const boxes = rebaseBoxCounts(
      action.boxes,
      getExpectedBoxes(original, settings),
      getExpectedBoxes(creature, settings),
    );
    return [creature, { ...pendingEntry, action: { ...action, boxes } }];
  }
  if (action.type === "damage" && action.block && original.shield)
    return [wieldShield(creature, original.shield), pendingEntry];
  // Clearing temporary HP at 0 HP or less takes all that there is, and no HP.
  if (action.type === "damage" && isClearedTempHp(action, original))
    return [creature, { ...pendingEntry, action: { ...action, amount: creature.tempHp } }];
  // +35 typed at 0 HP of 30 meant 35 HP. At any other HP, it is healing that is capped at `maxHp`.
  const isCapped = action.type === "heal" && action.isOverheal && creature.hp !== original.hp;
  return [
    creature,
    isCapped ? { ...pendingEntry, action: { type: "heal", amount: action.amount } } : pendingEntry,
  ];
}

function createOmissionEvents(omittedEntries: PendingEntry[]): RuleEvent[] {
  const sumAmounts = (type: "damage" | "heal"): number =>
    sum(omittedEntries.map(({ action }) => (action.type === type ? action.amount : 0)));
  const damage = sumAmounts("damage");
  const healing = sumAmounts("heal");
  return damage || healing
    ? [{ type: "rejected-changes-omitted", damage, healing, visibility: "private" }]
    : [];
}

/**
 * Whether `action` is a roll or tick that applied to `original` but not to `current`. A prompted
 * roll must still be due, unless Back has reverted the turn that prompted it.
 */
function isObsoleteRoll(action: Action, original: Creature, current: Creature): boolean {
  if (!isRollOrTick(action) || !canRollSave(original)) return false;
  const isSameTurn = original.latestTurn?.id === current.latestTurn?.id;
  const mustBeDue = isRollDueAtOnce(original) || (isRollDue(original) && isSameTurn);
  return mustBeDue ? !isRollDue(current) : !canRollSave(current);
}

/** Of the events that each replayed turn repeats, keeps only the last, if it still holds for `creature`. */
function dropOutdatedEvents(events: RuleEvent[], creature: Creature): RuleEvent[] {
  const isPrompt = ({ type }: RuleEvent): boolean =>
    type === "save-due" || type === "check-due" || type === "check-reminder";
  const isOvertaken = ({ type }: RuleEvent): boolean => type === "roll-overtaken";
  const currentEvents = [
    isRollDue(creature) && getLast(events.filter(isPrompt)),
    getLast(events.filter(isOvertaken)),
  ];
  return events.filter(
    (event) => !(isPrompt(event) || isOvertaken(event)) || currentEvents.includes(event),
  );
}

/**
 * These answer a user's input, so a replay omits them. "rolled-blind" would also disclose to the
 * player that the GM had a reason to amend.
 */
const UNREPEATED_EVENT_TYPES: RuleEvent["type"][] = ["rolled-blind", "already-at-maximum"];

/** Applies pending entries in order, and accumulates the creature, entries and events. */
class Replayer {
  readonly entries: HistoryEntry[] = [];
  /** Rolls that their own entry no longer needs. The next immediate roll consumes one. */
  private unusedRolls: D20Roll[] = [];
  /** A save that was rolled before its turn has been skipped, so it is due again in that turn. */
  private hasSkippedEarlySave = false;

  constructor(
    public creature: Creature,
    readonly events: RuleEvent[],
    private readonly environment: RuleEnvironment,
  ) {}

  omitEntry({ rolls = [] }: PendingEntry): void {
    this.unusedRolls.push(...rolls);
  }

  replayEntry(pendingEntry: PendingEntry): void {
    const { action } = pendingEntry;
    const isSaveDueAgain = action.type === "start-turn" && this.hasSkippedEarlySave;
    // A knock-down that had its own roll due does not take the roll of another.
    if (isRollDueAtOnce(unpackCreature(pendingEntry.before))) this.unusedRolls = [];
    const rolls = [...(pendingEntry.rolls ?? []), ...this.unusedRolls];
    const adjustedEntry = {
      ...pendingEntry,
      rolls,
      action: isSaveDueAgain ? { ...action, hasSaved: false } : action,
    };
    const applyAdaptedEntry = (): ReturnType<typeof applyEntry> =>
      applyEntry(
        ...adaptEntryForReplay(this.creature, adjustedEntry, this.environment),
        this.environment,
      );
    if (isObsoleteRoll(action, unpackCreature(pendingEntry.before), this.creature))
      return this.skipEntry(pendingEntry);
    // A violation skips the entry, except in the first entry, where it fails the whole replay.
    const result = this.entries.length ? ignoreViolation(applyAdaptedEntry) : applyAdaptedEntry();
    if (!result) return this.skipEntry(pendingEntry);
    this.creature = result.creature;
    this.entries.push(isSaveDueAgain ? { ...result.entry, action } : result.entry);
    this.events.push(...result.events.filter(({ type }) => !UNREPEATED_EVENT_TYPES.includes(type)));
    this.unusedRolls = rolls.slice(result.entry.rolls?.length ?? 0);
    if (isSaveDueAgain) this.hasSkippedEarlySave = false;
  }

  private skipEntry(pendingEntry: PendingEntry): void {
    const { action, before = {} } = pendingEntry;
    this.entries.push({ ...pendingEntry, before, isImplicit: false, isSkipped: true });
    if (action.type !== "roll") return;
    if (isRollDueAtOnce(unpackCreature(before))) this.unusedRolls.push(action.roll);
    else this.hasSkippedEarlySave ||= !isRollDue(unpackCreature(before));
  }

  /**
   * Applies an unused roll if one is due immediately, so that a hero who rolled for a knock-down
   * and is still knocked down does not roll again.
   */
  applyUnusedRoll(id: number): void {
    const roll = this.unusedRolls.shift();
    if (!roll || !isRollDueAtOnce(this.creature)) return;
    const action: Action = { type: "roll", rollType: getRollType(this.creature), roll };
    this.replayEntry({
      id,
      epochId: getLast(this.entries)!.epochId,
      dice: [],
      action,
      before: packCreature(this.creature),
    });
  }
}

/**
 * Replays `pendingEntries` as the undo group `groupId`, which supersedes every entry from the first
 * of them on. Rejected healing is omitted.
 */
export function replayHistory(
  record: CreatureRecord,
  replay: ReplayInput,
  groupId: number,
  environment: RuleEnvironment,
): CreatureRecord & ActionResult {
  const { initialCreature, pendingEntries, wasTypo, amendmentId } = replay;
  const omittedEntries = pendingEntries
    .slice(1)
    .filter(
      (pendingEntry) => pendingEntry.isRejected && (wasTypo || pendingEntry.action.type === "heal"),
    );
  const replayer = new Replayer(initialCreature, createOmissionEvents(omittedEntries), environment);
  for (const pendingEntry of pendingEntries) {
    if (omittedEntries.includes(pendingEntry)) replayer.omitEntry(pendingEntry);
    else replayer.replayEntry(pendingEntry);
  }
  const reorderedEntries = moveLateRoll(replayer.entries, pendingEntries);
  if (reorderedEntries)
    return replayHistory(
      record,
      { ...replay, pendingEntries: reorderedEntries },
      groupId,
      environment,
    );
  if (!isRollDueAtOnce(record.creature)) replayer.applyUnusedRoll(groupId);
  const { creature, entries } = replayer;
  const events = dropOutdatedEvents(replayer.events, creature);
  const history = [
    ...record.history,
    { id: groupId, entries, amendment: { id: amendmentId, before: packCreature(record.creature) } },
  ];
  return { creature, events, history: history.slice(-MAX_UNDO_GROUPS) };
}
