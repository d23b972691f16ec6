import type { AmendmentPreview, BlockPreview } from "../../cards/view-models.ts";
import type { AmendmentProposal } from "../../rules/amendments/registry.ts";
import { canAct, type Creature, hasCondition, isHero } from "../../rules/creature.ts";
import { getApparentCreature } from "../../rules/display/secrets.ts";
import { isHitEntry } from "../../rules/history/history-window.ts";
import { hasEvent } from "../../rules/rule-event.ts";
import { GM_SHIELD_ITEM_ID } from "../../rules/shield-block/shield.ts";
import { ignoreViolation } from "../../rules/violations.ts";
import { getSettings } from "../../state/settings.ts";
import { previewAmendment, proposeAmendment } from "../creatures/amendments.ts";
import type { LoadedCreature } from "../creatures/loaded-creature.ts";

/** Whether the settings and the shield of `creature` allow an unrequested block prompt. */
function isBlockPromptEnabled(creature: Creature): boolean {
  const { shield } = creature;
  const setting = getSettings()["block-offers"];
  if (!shield || setting === "off" || creature.offersMuted) return false;
  return (
    isHero(creature) || setting === "all" || shield.itemId === GM_SHIELD_ITEM_ID || !!shield.custom
  );
}

/** Whether `proposal` is a block that would leave a hero dead all the same. */
export const isFutileBlock = (
  { amendmentId }: AmendmentProposal,
  { creature, needsRoll }: AmendmentPreview,
): boolean =>
  amendmentId === "block" &&
  isHero(creature) &&
  !needsRoll &&
  hasCondition(getApparentCreature(creature), "dead");

/** Returns the result of blocking the hit `latestHitId`, or undefined if no prompt is due. */
export function previewBlock(
  loaded: LoadedCreature,
  latestHitId: number | undefined,
): BlockPreview | undefined {
  if (!latestHitId || !isBlockPromptEnabled(loaded.creature)) return undefined;
  const proposal = ignoreViolation(() => proposeAmendment(loaded, "block", latestHitId));
  if (!proposal || proposal.overridableViolation || proposal.gmApprovalReason) return undefined;
  const hit = proposal.entry;
  const preview = previewAmendment(loaded, proposal);
  if (isFutileBlock(proposal, preview)) return undefined;
  const { creature, events } = preview;
  const blockEvent = events.find((event) => event.type === "blocked");
  if (!blockEvent?.amount || !isHitEntry(hit)) return undefined;
  const preventsKnockDown =
    loaded.historyWindow.isKnockDown(hit) && !hasEvent(events, "knocked-down") && canAct(creature);
  return {
    hit,
    blockEvent,

    preventsKnockDown,
    destroysShield: creature.shield?.hp === 0,
  };
}
