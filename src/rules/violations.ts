// Reason codes for what the rules disallow. `cards/violations.ts` has the text of each.
import type { CountName } from "./action.ts";

type ReasonWithoutPayload =
  | "already-blocked"
  | "already-critical"
  | "already-dead"
  | "already-halved"
  | "already-knocked-out"
  | "already-stable"
  | "already-stayed-up"
  | "incapacitated"
  | "incompatible-hits"
  | "knock-out-in-last-stand"
  | "natural-one"
  | "no-absorbed-hit"
  | "no-carried-failures"
  | "no-consecutive-hits"
  | "no-damage-to-halve"
  | "no-death-save"
  | "no-duplicate-tick"
  | "no-exhaustion"
  | "no-failed-roll"
  | "no-hit-at-zero"
  | "no-hit-dice-to-spend"
  | "no-hit-to-block"
  | "no-monster-at-zero"
  | "no-overtaken-roll"
  | "no-reaction"
  | "no-recent-edit"
  | "no-recent-hit"
  | "no-recent-knock-down"
  | "no-save-due"
  | "no-second-roll"
  | "no-sheet-rest-while-downed"
  | "no-shield-proficiency"
  | "no-shield-to-repair"
  | "no-shield-to-set"
  | "no-shield-to-unequip"
  | "no-such-roll"
  | "no-unused-d20"
  | "not-dead"
  | "not-dying"
  | "not-spent"
  | "not-wielding-shield"
  | "nothing-to-reveal"
  | "nothing-to-undo"
  | "partly-halved"
  | "rest-repair-of-destroyed-shield"
  | "resurrection-after-last-stand"
  | "rule-carries-no-failures"
  | "rule-has-no-pool"
  | "sheet-timeout"
  | "shield-block-off"
  | "shield-destroyed"
  | "shield-undamaged"
  | "unreadable-sheet"
  | "zero-bonus";

export type RuleViolation =
  | { reason: ReasonWithoutPayload }
  | { reason: "below-lower-bound" | "hit-too-old" | "same-damage"; amount: number }
  | {
      reason: "count-needs-death-rule" | "count-needs-dying" | "count-not-in-last-stand";
      countName: CountName;
    }
  | { reason: "shield-hp-above-maximum"; maxHp: number };

/** Why a player's amendment becomes a request to the GM. */
export type GmApprovalReason =
  | "bonus-above-limit"
  | "death-save-since"
  | "refunds-death-save"
  | "resurrected-since"
  | "reverts-last-stand"
  | "revives-dead"
  | "second-reroll"
  | "turn-since";

export class RuleViolationError extends Error {
  readonly violation: RuleViolation;

  constructor(violation: RuleViolation) {
    super(violation.reason);
    this.violation = violation;
  }
}

/** Returns the result of `operation`, or undefined if it throws `RuleViolationError`. */
export function ignoreViolation<Result>(operation: () => Result): Result | undefined {
  try {
    return operation();
  } catch (error) {
    if (error instanceof RuleViolationError) return undefined;
    throw error;
  }
}
