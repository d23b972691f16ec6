import type { Action, ShieldBlockOptions } from "../action.ts";
import { type Creature, unpackCreature } from "../creature.ts";
import { type HistoryWindow, type HitEntry, isHitEntry } from "../history/history-window.ts";
import type { RuleEvent } from "../rule-event.ts";
import { findBlockViolation } from "../shield-block/block.ts";
import { RuleViolationError } from "../violations.ts";
import {
  type Amendment,
  type AmendmentWithParameter,
  findEntryOrLatest,
  requireFound,
} from "./amendment.ts";
import { getResizedHitFields, planHitChange } from "./hits.ts";

/** The creature before `hit`, with its current shield if it had none at that time. */
function getCreatureAtHit({ record }: HistoryWindow, hit: HitEntry): Creature {
  const before = unpackCreature(hit.before);
  return {
    ...before,
    shield: before.shield ?? record.creature.shield,
    hasShieldProficiency: record.creature.hasShieldProficiency,
  };
}

const REACTION_RESTORING_ACTION_TYPES: Action["type"][] = ["start-turn", "end-combat"];

/** Whether a later block has spent the reaction that the creature had at `hit`. */
function hasBlockedSince(historyWindow: HistoryWindow, hit: HitEntry): boolean {
  const nextReactionEntry = historyWindow
    .getEntriesAfter(hit)
    .find(
      ({ action }) =>
        REACTION_RESTORING_ACTION_TYPES.includes(action.type) ||
        (action.type === "damage" && action.block),
    );
  return !!nextReactionEntry && isHitEntry(nextReactionEntry);
}

const createBlockAmendment = ({ resist }: { resist: boolean }): Amendment<HitEntry> => ({
  requiredRole: "controller",
  mayRevive: true,
  needsFullDamage: true,

  findEntry({ historyWindow, settings }, id) {
    if (settings["shield-block"] === "off")
      throw new RuleViolationError({ reason: "shield-block-off" });
    const hit = requireFound(findEntryOrLatest(historyWindow.unbounded.hits, id), {
      reason: "no-hit-to-block",
    });
    if (hit.action.block) throw new RuleViolationError({ reason: "already-blocked" });
    if (hit.action.isPartlyHalved) throw new RuleViolationError({ reason: "partly-halved" });
    return hit;
  },

  planReplay({ historyWindow: boundedWindow, gear }, hit, { damage, forced = false }) {
    const historyWindow = boundedWindow.unbounded;
    const initialCreature = getCreatureAtHit(historyWindow, hit);
    if (!initialCreature.shield) throw new RuleViolationError({ reason: "not-wielding-shield" });
    const spendsReaction = !hit.isOutOfCombat;
    const block: ShieldBlockOptions = { resist, spendsReaction, forced };
    const hadEffects =
      historyWindow.record.creature.condition.kind !== initialCreature.condition.kind ||
      historyWindow.isKnockDown(hit);
    const leadingEvents: RuleEvent[] = hadEffects ? [{ type: "replayed" }] : [];
    const plan = planHitChange(
      historyWindow,
      hit,
      { block, ...getResizedHitFields(damage) },
      ...leadingEvents,
    );
    const hasReaction = initialCreature.hasReaction && !hasBlockedSince(historyWindow, hit);
    return {
      ...plan,
      initialCreature,
      // `initialCreature` already has the shield, and replaying "equip" would reset its damage.
      pendingEntries: plan.pendingEntries.filter(
        ({ action }) => hit.before.shield || action.type !== "equip",
      ),
      overridableViolation: boundedWindow.entries.includes(hit)
        ? findBlockViolation({ ...initialCreature, hasReaction }, gear, {
            requiresReaction: spendsReaction,
          })
        : { reason: "hit-too-old", amount: hit.action.amount },
    };
  },
});

export const shieldBlockAmendment: Amendment<HitEntry> = createBlockAmendment({ resist: false });

export const resistedBlockAmendment: AmendmentWithParameter<HitEntry, "damage"> = {
  ...createBlockAmendment({ resist: true }),
  parameter: "damage",
};
