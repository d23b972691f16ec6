import { getLast } from "../../util/array.ts";
import type { Action } from "../action.ts";
import { hasCondition, isHero, unpackCreature } from "../creature.ts";
import {
  getTypedHp,
  type HistoryWindow,
  type HitEntry,
  isDamageOrHealing,
  isDeathSaveEntry,
  isHitEntry,
} from "../history/history-window.ts";
import type { HistoryEntry } from "../history/history.ts";
import { convertHpEditToAction } from "../hit-points.ts";
import { hasEvent, type RuleEvent } from "../rule-event.ts";
import {
  type AmendmentContext,
  type AmendmentWithParameter,
  findEntryOrLatest,
  planEntryReplacement,
  type ReplayPlan,
  requireFound,
} from "./amendment.ts";

// The amendment for a mistyped hit that the user has overwritten: -120, and then the intended 18.

/** After one of these actions, or a death save, a typed value is healing and not a correction. */
const FIRST_AID_ACTION_TYPES: Action["type"][] = ["boxes", "medicine", "stabilize"];

const isResurrection = ({ action }: HistoryEntry): boolean => action.type === "resurrect";

/** Whether the HP that was typed in `entry` did not stand, so that the user may type it again. */
function wasTypedHpRefused({ action, before, isRejected }: HistoryEntry): boolean {
  const { maxHp } = unpackCreature(before);
  const isCappable = action.type === "heal" && !action.isOverheal && maxHp > 0;
  return !!isRejected || (isCappable && (action.typed?.to ?? 0) > maxHp);
}

/** The HP that a user entered in `entry`. Healing that leaves exactly 1 HP counts as a typed 1. */
function getEnteredHp(entry: HistoryEntry): number | undefined {
  const { action, before } = entry;
  return action.type === "heal" && unpackCreature(before).hp + action.amount === 1
    ? 1
    : getTypedHp(entry);
}

/**
 * Whether `entry` may be a correction of `hit`. `previousAttempt` is the preceding correction, if
 * any.
 */
function isCorrectionOfHit(
  historyWindow: HistoryWindow,
  hit: HitEntry,
  entry: HistoryEntry,
  previousAttempt: HistoryEntry | undefined,
): boolean {
  if (getEnteredHp(entry) === undefined) return false;
  const isSameEpoch = entry.epochId === (previousAttempt ?? entry).epochId;
  if (!isHitEntry(entry)) return isSameEpoch || isResurrection(previousAttempt!);
  // A first edit that lowers HP is a second hit, unless a Last Stand has just refilled the bar.
  const wasRefilled = entry.before.hadLastStand && !hit.before.hadLastStand;
  return (
    isSameEpoch &&
    !entry.action.block &&
    !historyWindow.isKnockDown(entry) &&
    !!(previousAttempt ?? wasRefilled)
  );
}

/**
 * The first accepted edit that corrects `hit`, preceded by any refused edits and resurrections.
 * Later edits are ordinary damage or healing.
 */
function findCorrectingEntries(historyWindow: HistoryWindow, hit: HitEntry): HistoryEntry[] {
  if (hit.action.block) return [];
  const corrections: HistoryEntry[] = [];
  for (const entry of historyWindow.getEntriesAfter(hit)) {
    if (isDeathSaveEntry(entry) || FIRST_AID_ACTION_TYPES.includes(entry.action.type)) break;
    if (!isDamageOrHealing(entry) && !isResurrection(entry)) continue;
    const isCorrection = isResurrection(entry)
      ? hasCondition(historyWindow.getCreatureAfter(hit), "dead")
      : isCorrectionOfHit(historyWindow, hit, entry, getLast(corrections));
    if (!isCorrection) break;
    corrections.push(entry);
    if (!wasTypedHpRefused(entry) && !isResurrection(entry)) break;
  }
  return corrections;
}

const isCorrectedInSameEpoch = (historyWindow: HistoryWindow, hit: HitEntry): boolean =>
  findCorrectingEntries(historyWindow, hit)[0]?.epochId === hit.epochId;

