import type { ActionOf } from "../action.ts";
import { hasCondition, unpackCreature } from "../creature.ts";
import { getDeathRule } from "../death-rule-registry.ts";
import {
  type HistoryWindow,
  type HitEntry,
  isDamageOrHealing,
  isHitEntry,
} from "../history/history-window.ts";
import type { HistoryEntry } from "../history/history.ts";
import { hasEvent } from "../rule-event.ts";
import {
  type Amendment,
  findEntryOrLatest,
  planEntryReplacement,
  requireFound,
} from "./amendment.ts";
import { planHitChange } from "./hits.ts";

// Amendments for a rest that was not recorded, or was reported only by the sheet.

/** Whether the hero fell or was down in the same combat before `hit`, and so cannot have rested. */
function wasDownEarlierInCombat(historyWindow: HistoryWindow, hit: HistoryEntry): boolean {
  return historyWindow
    .getEntriesSinceCombatEnd(hit)
    .filter((entry) => isDamageOrHealing(entry) && !entry.isCombatInactive)
    .some(
      (entry) =>
        unpackCreature(entry.before).hp <= 0 ||
        (isHitEntry(entry) && historyWindow.isKnockDown(entry)),
    );
}

export const hadRestedAmendment: Amendment<HitEntry> = {
  requiredFeature: "carriesFailures",
  requiredRole: "GM",
  findEntry({ historyWindow, settings }, id) {
    const hit = findEntryOrLatest(historyWindow.knockDownHits, id);
    const before = unpackCreature(hit?.before);
    const hadCarriedFailures =
      !hit?.action.hadRested && !!getDeathRule(before).getCounts(before, settings).carried;
    return requireFound(hadCarriedFailures && hit, { reason: "no-carried-failures" });
  },
  planReplay: ({ historyWindow }, hit) =>
    planHitChange(historyWindow, hit, { hadRested: true }, { type: "had-rested" }),
  isOfferedFor: (historyWindow, hit) => !wasDownEarlierInCombat(historyWindow, hit),
  isOfferedWith: (events) => hasEvent(events, "starts-with"),
};

type RestEntry = HistoryEntry & { action: ActionOf<"rest"> };

/**
 * A short rest takes a Downed hero to 1 HP. After a rest on the sheet, that needs this amendment.
 */
export const upAtOneHpAmendment: Amendment<RestEntry> = {
  requiredFeature: "hasLastStand",
  requiredRole: "controller",
  findEntry({ historyWindow }, id) {
    // `historyWindow.entries` starts after the last rest, so the rest is only in `unbounded`.
    const rests = historyWindow.unbounded.entries.filter(
      (entry): entry is RestEntry => entry.action.type === "rest",
    );
    // The sheet reports the same rest once per Hit Die, and all healing counts from the first
    // report.
    const initialReports = rests.filter(({ before }) => !before.rest?.sources.includes("sheet"));
    const rest = findEntryOrLatest(initialReports.slice(-1), id);
    const isApplicable =
      rest?.action.sources.includes("sheet") && hasCondition(unpackCreature(rest.before), "downed");
    return requireFound(isApplicable && rest, { reason: "no-sheet-rest-while-downed" });
  },
  // With the source "request", a later Short rest click by the GM or the player is the same rest.
  planReplay: ({ historyWindow }, rest) =>
    planEntryReplacement(historyWindow.unbounded, rest, {
      action: { ...rest.action, sources: ["request"] },
    }),
  isOfferedWith: (events) => hasEvent(events, "still-downed"),
};
