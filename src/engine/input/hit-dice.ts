// A sheet keeps no record of a rest, so the script infers rests from changes to its Hit Dice.
import { REQUEST_STATUS_TITLES } from "../../cards/shared-text.ts";
import { formatTargetFlag } from "../../cards/view-models.ts";
import { type Creature, hasCondition, isHero } from "../../rules/creature.ts";
import { getApparentCreature } from "../../rules/display/secrets.ts";
import { canBenefitFromRest } from "../../rules/time/rests.ts";
import type { ExternalEditOf } from "../../sheets/sheet.ts";
import { getTrackerState, isCombatActive } from "../../state/tracker.ts";
import { getSheetWriteRecord, updateSheetWriteRecord } from "../../state/write-records.ts";
import { getPlayerAudience, getPrivateAudience } from "../creatures/audience.ts";
import type { CreatureHandle } from "../creatures/handles.ts";
import type { LoadedCreature } from "../creatures/loaded-creature.ts";
import { requestGmDecision } from "../messages/gm-requests.ts";
import type { Outbox } from "../messages/outbox.ts";

/** Hit Dice spent in combat may be for a feature. Several edits in one epoch make one request. */
function requestRestApproval(
  outbox: Outbox,
  loaded: LoadedCreature,
  restType: "long" | "short",
): void {
  const { name } = loaded;
  const verb = restType === "long" ? "regained" : "spent";
  const status = requestGmDecision(outbox, {
    text: `${name} ${verb} Hit Dice on the sheet during a fight. Allow ends the fight, and counts that as ${name}'s ${restType} rest.`,
    command: `!hk rest seen ${restType} ${formatTargetFlag(loaded)}`,
    causeId: getTrackerState().epochId,
  });
  // `playerText` does not mention the combat, since the only enemy may be hidden.
  const playerText = `The GM decides whether ${name}'s Hit Dice were a rest.`;
  outbox.addLine(getPlayerAudience(loaded.handle), REQUEST_STATUS_TITLES[status], playerText);
}

function reportRestIgnored(
  outbox: Outbox,
  { handle, name }: LoadedCreature,
  apparentCreature: Creature,
): void {
  const healingNote = hasCondition(apparentCreature, "dead", "spent", "fading")
    ? ""
    : " Any healing from it stands.";
  const text = `${name} was in no state to rest, so the sheet's rest clears and mends nothing.`;
  outbox.addLine(getPrivateAudience(handle), "Hit Dice", text + healingNote);
}

/**
 * Spent Hit Dice mean a short rest, and Hit Dice regained at full HP a long one. `canRest` checks
 * `loaded.initial`, which excludes the accompanying edits, such as the rest's own healing.
 */
export function applySheetRest(
  outbox: Outbox,
  loaded: LoadedCreature,
  { long }: { long: boolean },
): void {
  const { creature } = loaded;
  const apparentCreature = getApparentCreature(loaded.initial.creature);
  if (!isHero(creature) || (long && creature.hp < Math.max(1, creature.maxHp))) return;
  if (!canBenefitFromRest(apparentCreature, { long }))
    reportRestIgnored(outbox, loaded, apparentCreature);
  else if (isCombatActive()) requestRestApproval(outbox, loaded, long ? "long" : "short");
  else loaded.applyAction({ type: "rest", long, hitDice: true, sources: ["sheet"] });
}

/**
 * A Hit Die that is both rolled and deducted on the sheet counts once, in either order. Call before
 * the creature is loaded, which applies its external edits.
 */
export function recordHitDieRoll({ character }: CreatureHandle, { rest }: Creature): void {
  const { hitDiceRolled } = getSheetWriteRecord(character!.id);
  // A negative `hitDiceRolled` from an earlier rest counts physical dice, which no roll will match.
  const balance = rest ? hitDiceRolled : Math.max(0, hitDiceRolled);
  updateSheetWriteRecord(character!.id, { hitDiceRolled: balance + 1 });
}

export function applyHitDiceEdit(
  outbox: Outbox,
  loaded: LoadedCreature,
  { remainingDelta: change, maxDelta: levels }: ExternalEditOf<"hit-dice">,
): void {
  const characterId = loaded.handle.character!.id;
  const { hitDiceRolled, hitDiceGained } = getSheetWriteRecord(characterId);
  const spentCount = Math.min(0, levels) - change;
  if (spentCount > 0) {
    updateSheetWriteRecord(characterId, { hitDiceRolled: hitDiceRolled - spentCount });
    if (spentCount > hitDiceRolled) applySheetRest(outbox, loaded, { long: false });
    return;
  }
  const regainedCount = change - levels - hitDiceGained;
  updateSheetWriteRecord(characterId, {
    hitDiceGained: Math.max(0, -regainedCount),
    ...(regainedCount > 0 && { hitDiceRolled: 0 }),
  });
  if (regainedCount > 0 && change > 0) applySheetRest(outbox, loaded, { long: true });
}
