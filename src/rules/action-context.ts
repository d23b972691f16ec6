import type { RollType } from "./action.ts";
import type { Creature } from "./creature.ts";
import type { DeathRule } from "./death-rule.ts";
import type { D20Roll, DieRoller, RollOptions } from "./dice/dice.ts";
import type { RuleEvent } from "./rule-event.ts";
import type { Settings } from "./settings.ts";
import type { Gear } from "./shield-block/shield.ts";

/** The dependencies that the caller injects into the reducer. */
export interface RuleEnvironment {
  settings: Settings;
  rollDie: DieRoller;
  /** Rolls a due save or check on behalf of the creature's player. */
  rollSave: (rollType: RollType, rollDie: DieRoller, options?: RollOptions) => D20Roll;
  /** A replayed entry has a roll that was already made, which `rollSave` returns in place of a new one. */
  hasStoredRoll?: boolean;
  getProficiencyBonus: () => number;
  gear: Gear;
  /** Whether the HP is stored in a field that cannot be negative. */
  stopsAtZero: boolean;
  /** True if no combat is active. Healing then wakes an unconscious hero immediately. */
  isCombatInactive?: boolean;
}

/** The reducer's state for one action. Handlers mutate `creature`, which is a copy. */
export interface ActionContext extends RuleEnvironment {
  creature: Creature;
  rule: DeathRule;
  events: RuleEvent[];
}
