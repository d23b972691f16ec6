import {
  hasMaximizedTotal,
  type MaximizedRoll,
  renderFailedSavePanel,
  renderMaximizedRollPanel,
} from "../cards/last-stand.ts";
import { isPublicCreature } from "../engine/creatures/audience.ts";
import type { CreatureHandle } from "../engine/creatures/handles.ts";
import { findRollerWithCondition, getRollAudience } from "../engine/input/chat-rolls.ts";
import type { Job } from "../engine/jobs/job.ts";
import { hasCondition } from "../rules/creature.ts";
import { type DamageTotals, getDamageTotals } from "../rules/last-stand/damage-totals.ts";
import type { ChatRoll, PostedRoll } from "../sheets/rolls/chat-roll.ts";
import { getSheetWriteRecord, updateSheetWriteRecord } from "../state/write-records.ts";

const MAX_RECORDED_ATTACK_COUNT = 20;
const MAX_ATTACK_KEY_LENGTH = 200;

/** Records an attack, so that damage that is rolled after it can be a critical hit. */
function recordCriticalAttack(
  { id, sheet }: CreatureHandle,
  attackKey: string,
  { damage }: DamageTotals,
): void {
  const attackKeys = new Set([...getSheetWriteRecord(id).criticalAttackKeys, attackKey]);
  // A 2014 monster's separate damage roll has no title, so its `attackKey` is "".
  if (!damage.length && sheet.isMonster()) attackKeys.add("");
  updateSheetWriteRecord(id, {
    criticalAttackKeys: [...attackKeys].slice(-MAX_RECORDED_ATTACK_COUNT),
  });
}

/** A roll with a DC is a saving throw's damage, except a smite, whose save is for its effect. */
function mayAddToAttack({ statesDc, title = "" }: ChatRoll, { healing }: DamageTotals): boolean {
  return healing === undefined && (!statesDc || /smite/i.test(title));
}

/** Returns `undefined` if `roll` has neither dice nor a DC. */
function maximizeRoll(handle: CreatureHandle, roll: ChatRoll): MaximizedRoll | undefined {
  const attackKey = (roll.attackKey ?? "").slice(0, MAX_ATTACK_KEY_LENGTH);
  const { criticalAttackKeys } = getSheetWriteRecord(handle.id);
  const isAttack = roll.kind === "attack";
  const followsAttack = !isAttack && criticalAttackKeys.includes(attackKey);
  const criticalDice = followsAttack
    ? handle.sheet.bonuses.getCriticalDice?.(attackKey)
    : undefined;
  const { roll: d20Total, damageParts = [], others } = roll.getMaximizedTotals(criticalDice);
  const totals = getDamageTotals(damageParts);
  if (isAttack) recordCriticalAttack(handle, attackKey, totals);
  const isCritical = isAttack || (followsAttack && totals.damage.length > 0);
  const mayBeCritical = criticalAttackKeys.length > 0 && mayAddToAttack(roll, totals);
  const result: MaximizedRoll = {
    ...totals,
    isAttack,
    critical: isCritical ? "certain" : mayBeCritical ? "possible" : "none",
    isRollerAssumed: !roll.characterId && !roll.characterName,
    roll: d20Total,
    others,
    statesDc: roll.statesDc,
  };
  return hasMaximizedTotal(result) || result.statesDc ? result : undefined;
}

/**
 * For a hero in a Last Stand, posts the maximized total of `roll`. For a spent or fading hero,
 * reports that a saving throw fails.
 */
export function replyToLastStandRoll(job: Job, roll: PostedRoll): void {
  const isSave = roll.kind === "save" || roll.kind === "constitution-save";
  const handle = isSave
    ? findRollerWithCondition(roll, "last-stand", "spent", "fading")
    : findRollerWithCondition(roll, "last-stand");
  const loaded = handle && job.loadCreature(handle);
  if (!handle || !loaded) return;
  // The roll may have hidden the name of a creature outside the party.
  const name = isPublicCreature(loaded) ? loaded.name : "A creature";
  const maximizedRoll = hasCondition(loaded.creature, "last-stand") && maximizeRoll(handle, roll);
  if (maximizedRoll) {
    const panel = renderMaximizedRollPanel(name, maximizedRoll);
    job.outbox.addPanel(getRollAudience(roll, handle), panel);
  } else if (isSave && hasCondition(loaded.creature, "spent", "fading")) {
    job.outbox.addPanel(getRollAudience(roll, handle), renderFailedSavePanel(name));
  }
}
