import { getLast } from "../../util/array.ts";
import type { DamageAction, SurvivalKind } from "../action.ts";
import { hasCondition, isHero, unpackCreature } from "../creature.ts";
import { getDeathRule } from "../death-rule-registry.ts";
import {
  type HistoryWindow,
  type HitEntry,
  isDamageOrHealing,
  isHitEntry,
} from "../history/history-window.ts";
import { getUnblockedDamage } from "../hit-points.ts";
import { hasEvent, type RuleEvent } from "../rule-event.ts";
import { RuleViolationError } from "../violations.ts";
import {
  type Amendment,
  type AmendmentContext,
  type AmendmentWithParameter,
  findEntryOrLatest,
  planEntryReplacement,
  type ReplayPlan,
  requireFound,
} from "./amendment.ts";

// Amendments that modify a damage action.

export function planHitChange(
  historyWindow: HistoryWindow,
  hit: HitEntry,
  actionFields: Partial<DamageAction>,
  ...leadingEvents: RuleEvent[]
): ReplayPlan {
  return planEntryReplacement(
    historyWindow,
    hit,
    { action: { ...hit.action, ...actionFields } },
    ...leadingEvents,
  );
}

export const getResizedHitFields = (amount: number | undefined): Partial<DamageAction> =>
  amount === undefined ? {} : { amount, isLowerBound: false };

const isHalvedOrResisted = ({ isHalved, block }: DamageAction): boolean =>
  Boolean(isHalved || block?.resist);

const findHit = ({ historyWindow }: AmendmentContext, id?: number): HitEntry =>
  requireFound(findEntryOrLatest(historyWindow.hits, id), { reason: "no-recent-hit" });

/** Also matches a hit whose knock-down was replaced by `survival`, as with Stays at 1 HP. */
function findKnockDownHit({ historyWindow }: AmendmentContext, id?: number): HitEntry {
  const hits = historyWindow.hits.filter(
    (hit) => historyWindow.isKnockDown(hit) || hit.action.survival,
  );
  return requireFound(findEntryOrLatest(hits, id), { reason: "no-recent-knock-down" });
}

function findSurvivableHit(
  context: AmendmentContext,
  survival: SurvivalKind,
  id?: number,
): HitEntry {
  const hit = findKnockDownHit(context, id);
  if (hit.action.survival !== survival) return hit;
  throw new RuleViolationError({
    reason: survival === "stay-up" ? "already-stayed-up" : "already-knocked-out",
  });
}

export const stayUpAmendment: Amendment<HitEntry> = {
  requiredRole: "controller",
  findEntry: (context, id) => findSurvivableHit(context, "stay-up", id),
  planReplay: ({ historyWindow }, hit) =>
    planHitChange(historyWindow, hit, { survival: "stay-up" }),
};

export const knockOutAmendment: Amendment<HitEntry> = {
  requiredRole: "GM",
  findEntry(context, id) {
    const hit = findSurvivableHit(context, "knock-out", id);
    if (hasCondition(unpackCreature(hit.before), "up", "waking")) return hit;
    throw new RuleViolationError({ reason: "knock-out-in-last-stand" });
  },
  planReplay: ({ historyWindow }, hit) =>
    planHitChange(historyWindow, hit, { survival: "knock-out" }),
};

export const criticalHitAmendment: Amendment<HitEntry> = {
  requiredFeature: "countsCriticals",
  requiredRole: "GM",
  findEntry({ historyWindow }, id) {
    const { creature } = historyWindow.record;
    const hit = findEntryOrLatest(historyWindow.hits, id);
    // Making a hit from an earlier epoch critical could kill a hero who has since been healed.
    const isStale = hasCondition(creature, "up") && hit?.epochId !== historyWindow.currentEpochId;
    const isApplicable = getDeathRule(creature).saves?.countsCriticals && !isStale;
    if (!hit || !isApplicable || !hasCondition(unpackCreature(hit.before), "dying", "stable"))
      throw new RuleViolationError({ reason: "no-hit-at-zero" });
    if (hit.action.critical) throw new RuleViolationError({ reason: "already-critical" });
    return hit;
  },
  planReplay: ({ historyWindow }, hit) => planHitChange(historyWindow, hit, { critical: true }),
  isOfferedWith: (events) => hasEvent(events, "hit-at-zero"),
};

export const wrongNumberAmendment: AmendmentWithParameter<HitEntry, "damage"> = {
  parameter: "damage",
  requiredRole: "controller",
  findEntry: findHit,
  planReplay({ historyWindow }, hit, { damage: amount }) {
    const { isLowerBound, isPartlyHalved, typed, block, ...retainedFields } = hit.action;
    if (amount === retainedFields.amount && !isLowerBound && !isPartlyHalved)
      throw new RuleViolationError({ reason: "same-damage", amount });
    const action: DamageAction = {
      ...retainedFields,
      amount,
      block: amount > 0 ? block : undefined,
      typed: typed && { from: typed.from, to: typed.from - amount },
    };

    const leadingEvents: RuleEvent[] = [{ type: "wrong-number", amount }];
    if (retainedFields.isHalved && amount > 0) leadingEvents.push({ type: "halved", amount });
    return {
      ...planEntryReplacement(historyWindow, hit, { action }, ...leadingEvents),
      wasTypo: true,
    };
  },
};

