import { type Creature, hasCondition, unpackCreature } from "../creature.ts";
import { type HistoryWindow, isHitEntry } from "../history/history-window.ts";
import { type HistoryEntry, isTurnEntry } from "../history/history.ts";
import { type GmApprovalReason, RuleViolationError } from "../violations.ts";
import type {
  Amendment,
  AmendmentArguments,
  AmendmentContext,
  AmendmentParameters,
  AmendmentWithParameter,
  ReplayPlan,
} from "./amendment.ts";
import * as blocks from "./block.ts";
import * as corrections from "./corrections.ts";
import * as hits from "./hits.ts";
import { lateRollAmendment } from "./late-rolls.ts";
import * as rests from "./rests.ts";
import * as rolls from "./rolls.ts";
import { sameRollAmendment } from "./same-roll.ts";

/** In the order of the Fix card. The keys are stored in histories, so never rename one. */
const AMENDMENT_TABLE = {
  block: blocks.shieldBlockAmendment,
  resisted: blocks.resistedBlockAmendment,
  correct: corrections.correctHpAmendment,
  "stay-up": hits.stayUpAmendment,
  half: hits.halfDamageAmendment,
  "same-attack": hits.sameAttackAmendment,
  subtracted: hits.alreadySubtractedAmendment,
  "wrong-number": hits.wrongNumberAmendment,
  "knock-out": hits.knockOutAmendment,
  critical: hits.criticalHitAmendment,
  "set-role": hits.makeHeroAmendment,
  "had-rested": rests.hadRestedAmendment,
  "up-at-one": rests.upAtOneHpAmendment,
  advantage: rolls.advantageAmendment,
  disadvantage: rolls.disadvantageAmendment,
  exhaustion: rolls.exhaustionAmendment,
  bonus: rolls.addBonusAmendment,
  reroll: rolls.rerollAmendment,
  "use-roll": rolls.useThisRollAmendment,
  "same-roll": sameRollAmendment,
  "late-roll": lateRollAmendment,
};

export type AmendmentId = keyof typeof AMENDMENT_TABLE;
export const AMENDMENTS: Record<
  AmendmentId,
  Amendment &
    Partial<
      Pick<
        AmendmentWithParameter<HistoryEntry, keyof AmendmentParameters>,
        "parameter" | "getDefaultArgument"
      >
    >
> = AMENDMENT_TABLE;
export const AMENDMENT_IDS = Object.keys(AMENDMENT_TABLE) as AmendmentId[];

const getLowerBound = (entry: HistoryEntry): number | undefined =>
  isHitEntry(entry) && entry.action.isLowerBound ? entry.action.amount : undefined;

export interface AmendmentProposal extends ReplayPlan {
  amendmentId: AmendmentId;
  entry: HistoryEntry;
}

/**
 * Plans the amendment for the entry with `entryId`, or for the latest applicable entry. Throws
 * `RuleViolationError` if the amendment does not apply.
 */
export function buildProposal(
  amendmentId: AmendmentId,
  context: AmendmentContext,
  entryId?: number,
  args: AmendmentArguments = {},
): AmendmentProposal {
  const amendment = AMENDMENTS[amendmentId];
  const entry = amendment.findEntry(context, entryId);
  if (amendment.parameter && args[amendment.parameter] === undefined)
    throw new Error(`Amendment "${amendmentId}" requires the argument "${amendment.parameter}"`);
  const lowerBound =
    amendment.needsFullDamage || args.isWholeDamage ? getLowerBound(entry) : undefined;
  if (lowerBound && (args.damage ?? lowerBound) < lowerBound)
    throw new RuleViolationError({ reason: "below-lower-bound", amount: lowerBound });
  const plan = amendment.planReplay(context, entry, args);
  return {
    ...plan,
    amendmentId,
    entry,
    gmApprovalReason: context.historyWindow.findExpiryReason(entry) ?? plan.gmApprovalReason,
  };
}

/** The recorded `amount` of `entry`, if the amendment must first prompt for the full damage. */
export const getDamageLowerBound = (
  amendmentId: AmendmentId,
  entry: HistoryEntry,
): number | undefined =>
  AMENDMENTS[amendmentId].needsFullDamage ? getLowerBound(entry) : undefined;

/** Why changing the current creature to `amended` needs the GM's approval, if it does. */
export function findGmOnlyRefund(
  historyWindow: HistoryWindow,
  amended: Creature,
  amendmentId: AmendmentId,
): GmApprovalReason | undefined {
  const current = historyWindow.record.creature;
  const isLastStandTurn = (entry: HistoryEntry): boolean =>
    isTurnEntry(entry) && hasCondition(unpackCreature(entry.before), "last-stand");
  if (current.hadLastStand && !amended.hadLastStand && historyWindow.entries.some(isLastStandTurn))
    return "reverts-last-stand";
  if (AMENDMENTS[amendmentId].mayRevive) return undefined;
  if (hasCondition(current, "dead") && !hasCondition(amended, "dead")) return "revives-dead";
  return amended.savesLost < current.savesLost ? "refunds-death-save" : undefined;
}
