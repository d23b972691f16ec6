import { isSheetItem } from "../../roll20/characters.ts";
import type { RollType } from "../../rules/action.ts";
import type { RollModifier } from "../../rules/dice/dice.ts";
import {
  getProficiencyForChallenge,
  type Skill,
  SKILL_ABILITIES,
} from "../../rules/initiative/skills.ts";
import { sum, toHp, toNumber } from "../../util/number.ts";
import { normalizeName, toText } from "../../util/text.ts";
import { buildRollModifier, parseChallengeRating, parseInitiativeMode } from "../shared-fields.ts";
import type { SheetBonuses } from "../sheet.ts";
import { readNamedSheetValue } from "./items.ts";
import { findActiveIntegrants, type SheetStore } from "./store.ts";

interface BonusSource {
  readonly store: SheetStore;
  /** The last value read for each of `PREFETCHED_BONUS_ITEMS`. */
  readonly prefetchedItems: Record<string, string | undefined>;
  isMonster(): boolean;
}

/** A kind of roll, as the sheet's bonuses name it: by category, and by ability or skill. */
interface RollCategory {
  categories: string[];
  names: string[];
}

const ROLL_CATEGORIES: Record<RollType, RollCategory & { itemName: string }> = {
  "death-save": { itemName: "death_save_bonus", categories: ["Saving Throw"], names: ["Death"] },
  constitution: {
    itemName: "constitution_mod",
    categories: ["Ability Check"],
    names: ["Constitution"],
  },
};

/** Read whenever the sheet changes, so that a death save never has to wait for them. */
export const PREFETCHED_BONUS_ITEMS = [
  ...Object.values(ROLL_CATEGORIES).map(({ itemName }) => itemName),
  "pb",
  "npc_challenge",
];

/**
 * Whether `list` contains any of `terms` as a substring. The sheet's lists are JSON text, and use
 * both "Saving Throw" and "Saving Throws".
 */
const mentionsAny = (list: unknown, terms: string[]): boolean =>
  terms.some((term) => normalizeName(String(list)).includes(normalizeName(term)));

/** Whether a bonus requires a condition or an item. Empty `cascades` require nothing. */
const hasPrerequisites = (cascades: unknown): boolean => Object.keys(cascades ?? {}).length > 0;

/** Returns the advantage or disadvantage that applies to every roll in the category. */
function getPermanentRollMode(
  store: SheetStore,
  { categories, names }: RollCategory,
): Partial<RollModifier> {
  const details = findActiveIntegrants(store, "Roll Bonus")
    // A bonus with a `situation`, such as "against being Charmed", is conditional too.
    .filter(({ cascades, situation }) => !hasPrerequisites(cascades) && !situation)
    .filter(({ bonusCategory }) => mentionsAny(bonusCategory, categories))
    .filter(
      ({ bonusName = "" }) => !normalizeName(String(bonusName)) || mentionsAny(bonusName, names),
    )
    .map(({ bonusDetails }) => bonusDetails);
  return {
    ...(details.includes("Keep Highest") && { advantage: true }),
    ...(details.includes("Keep Lowest") && { disadvantage: true }),
  };
}

/**
 * The modifiers that the 2024 sheet's roll buttons add to a d20. Its totals already include flat
 * bonuses.
 */
export class Bonuses2024 implements SheetBonuses {
  constructor(
    private readonly characterId: string,
    private readonly sheet: BonusSource,
  ) {}

  private buildD20Modifier(total: string, rollCategory: RollCategory): RollModifier {
    const { store } = this.sheet;
    const effects = findActiveIntegrants(store, "Effect")
      .filter(
        (effect) =>
          !hasPrerequisites(effect.cascades) &&
          mentionsAny(effect.category, rollCategory.categories),
      )
      .map(({ name, diceValue }) => ({
        name: toText(name) || "effect",
        expression: toText(diceValue),
      }));
    const exhaustionLevel = sum(
      findActiveIntegrants(store, "Exhaustion").map(({ value }) => toHp(value) ?? 0),
    );
    const exhaustion = exhaustionLevel > 0 ? 2 * exhaustionLevel : undefined;
    return {
      ...buildRollModifier(total, effects),
      ...getPermanentRollMode(store, rollCategory),
      exhaustion,
    };
  }

  getSaveModifier(rollType: RollType): RollModifier {
    const total = this.sheet.prefetchedItems[ROLL_CATEGORIES[rollType].itemName];
    const modifier = this.buildD20Modifier(total ?? "", ROLL_CATEGORIES[rollType]);
    if (!total) modifier.bonuses?.unshift({ label: "the sheet did not answer", flat: 0 });
    return modifier;
  }

  getProficiencyBonus(): number {
    const { pb, npc_challenge: challenge = "" } = this.sheet.prefetchedItems;
    // A monster's `pb` reads 0.
    if (this.sheet.isMonster()) return getProficiencyForChallenge(parseChallengeRating(challenge));
    return Math.max(2, toHp(pb) ?? 0);
  }

  /** Reads the total of `skill` in a monster's stat block, which `<skill>_bonus` may ignore. */
  private async readStatBlockSkill(skill: Skill): Promise<string> {
    const name = `npc_${skill}`;
    const isListed = (): boolean => skill === "perception" || isSheetItem(`${name}_flag`);
    if (!this.sheet.isMonster() || !isListed()) return "";
    const [flag, total] = await Promise.all([
      readNamedSheetValue(this.characterId, `${name}_flag`),
      readNamedSheetValue(this.characterId, name),
    ]);
    return /^([1-9]|true|on)/.test(flag) ? total : "";
  }

  private getReliableTalentFloor(skill: Skill): number | undefined {
    const { store } = this.sheet;
    const isReliable = findActiveIntegrants(store, "Features").some(
      ({ name }) => name === "Reliable Talent",
    );
    const isProficient = findActiveIntegrants(store, "Proficiency").some(
      ({ proficiency, proficiencyLevel }) =>
        mentionsAny(proficiency, [skill]) && /^(proficient|expert)/i.test(toText(proficiencyLevel)),
    );
    return isReliable && isProficient ? 10 : undefined;
  }

  async readSkillModifier(skill: Skill): Promise<RollModifier> {
    const [statBlockTotal, total] = await Promise.all([
      this.readStatBlockSkill(skill),
      readNamedSheetValue(this.characterId, `${skill}_bonus`),
    ]);
    const rollCategory = {
      categories: ["Skill", "Ability Check"],
      names: [skill, SKILL_ABILITIES[skill]],
    };
    return {
      ...this.buildD20Modifier(statBlockTotal || total, rollCategory),
      floor: this.getReliableTalentFloor(skill),
    };
  }

  async readInitiativeModifier(): Promise<RollModifier> {
    const names = ["initiative_bonus", "dexterity_mod", "initiative_style"];
    const [bonus, dexterity, style = ""] = await Promise.all(
      names.map((name) => readNamedSheetValue(this.characterId, name)),
    );
    // The skill replaces Dexterity, so only the remainder of `initiative_bonus` is added.
    const totalBonus = toNumber(bonus);
    const flat = totalBonus === undefined ? 0 : Math.round(totalBonus - (toNumber(dexterity) ?? 0));
    const permanentMode = getPermanentRollMode(this.sheet.store, {
      categories: ["Initiative"],
      names: [],
    });
    return { flat, ...parseInitiativeMode(style), ...permanentMode };
  }
}
