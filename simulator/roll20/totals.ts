import { ABILITIES, getSkillAbility, SKILLS } from "./buttons.ts";

/** A value that a sheet derives. `compute` receives `inputs` as numbers, 1 for a checked box. */
export interface TotalFormula {
  name: string;
  inputs: string[];
  compute(...values: number[]): number;
}

const defineTotal = (
  name: string,
  inputs: string[],
  compute: TotalFormula["compute"],
): TotalFormula => ({
  name,
  inputs,
  compute,
});

const sum = (...values: number[]) => values.reduce((a, b) => a + b, 0);

const ABILITY_MODIFIERS = ABILITIES.map((ability) =>
  defineTotal(`${ability}_mod`, [ability], (score) => Math.floor((score - 10) / 2)),
);
const PROFICIENCY_BONUS = defineTotal(
  "pb",
  ["level"],
  (level) => Math.ceil(Math.max(1, level) / 4) + 1,
);

const defineSkillBonus2014 = (skill: string) =>
  defineTotal(
    `${skill}_bonus`,
    [
      `${getSkillAbility(skill)}_mod`,
      `${skill}_flat`,
      `${skill}_prof`,
      `${skill}_type`,
      "pb",
      "jack_bonus",
    ],
    (modifier, flatBonus, proficient, multiplier, pb, jackBonus) =>
      modifier + flatBonus + (proficient ? pb * (multiplier || 1) : jackBonus),
  );

const defineSaveBonus2014 = (ability: string) =>
  defineTotal(
    `${ability}_save_bonus`,
    [`${ability}_mod`, `${ability}_save_mod`, "globalsavemod", `${ability}_save_prof`, "pb"],
    (modifier, flatBonus, globalBonus, proficient, pb) =>
      modifier + flatBonus + globalBonus + proficient * pb,
  );

/** In dependency order. Items and proficiency dice are not simulated. */
export const BONUS_FORMULAS_2014: TotalFormula[] = [
  ...ABILITY_MODIFIERS,
  PROFICIENCY_BONUS,
  defineTotal(
    "jack_bonus",
    ["jack_of_all_trades", "pb"],
    (isEnabled, pb) => isEnabled * Math.floor(pb / 2),
  ),
  ...SKILLS.map(defineSkillBonus2014),
  ...ABILITIES.map(defineSaveBonus2014),
  defineTotal("death_save_bonus", ["death_save_mod", "globalsavemod"], sum),
  defineTotal(
    "initiative_bonus",
    ["dexterity_mod", "initmod", "jack_bonus", "init_tiebreaker", "dexterity"],
    (modifier, flatBonus, jackBonus, breaksTies, score) =>
      (100 * (modifier + flatBonus + jackBonus) + breaksTies * score) / 100,
  ),
];

/** The 2024 sheet adds a skill's proficiency from its store, and has a separate tie-breaker. */
export const BONUS_FORMULAS_2024: TotalFormula[] = [
  ...ABILITY_MODIFIERS,
  PROFICIENCY_BONUS,
  ...SKILLS.map((skill) => defineTotal(`${skill}_bonus`, [`${getSkillAbility(skill)}_mod`], sum)),
  defineTotal("initiative_bonus", ["dexterity_mod"], sum),
];
