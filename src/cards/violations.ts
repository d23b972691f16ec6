import { MAX_LATE_BONUS } from "../rules/amendments/rolls.ts";
import type { GmApprovalReason, RuleViolation } from "../rules/violations.ts";

type Reason = RuleViolation["reason"];
type ViolationText<Code extends Reason> =
  string | ((violation: RuleViolation & { reason: Code }) => string);

/** Each text completes a sentence that begins with the creature's name. */
const VIOLATION_TEXTS: { [Code in Reason]: ViolationText<Code> } = {
  "already-blocked": "has blocked that hit already.",
  "already-critical": "has had that hit counted as critical already.",
  "already-dead": "is dead already.",
  "already-halved": "has had that hit halved already.",
  "already-knocked-out": "has been knocked out already.",
  "already-stable": "is stable already.",
  "already-stayed-up": "has stayed at 1 HP already.",
  incapacitated: "was unconscious, Downed or dead when hit.",
  "incompatible-hits":
    "has blocked one of those hits, and only one was halved, so they cannot be joined.",
  "knock-out-in-last-stand": "cannot be knocked out once a Last Stand has begun.",
  "natural-one": "rolled a natural 1, which no bonus changes.",
  "no-absorbed-hit": "has no typed hit that temporary HP absorbed.",
  "no-carried-failures": "has no recent knock-down that began with carried failures.",
  "no-consecutive-hits": "has not been hit twice running in one turn.",
  "no-damage-to-halve": "took no damage from that hit.",
  "no-death-save": "has no death save to make.",
  "no-duplicate-tick": "has no box that was ticked for the roll just before it.",
  "no-exhaustion": "has no recent roll that exhaustion may be missing from.",
  "no-failed-roll": "has no failed save or check.",
  "no-hit-at-zero": "has no recent hit at 0 HP for a critical hit to make worse.",
  "no-hit-dice-to-spend": "is not in a short rest with anything left to clear.",
  "no-hit-to-block":
    "has no hit to block. For one not yet typed, give its damage: !shieldblock 12.",
  "no-monster-at-zero": "is no monster at 0 HP.",
  "no-overtaken-roll": "has no recent roll that was never made.",
  "no-reaction": "has no reaction until their next turn.",
  "no-recent-edit": "has no recent edit to correct. To take back a change, use !hk undo.",
  "no-recent-hit": "has no recent hit.",
  "no-recent-knock-down": "has no recent hit that took them to 0 HP.",
  "no-save-due": "has no death save due. The next falls at the start of their turn.",
  "no-second-roll": "has no second roll on the sheet to use.",
  "no-sheet-rest-while-downed": "has taken no short rest on the sheet while Downed.",
  "no-shield-proficiency": "is not proficient with shields.",
  "no-shield-to-repair": "has no shield to repair.",
  "no-shield-to-set": "has no shield. The GM gives one with !shieldblock equip.",
  "no-shield-to-unequip": "has no shield to take.",
  "no-such-roll": "has no such roll to make.",
  "no-unused-d20": "has no recent roll with a second d20.",
  "not-dead": "is not dead.",
  "not-dying": "is not dying.",
  "not-spent": "can pass away only once a Last Stand has worn off.",
  "not-wielding-shield": "is not wielding a shield.",
  "nothing-to-reveal": "has no secret outcome to reveal.",
  "nothing-to-undo": "has nothing to undo.",
  "partly-halved":
    "has had part of that hit halved. Give its whole damage with Wrong number first.",
  "rest-repair-of-destroyed-shield": "has a destroyed shield, which no rest mends. See !hk shield.",
  "resurrection-after-last-stand": "made a Last Stand, and nobody is resurrected after one.",
  "rule-carries-no-failures": "carries no failures: that takes death-rule additional.",
  "rule-has-no-pool": "has no pool: that takes death-rule last-stand.",
  "sheet-timeout": "has a sheet that did not answer in time. Try again.",
  "shield-block-off": "cannot block: that rule is off.",
  "shield-destroyed": "has a destroyed shield.",
  "shield-undamaged": "has an undamaged shield.",
  "unreadable-sheet": "has a 2024 sheet, which Mod sandbox 1.0 cannot read. See !hk check.",
  "zero-bonus": "would gain nothing from a bonus of 0.",

  "count-needs-death-rule": ({ countName }) => `follows no death rule, so has no "${countName}".`,
  "count-needs-dying": ({ countName }) => `is not dying, so has no ${countName}.`,
  "count-not-in-last-stand": ({ countName }) =>
    `has no "${countName}" under last-stand. Set "saves".`,
  "below-lower-bound": ({ amount }) =>
    `took at least ${amount} from that hit. Give the whole damage, which is ${amount} or more.`,
  "hit-too-old": ({ amount }) =>
    `took that hit of ${amount} before time passed or a reset, and it is too late to block it.`,
  "same-damage": ({ amount }) => `has had that hit counted as ${amount} already.`,
  "shield-hp-above-maximum": ({ maxHp }) => `has a shield of at most ${maxHp} HP.`,
};

export function describeViolation(violation: RuleViolation): string {
  const text = VIOLATION_TEXTS[violation.reason] as ViolationText<Reason>;
  return typeof text === "string" ? text : text(violation);
}

export const GM_APPROVAL_TEXTS: Record<GmApprovalReason, string> = {
  "bonus-above-limit": `That is more than ${MAX_LATE_BONUS} in all.`,
  "death-save-since": "They have rolled a death save since it happened.",
  "refunds-death-save": "That would bring back a Death Save.",
  "resurrected-since": "They have been resurrected since it happened.",
  "reverts-last-stand": "That would take back a Last Stand that has had a turn.",
  "revives-dead": "That could bring back the dead.",
  "second-reroll": "It has been rolled again once already.",
  "turn-since": "They have had a turn since it happened.",
};
