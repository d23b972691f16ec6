import { getLast } from "../../util/array.ts";
import type { RuleEnvironment } from "../action-context.ts";
import { unpackCreature } from "../creature.ts";
import type { SavesFeature } from "../death-rule.ts";
import type { D20Roll, RollBonus } from "../dice/dice.ts";
import type { HistoryWindow } from "../history/history-window.ts";
import type { HistoryEntry, PendingEntry } from "../history/history.ts";
import type { ReplayInput } from "../history/replay.ts";
import type { RuleEvent } from "../rule-event.ts";
import { type GmApprovalReason, type RuleViolation, RuleViolationError } from "../violations.ts";

/** An amendment's dependencies, other than the history entry that it targets. */
export interface AmendmentContext extends Pick<
  RuleEnvironment,
  "settings" | "gear" | "rollDie" | "rollSave"
> {
  historyWindow: HistoryWindow;
}

/** The parameters for which an amendment can prompt the user. */
export interface AmendmentParameters {
  damage: number;
  hp: number;
  bonus: RollBonus;
}

/** The arguments that the user passes with the button or command. */
export interface AmendmentArguments extends Partial<AmendmentParameters> {
  /** A roll made in chat. */
  roll?: D20Roll;
  /** The face of a real d20, for an amendment that has `rollsDie`. */
  face?: number;
  /** `damage` answers a question about the whole of a hit, so it cannot be less than was seen. */
  isWholeDamage?: boolean;
  /** The GM overrides the plan's `overridableViolation`. */
  forced?: boolean;
}

/** The amended history, ready to be replayed. */
export interface ReplayPlan extends Omit<ReplayInput, "amendmentId"> {
  /** Events that the card shows before those of the replay. */
  leadingEvents: RuleEvent[];
  /** A violation that only the GM can override, such as "shield-destroyed". */
  overridableViolation?: RuleViolation;
  /** Why a player needs the GM's approval for this plan. */
  gmApprovalReason?: GmApprovalReason;
}

/**
 * One kind of correction to a history. The Fix card, the commands and Undo's text derive from it.
 */
export interface Amendment<
  Entry extends HistoryEntry = HistoryEntry,
  ParameterName extends keyof AmendmentParameters = never,
> {
  /** The amendment rolls a die, so its result cannot be previewed. */
  rollsDie?: true;
  /** Help lists the command only if the active death rule has this feature. */
  requiredFeature?: SavesFeature;
  /** Who may apply it. A controller also needs the GM if `findExpiryReason` returns a reason. */
  requiredRole: "controller" | "GM";
  /** The controller needs no approval even if it revives the creature or refunds a Death Save. */
  mayRevive?: true;
  /** The result depends on the hit's `amount`, so an `isLowerBound` hit needs `damage` too. */
  needsFullDamage?: true;

  /**
   * Returns the entry with `id`, or the latest applicable entry if `id` is omitted. Throws
   * `RuleViolationError` if there is none.
   */
  findEntry(context: AmendmentContext, id?: number): Entry;
  planReplay(
    context: AmendmentContext,
    entry: Entry,
    args: AmendmentArguments & Pick<AmendmentParameters, ParameterName>,
  ): ReplayPlan;
  /** If this returns false, no card has the button for `entry`. The command still works. */
  isOfferedFor?(historyWindow: HistoryWindow, entry: Entry): boolean;
  /** Whether the button appears on the card for `events`, as well as on the Fix card. */
  isOfferedWith?(events: readonly RuleEvent[], historyWindow: HistoryWindow, entry: Entry): boolean;
}

/**
 * An amendment with a required argument. `planReplay` can rely only on the declared `parameter`.
 */
export interface AmendmentWithParameter<
  Entry extends HistoryEntry,
  ParameterName extends keyof AmendmentParameters,
> extends Amendment<Entry, ParameterName> {
  parameter: ParameterName;

  /** The prompt's default value. If this returns undefined, no button is shown. */
  getDefaultArgument?(historyWindow: HistoryWindow, entry: Entry): number | undefined;
}

export function requireFound<Value>(
  value: Value | false | undefined,
  violation: RuleViolation,
): Value {
  if (!value) throw new RuleViolationError(violation);
  return value;
}

/** Plans to overwrite `replacedFields` in `entry`, and to replay it and all later entries. */
export function planEntryReplacement(
  historyWindow: HistoryWindow,
  entry: HistoryEntry,
  replacedFields: Partial<PendingEntry>,
  ...leadingEvents: RuleEvent[]
): ReplayPlan {
  return {
    initialCreature: unpackCreature(entry.before),
    pendingEntries: [
      { ...entry, ...replacedFields },
      ...historyWindow.getPendingEntriesAfter(entry),
    ],
    leadingEvents,
  };
}

/** Returns the entry with `id`, or the last of `entries` if `id` is omitted. */
export function findEntryOrLatest<Entry extends HistoryEntry>(
  entries: Entry[],
  id?: number,
): Entry | undefined {
  return getLast(entries.filter((entry) => entry.id === (id ?? entry.id)));
}