export const halfDamageAmendment: Amendment<HitEntry> = {
  requiredRole: "controller",
  needsFullDamage: true,
  findEntry(context, id) {
    const hit = findHit(context, id);
    const { amount, isPartlyHalved } = hit.action;
    if (isPartlyHalved) throw new RuleViolationError({ reason: "partly-halved" });
    if (isHalvedOrResisted(hit.action)) throw new RuleViolationError({ reason: "already-halved" });
    if (amount === 0) throw new RuleViolationError({ reason: "no-damage-to-halve" });
    return hit;
  },
  planReplay({ historyWindow }, hit, { damage }) {
    const amount = damage ?? hit.action.amount;
    return planHitChange(
      historyWindow,
      hit,
      { isHalved: true, ...getResizedHitFields(damage) },
      { type: "halved", amount },
    );
  },
};

/** The hit immediately before `second`, in the same epoch and with no healing between them. */
function findPrecedingHit(historyWindow: HistoryWindow, second: HitEntry): HitEntry | undefined {
  const first = getLast(
    historyWindow.entries.filter((entry) => isDamageOrHealing(entry) && entry.id < second.id),
  );
  return first && isHitEntry(first) && first.epochId === second.epochId ? first : undefined;
}

function mergeDamageActions(first: DamageAction, second: DamageAction): DamageAction {
  const block = first.block ?? second.block;
  const hasSameHalving =
    isHalvedOrResisted(first) === isHalvedOrResisted(second) &&
    !first.isPartlyHalved &&
    !second.isPartlyHalved;
  if (block && !hasSameHalving) throw new RuleViolationError({ reason: "incompatible-hits" });
  const amountFields = hasSameHalving
    ? { amount: first.amount + second.amount, isHalved: isHalvedOrResisted(first) }
    : { amount: getUnblockedDamage(first) + getUnblockedDamage(second), isPartlyHalved: true };
  return {
    type: "damage",
    ...amountFields,
    critical: first.critical || second.critical,
    block,
    survival: first.survival ?? second.survival,
    hadRested: first.hadRested || second.hadRested,
    isLowerBound: first.isLowerBound || second.isLowerBound,
  };
}

export const sameAttackAmendment: Amendment<HitEntry> = {
  requiredRole: "controller",
  findEntry({ historyWindow }, id) {
    const second = findEntryOrLatest(historyWindow.hits, id);
    if (second && findPrecedingHit(historyWindow, second)) return second;
    throw new RuleViolationError({ reason: "no-consecutive-hits" });
  },
  planReplay({ historyWindow }, second) {
    const first = findPrecedingHit(historyWindow, second)!;
    const action = mergeDamageActions(first.action, second.action);

    const mergedFields = {
      action,
      rolls: [...(first.rolls ?? []), ...(second.rolls ?? [])],
      dice: [...first.dice, ...second.dice],
    };
    const plan = planEntryReplacement(historyWindow, first, mergedFields, {
      type: "same-attack",
      amount: action.amount,
    });
    return {
      ...plan,
      pendingEntries: plan.pendingEntries.filter(({ id }) => id !== second.id),
    };
  },
};

export const alreadySubtractedAmendment: Amendment<HitEntry> = {
  requiredRole: "controller",
  findEntry({ historyWindow }, id) {
    const wasAbsorbed = (hit: HitEntry): boolean =>
      !!hit.action.typed &&
      !hit.action.includesTempHp &&
      historyWindow.getCreatureAfter(hit).tempHp < unpackCreature(hit.before).tempHp;
    const hit = findEntryOrLatest(historyWindow.hits.filter(wasAbsorbed), id);
    return requireFound(hit, { reason: "no-absorbed-hit" });
  },
  planReplay({ historyWindow }, hit) {
    const amount = hit.action.amount + unpackCreature(hit.before).tempHp;
    return planHitChange(
      historyWindow,
      hit,
      { amount, includesTempHp: true },
      { type: "subtracted" },
    );
  },
  isOfferedWith: (events, historyWindow, hit) =>
    hasEvent(events, "absorbed") && hit === getLast(historyWindow.hits),
};

export const makeHeroAmendment: Amendment<HitEntry> = {
  requiredRole: "GM",
  findEntry(context, id) {
    const { creature } = context.historyWindow.record;
    if (isHero(creature) || creature.hp > 0)
      throw new RuleViolationError({ reason: "no-monster-at-zero" });
    return findKnockDownHit(context, id);
  },
  planReplay({ historyWindow }, hit) {
    const plan = planEntryReplacement(
      historyWindow,
      hit,
      {},
      { type: "set", field: "role", value: "hero" },
    );
    return { ...plan, initialCreature: { ...plan.initialCreature, role: "hero" } };
  },
};
