import type { RollType } from "./action.ts";
import type { BoxCounts, Creature, DeathRuleName } from "./creature.ts";
import type { DeathRule } from "./death-rule.ts";
import { additionalDeathSavesRule, standardDeathSavesRule } from "./death-saves/death-saves.ts";
import { lastStandRule } from "./last-stand/downed.ts";
import { monsterDeathRule, noDeathRule } from "./no-saves.ts";
import type { Settings } from "./settings.ts";

export const DEATH_RULES: Record<DeathRuleName, DeathRule> = {
  additional: additionalDeathSavesRule,
  standard: standardDeathSavesRule,
  "last-stand": lastStandRule,
  off: noDeathRule,
  unmanaged: noDeathRule,
  monster: monsterDeathRule,
};

export const getDeathRule = ({ rule }: Creature): DeathRule => DEATH_RULES[rule];

export const canRollSave = (creature: Creature): boolean =>
  getDeathRule(creature).saves?.canRoll(creature) ?? false;

/** The roll that the creature makes when down. Defaults to "death-save", for the cards' text. */
export const getRollType = (creature: Creature): RollType =>
  getDeathRule(creature).saves?.rollType ?? "death-save";

/** The rule that heroes follow. */
export const getActiveDeathRule = (settings: Settings): DeathRule =>
  DEATH_RULES[settings["death-rule"]];

/** The boxes that the creature's sheet should show. Undefined if its rule has no `saves`. */
export const getExpectedBoxes = (creature: Creature, settings: Settings): BoxCounts | undefined =>
  getDeathRule(creature).saves?.getBoxes(creature, settings);

export const hasBlindSaves = (creature: Creature, settings: Settings): boolean =>
  getDeathRule(creature).saves?.isBlind(creature, settings) ?? false;

/** Whether a blind save has been rolled, in which case Fix's previews are secret too. */
export const hasRolledBlind = (creature: Creature, settings: Settings): boolean =>
  creature.secret && hasBlindSaves(creature, settings);