/** The HP of the last correction of `entry`. Undefined if `entry` is not a corrected hit. */
export function findRetypedHp(
  historyWindow: HistoryWindow,
  entry: HistoryEntry,
): number | undefined {
  const edits = isHitEntry(entry) ? findCorrectingEntries(historyWindow, entry) : [];
  const resurrectionHpValues = edits.flatMap(({ action }) =>
    action.type === "resurrect" ? action.hp : [],
  );
  return getLast([...resurrectionHpValues, ...edits.flatMap((edit) => getEnteredHp(edit) ?? [])]);
}

/** Plans to replace `edit` and the later `omittedEntries` with one edit that ends at `hp`. */
function planHpCorrection(
  { historyWindow, settings }: AmendmentContext,
  edit: HistoryEntry,
  hp: number,
  omittedEntries: HistoryEntry[],
): ReplayPlan {
  const before = unpackCreature(edit.before);
  const wasKnockDown = isHitEntry(edit) && historyWindow.isKnockDown(edit);
  // A knock-down stays a damage action even if `hp` equals `maxHp`.
  let action = convertHpEditToAction(
    wasKnockDown ? { ...before, maxHp: 0 } : before,
    { from: before.hp, to: hp },
    // A Polymorph may have lowered `maxHp` at that time. The command checks the current one.
    { allowsOverheal: true },
  );
  // To end at `hp`, the damage must include the temporary HP.
  if (action.type === "damage" && before.tempHp > 0 && settings["temp-hp"] === "on")
    action = { ...action, amount: action.amount + before.tempHp, includesTempHp: true };
  if (action.type === "damage" && isHitEntry(edit)) action.hadRested = edit.action.hadRested;
  const leadingEvents: RuleEvent[] = [{ type: "corrected", from: before.hp, to: hp }];
  if (hp > 0 && wasKnockDown && isHero(before)) leadingEvents.push({ type: "never-down" });
  const replayPlan = planEntryReplacement(historyWindow, edit, { action }, ...leadingEvents);
  const pendingEntries = replayPlan.pendingEntries.filter(
    (pendingEntry) => !omittedEntries.some(({ id }) => id === pendingEntry.id),
  );
  return { ...replayPlan, pendingEntries, wasTypo: true };
}

/** Merges a hit and its corrections into one edit that ends at the `hp` argument. */
export const correctHpAmendment: AmendmentWithParameter<HistoryEntry, "hp"> = {
  parameter: "hp",
  getDefaultArgument(historyWindow, entry) {
    if (!isHitEntry(entry) || !historyWindow.isKnockDown(entry)) return undefined;
    const retypedHp = findRetypedHp(historyWindow, entry) ?? 0;
    return retypedHp > 0 ? retypedHp : undefined;
  },
  requiredRole: "controller",
  findEntry({ historyWindow }, id) {
    const edits = historyWindow.entries.filter(isDamageOrHealing);
    const targetEdit = requireFound(findEntryOrLatest(edits, id), { reason: "no-recent-edit" });
    const isTypo = (hit: HitEntry): boolean =>
      isCorrectedInSameEpoch(historyWindow, hit) &&
      findCorrectingEntries(historyWindow, hit).includes(targetEdit);
    const mistypedHits = id ? [] : historyWindow.hits.filter(isTypo);
    return (
      mistypedHits.find((hit) => historyWindow.isKnockDown(hit)) ??
      getLast(mistypedHits) ??
      targetEdit
    );
  },
  planReplay(context, edit, { hp }) {
    const { historyWindow } = context;
    const isTypo =
      isHitEntry(edit) &&
      (historyWindow.isKnockDown(edit) || isCorrectedInSameEpoch(historyWindow, edit));
    const omittedEntries = isTypo ? findCorrectingEntries(historyWindow, edit) : [];
    return planHpCorrection(context, edit, hp, omittedEntries);
  },
  // When a feature leaves a hero at 1 HP instead of 0, players enter the hit and then type 1.
  isOfferedWith: (events, historyWindow, entry) =>
    hasEvent(events, "got-up", "healed") &&
    findRetypedHp(historyWindow, entry) === 1 &&
    getLast(findCorrectingEntries(historyWindow, entry as HitEntry)) ===
      getLast(historyWindow.entries),
};
