/** Each skill and its ability, spelled as both sheets spell their fields. */
export const SKILL_ABILITIES = {
  acrobatics: "dexterity",
  animal_handling: "wisdom",
  arcana: "intelligence",
  athletics: "strength",
  deception: "charisma",
  history: "intelligence",
  insight: "wisdom",
  intimidation: "charisma",
  investigation: "intelligence",
  medicine: "wisdom",
  nature: "intelligence",
  perception: "wisdom",
  performance: "charisma",
  persuasion: "charisma",
  religion: "intelligence",
  sleight_of_hand: "dexterity",
  stealth: "dexterity",
  survival: "wisdom",
} as const;

export type Skill = keyof typeof SKILL_ABILITIES;
export const SKILL_NAMES = Object.keys(SKILL_ABILITIES) as Skill[];

export function getProficiencyForChallenge(rating: number): number {
  return Math.max(2, Math.ceil(rating / 4) + 1);
}
