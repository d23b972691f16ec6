import { sum } from "../../util/number.ts";
import { hasCondition } from "../creature.ts";
import { getDeathRule } from "../death-rule-registry.ts";
import { type D20Roll, rollBonusPart, rollFormula, rollHighestFace } from "../dice/dice.ts";
import { getLastRoll, getOwnRoll, type HistoryWindow } from "../history/history-window.ts";
import type { HistoryEntry } from "../history/history.ts";
import { hasEvent } from "../rule-event.ts";
import { type RuleViolation, RuleViolationError } from "../violations.ts";
import {
  type Amendment,
  type AmendmentContext,
  type AmendmentWithParameter,
  findEntryOrLatest,
  planEntryReplacement,
  type ReplayPlan,
  requireFound,
} from "./amendment.ts";

// Amendments that change a save, a check or a helper's Medicine.

/** The largest bonus of one feature: a d12 of Bardic Inspiration. More needs the GM's approval. */
export const MAX_LATE_BONUS = 12;

export const hasRollFailed = ({ record }: HistoryWindow, roll: D20Roll): boolean =>
  getDeathRule(record.creature).saves?.isSuccess(roll) === false;

/**
 * The latest save or check, which must have failed. With `id`, that entry, which may also be a
 * Medicine check.
 */
function findFailedRollEntry({ historyWindow }: AmendmentContext, id?: number): HistoryEntry {
  const rollEntries = historyWindow.entries.filter(
    (entry) => getLastRoll(entry) && (id || entry.action.type !== "medicine"),
  );
  const entry = findEntryOrLatest(rollEntries, id);
  const isFailure = (candidate: HistoryEntry): boolean =>
    candidate.action.type === "medicine"
      ? hasCondition(historyWindow.getCreatureAfter(candidate), "dying")
      : hasRollFailed(historyWindow, getLastRoll(candidate)!);
  return requireFound(entry && isFailure(entry) && entry, { reason: "no-failed-roll" });
}

function planRollReplacement(
  historyWindow: HistoryWindow,
  entry: HistoryEntry,
  roll: D20Roll,
  oldRoll = getLastRoll(entry),
): ReplayPlan {
  const { action, rolls = [] } = entry;
  const isActionRoll = "roll" in action && action.roll === oldRoll;
  const replacedFields = isActionRoll
    ? { action: { ...action, roll } }
    : { rolls: [...rolls.slice(0, -1), roll] };
  return planEntryReplacement(historyWindow, entry, replacedFields);
}

export const addBonusAmendment: AmendmentWithParameter<HistoryEntry, "bonus"> = {
  parameter: "bonus",
  requiredFeature: "saves",
  requiredRole: "controller",
  findEntry(context, id) {
    const entry = findFailedRollEntry(context, id);
    const isDeathSave =
      getDeathRule(context.historyWindow.record.creature).saves?.rollType === "death-save";
    if (isDeathSave && entry.action.type !== "medicine" && getLastRoll(entry)!.natural === 1)
      throw new RuleViolationError({ reason: "natural-one" });
    return entry;
  },
  planReplay({ historyWindow, rollDie }, entry, { bonus }) {
    const { parts = [], ...roll } = getLastRoll(entry)!;
    const maxBonus = Math.abs(rollFormula(rollHighestFace, bonus));
    if (maxBonus === 0) throw new RuleViolationError({ reason: "zero-bonus" });
    const previousBonusTotal = sum(
      parts.map(({ value, isLate }) => (isLate ? Math.abs(value) : 0)),
    );
    const part = { ...rollBonusPart(rollDie, bonus), isLate: true };
    return {
      ...planRollReplacement(historyWindow, entry, { ...roll, parts: [...parts, part] }),
      gmApprovalReason:
        previousBonusTotal + maxBonus > MAX_LATE_BONUS ? "bonus-above-limit" : undefined,
    };
  },
  isOfferedWith: (events, _, entry) =>
    hasEvent(events, "rolled") && !!getLastRoll(entry)!.unparsedModifiers,
};

