import type { Token } from "./objects.ts";

const SKILLS_BY_ABILITY = {
  strength: ["athletics"],
  dexterity: ["acrobatics", "sleight_of_hand", "stealth"],
  constitution: [],
  intelligence: ["arcana", "history", "investigation", "nature", "religion"],
  wisdom: ["animal_handling", "insight", "medicine", "perception", "survival"],
  charisma: ["deception", "intimidation", "performance", "persuasion"],
};

export const ABILITIES = Object.keys(SKILLS_BY_ABILITY);
export const SKILLS: string[] = Object.values(SKILLS_BY_ABILITY).flat();
export const getSkillAbility = (skill: string): string | undefined =>
  Object.entries<string[]>(SKILLS_BY_ABILITY).find(([, skills]) => skills.includes(skill))?.[0];
export const SPELL_LEVELS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
export const DEATH_SAVE_BOXES = [1, 2, 3].flatMap((box) => [
  `deathsave_succ${box}`,
  `deathsave_fail${box}`,
]);

export type RollMode = "normal" | "always" | "advantage" | "disadvantage";

export interface ClickOptions {
  mode?: RollMode;
  whisper?: boolean;
  /** On the 2024 sheet, hides the result from the roller too. */
  secrecy?: "secret" | "super";
  /** The selected token, whose tracker row receives an initiative roll. */
  token?: Token;
  /** On the 2014 sheet, a dice formula that overrides the sheet's global modifier. */
  global?: string;
  /** The damage dice of an attack or a spell, without any modifier. */
  damage?: string;
  /** The attack's or the spell's name. */
  name?: string;
  /** The 2014 sheet rolls an attack's damage only when its link is clicked. */
  separateDamageRoll?: boolean;
  /** On the 2024 sheet, the attack's row id. Defaults to an id derived from `name`. */
  row?: string;
  /** The 2024 sheet rolls the damage of a critical hit, with twice the dice. */
  critical?: boolean;
  /** The number entered in the 2024 sheet's Damage box. */
  amount?: number;
  /** The number of Hit Dice that a short rest spends. */
  hitDice?: number;
}

/** A d20 button on either sheet. `name` is the skill or ability, spelled as in field names. */
export interface D20Button {
  kind: "death save" | "initiative" | "skill" | "check" | "save";
  name: string;
  ability: string;
}

/** Parses a name such as "death save", "initiative", "stealth" or "wisdom check". */
export function parseD20Button(button: string): D20Button {
  if (button === "death save" || button === "initiative")
    return { kind: button, name: button, ability: "" };
  const [name = "", kind] = button.split(" ");
  if (ABILITIES.includes(name) && (kind === "check" || kind === "save"))
    return { kind, name, ability: name };
  const skill = button.replaceAll(" ", "_");
  const ability = getSkillAbility(skill);
  if (ability) return { kind: "skill", name: skill, ability };
  throw new Error(`The sheet has no button "${button}".`);
}

/** The field that holds the button's bonus. A save with no such field uses the modifier. */
export function getBonusField({ kind, name }: D20Button): string {
  return {
    "death save": "death_save_bonus",
    initiative: "initiative_bonus",
    skill: `${name}_bonus`,
    check: `${name}_mod`,
    save: `${name}_save_bonus`,
  }[kind];
}

/** Converts "sleight_of_hand" to "Sleight of Hand". */
export const toTitleCase = (name: string): string =>
  name.replaceAll("_", " ").replace(/\b(?!of\b)\w/g, (initial) => initial.toUpperCase());

export const formatSigned = (bonus: number): string => (bonus < 0 ? `${bonus}` : `+${bonus}`);

export const getD20Formula = (mode: RollMode): string =>
  ({ normal: "1d20", always: "1d20", advantage: "2d20kh1", disadvantage: "2d20kl1" })[mode];
