import type { ActionContext } from "./action-context.ts";
import type { CountName, RollType } from "./action.ts";
import type { BoxCounts, Creature } from "./creature.ts";
import type { D20Roll } from "./dice/dice.ts";
import type { MarkerName, Settings } from "./settings.ts";

export const MEDICINE_DC = 10;

/** What a hero's next knock-down would cost. */
export type KnockDownForecast =
  | { type: "death-saves"; carriedFailures: number; hasImmediateSave: boolean }
  | { type: "check"; onFailure: "lose-save" | "unconscious" | "last-stand" };

/** The strategy for a creature at 0 HP. Callers use its members and never test the rule's name. */
export interface DeathRule {
  /** The markers that only this rule shows. */
  markerNames: MarkerName[];
  /** Derives `condition` from `hp`, with no knock-down or roll. It kills only monsters. */
  deriveCondition(context: ActionContext): void;
  /** `amount` is the damage left after the shield and temporary HP, and may be 0. */
  applyDamage(context: ActionContext, amount: number, options: { isCritical: boolean }): void;
  applyHealing(context: ActionContext, amount: number): void;
  /** Applies the cost of getting up or of resurrection: a carried failure, or a Death Save. */
  applyRecoveryCost(context: ActionContext, options: { isResurrection: boolean }): void;
  /** The die for the hours until a stable creature wakes. */
  stableHoursDieSides: number;
  getCounts(creature: Creature, settings: Settings): Partial<Record<CountName, number>>;
  setCount(context: ActionContext, name: CountName, value: number): void;
  forecastKnockDown(creature: Creature, settings: Settings): KnockDownForecast | undefined;
  /** Null if nothing is rolled at 0 HP. Otherwise, healing does not revive a dead creature. */
  saves: SaveRule | null;
}

/** The roll that a hero makes when down, and the sheet's boxes that count its results. */
interface SaveRule {
  rollType: RollType;
  /** Whether a critical hit at 0 HP is worse than an ordinary hit. */
  countsCriticals: boolean;
  /** Whether a knock-down carries a failure over to the next knock-down. */
  carriesFailures: boolean;
  /** Whether a dying hero takes damage each turn, and so can only die without help. */
  causesBleeding: boolean;
  /** Whether a failed roll can begin a Last Stand. */
  hasLastStand: boolean;
  canRoll(creature: Creature): boolean;
  /** Whether the results of the creature's saves are hidden from its own player too. */
  isBlind(creature: Creature, settings: Settings): boolean;
  isSuccess(roll: D20Roll): boolean;
  applyRoll(context: ActionContext, roll: D20Roll): void;
  startDyingTurn(context: ActionContext): void;
  /** Handles a hero who reached 0 HP during an outage. Any roll is left due. */
  applyKnockDownInOutage(context: ActionContext, boxes: BoxCounts | undefined): void;
  /** True if the boxes count the campaign's Death Saves, and not one knock-down's rolls. */
  boxesArePool: boolean;
  getBoxes(creature: Creature, settings: Settings): BoxCounts;
  /** Whether `boxes` would refund a carried failure or a lost Death Save. */
  wouldRefund(creature: Creature, boxes: BoxCounts, settings: Settings): boolean;
  applyBoxes(context: ActionContext, boxes: BoxCounts): void;
}

export type SavesFeature = "saves" | "countsCriticals" | "carriesFailures" | "hasLastStand";