/** A player may reroll once, as with Inspiration or Lucky. More needs the GM's approval. */
function planReroll(
  historyWindow: HistoryWindow,
  entry: HistoryEntry,
  roll: D20Roll,
  oldRoll = getLastRoll(entry)!,
): ReplayPlan {
  const { isReroll, whispered = roll.whispered, dc } = oldRoll;
  return {
    ...planRollReplacement(
      historyWindow,
      entry,
      { ...roll, dc, whispered, isReroll: true },
      oldRoll,
    ),
    gmApprovalReason: isReroll ? "second-reroll" : undefined,
  };
}

export const rerollAmendment: Amendment = {
  rollsDie: true,
  requiredFeature: "saves",
  requiredRole: "controller",
  findEntry: findFailedRollEntry,
  planReplay({ historyWindow, rollDie }, entry, { face }) {
    const oldRoll = getLastRoll(entry)!;
    const natural = face ?? rollDie(20);
    const faces = [oldRoll.natural, natural];
    return planReroll(historyWindow, entry, {
      ...oldRoll,
      natural,
      faces,
      unusedFace: undefined,
      source: face === undefined ? "script" : "typed",
    });
  },
};

export const useThisRollAmendment: Amendment = {
  requiredRole: "controller",
  findEntry({ historyWindow }, id) {
    const entry = findEntryOrLatest(historyWindow.entries.filter(getOwnRoll), id);
    return requireFound(entry && hasRollFailed(historyWindow, getOwnRoll(entry)!) && entry, {
      reason: "no-failed-roll",
    });
  },
  planReplay({ historyWindow }, entry, { roll }) {
    const secondRoll = requireFound(roll, { reason: "no-second-roll" });
    return planReroll(historyWindow, entry, secondRoll, getOwnRoll(entry));
  },
};

/**
 * Creates a `findEntry` that throws `violation` unless the entry's roll has `requiredField`: an
 * unused second d20, or an exhaustion penalty that may be missing from the total.
 */
function createRollFinder(
  requiredField: "unusedFace" | "exhaustion",
  violation: RuleViolation,
): Amendment["findEntry"] {
  return ({ historyWindow }, id) => {
    const entry = findEntryOrLatest(historyWindow.entries.filter(getLastRoll), id);
    return requireFound(entry && !!getLastRoll(entry)![requiredField] && entry, violation);
  };
}

const isOfferedWithRoll: Amendment["isOfferedWith"] = (events) =>
  hasEvent(events, "rolled", "medicine");

/** The 2014 sheet rolls two d20s by default, and the first counts until this amendment applies. */
const createSecondD20Amendment = (selectFace: typeof Math.max): Amendment => ({
  requiredFeature: "saves",
  requiredRole: "controller",
  findEntry: createRollFinder("unusedFace", { reason: "no-unused-d20" }),
  planReplay({ historyWindow }, entry) {
    const { unusedFace = 0, ...roll } = getLastRoll(entry)!;
    const faces = [roll.natural, unusedFace];
    return planRollReplacement(historyWindow, entry, {
      ...roll,
      natural: selectFace(...faces),
      faces,
    });
  },
  isOfferedWith: isOfferedWithRoll,
});

export const advantageAmendment = createSecondD20Amendment(Math.max);
export const disadvantageAmendment = createSecondD20Amendment(Math.min);

export const exhaustionAmendment: Amendment = {
  requiredFeature: "saves",
  requiredRole: "controller",
  findEntry: createRollFinder("exhaustion", { reason: "no-exhaustion" }),
  planReplay({ historyWindow }, entry) {
    const { exhaustion = 0, parts = [], ...roll } = getLastRoll(entry)!;
    return planRollReplacement(historyWindow, entry, {
      ...roll,
      parts: [...parts, { label: "exhaustion", value: -exhaustion }],
    });
  },
  isOfferedWith: isOfferedWithRoll,
};
