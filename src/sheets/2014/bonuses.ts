import {
  findAttribute,
  getAllCharacters,
  getAttributes,
  readAttribute,
} from "../../roll20/characters.ts";
import { getTextProperty } from "../../roll20/objects.ts";
import type { RollType } from "../../rules/action.ts";
import {
  parseFormula,
  rollFormula,
  rollHighestFace,
  type RollModifier,
} from "../../rules/dice/dice.ts";
import {
  getProficiencyForChallenge,
  type Skill,
  SKILL_ABILITIES,
} from "../../rules/initiative/skills.ts";
import { toHp } from "../../util/number.ts";
import { normalizeName } from "../../util/text.ts";
import {
  buildRollModifier,
  type NamedFormula,
  parseChallengeRating,
  parseInitiativeMode,
} from "../shared-fields.ts";
import type { SheetBonuses } from "../sheet.ts";

// The exhaustion levels from which ability checks and saving throws have disadvantage.
const CHECK_DISADVANTAGE_LEVEL = 1;
const SAVE_DISADVANTAGE_LEVEL = 3;

const MAX_MODIFIER_LENGTH = 1000;
/** Attribute references can be cyclic, so at most this many are expanded. */
const MAX_REFERENCE_COUNT = 20;
const REFERENCE_PATTERN = /@\{(?:([^{}|]+)\|(?!max\}))?([^{}|]+)(\|max)?\}/;
const ABILITY_MODIFIER_PATTERN =
  /^(strength|dexterity|constitution|intelligence|wisdom|charisma)_mod$/;

/** An old stat block has `wisdom` and no `wisdom_mod`, which then reads as its default of 0. */
function readField(characterId: string, name: string, property?: "max"): string {
  const value = readAttribute(characterId, name, property);
  const ability = ABILITY_MODIFIER_PATTERN.exec(name)?.[1];
  if (!ability || (value && value !== "0")) return value;
  const score = toHp(readAttribute(characterId, ability)) ?? 10;
  return String(Math.floor((score - 10) / 2));
}

/**
 * Expands "@{pb}", "@{hp|max}" and "@{Sable|charisma_mod}" in `text`. Expansion stops at a
 * reference whose value is empty.
 */
export function expandReferences(characterId: string, text: string): string {
  for (let count = 0; count < MAX_REFERENCE_COUNT; count++) {
    const [reference, ownerName, name, max] = REFERENCE_PATTERN.exec(text) ?? [];
    if (!reference || !name) break;
    const ownerId = ownerName
      ? getAllCharacters().find((character) => getTextProperty(character, "name") === ownerName)?.id
      : characterId;
    const value = ownerId && readField(ownerId, name, max ? "max" : undefined);
    if (!value) break;
    // "@{pb}" in a value of Sable's refers to Sable's attribute, so it becomes "@{Sable|pb}".
    const qualifiedValue = ownerName
      ? value.replace(/@\{(?=[^{}|]+\})/g, () => `@{${ownerName}|`)
      : value;
    text = text.replace(reference, () => qualifiedValue.slice(0, MAX_MODIFIER_LENGTH));
  }
  return text;
}

function hasBalancedBrackets(text: string): boolean {
  const unlabeledText = text.replace(/\[[^[\]]*\]/g, "");
  return unlabeledText.split(/[([{]/).length === unlabeledText.split(/[)\]}]/).length;
}

/** Splits a global modifier, such as "[[1d4[Bless]+(2[a]+1)[Aura]]]", into the player's rows. */
function parseGlobalModifier(characterId: string, globalModifier: string): NamedFormula[] {
  const rows: string[] = [];
  const expression = globalModifier.replace(/^\[\[([^]*)\]\]$/, "$1");
  // A row ends with its name, outside any brackets.
  for (const segment of expression.slice(0, MAX_MODIFIER_LENGTH).split(/(?<=\])\+/)) {
    const startsRow = !rows.length || hasBalancedBrackets(rows[rows.length - 1]!);
    rows.push(startsRow ? segment : `${rows.pop()}+${segment}`);
  }
  return rows.filter(Boolean).map((row) => {
    const [, formula = row, name] = /^([^]*)\[([^[\]]*)\]$/.exec(row) ?? [];
    return { name: name || "global modifier", expression: expandReferences(characterId, formula) };
  });
}

/** The modifiers that the 2014 sheet's roll buttons add to a d20. */
export class Bonuses2014 implements SheetBonuses {
  constructor(private readonly characterId: string) {}

  private readValue(name: string): string {
    return readAttribute(this.characterId, name);
  }

  /** A bonus can be a formula: `npc_perception` is "@{wisdom_mod}" by default. */
  private readBonus(name: string): string {
    return expandReferences(this.characterId, readField(this.characterId, name));
  }

  private buildD20Modifier(
    total: string,
    globalModifier: string,
    disadvantageFromLevel: number,
  ): RollModifier {
    return {
      ...buildRollModifier(total, parseGlobalModifier(this.characterId, globalModifier)),
      lucky: this.readValue("halflingluck_flag") === "1",
      disadvantage: (toHp(this.readValue("exhaustion_level")) ?? 0) >= disadvantageFromLevel,
    };
  }

  /** An ability check's button has Jack of All Trades, and no global modifier. */
  getSaveModifier(rollType: RollType): RollModifier {
    switch (rollType) {
      case "death-save":
        return this.buildD20Modifier(
          this.readBonus("death_save_bonus"),
          this.readValue("global_save_mod"),
          SAVE_DISADVANTAGE_LEVEL,
        );
      case "constitution":
        return this.buildD20Modifier(
          this.readBonus("constitution_mod") + this.readBonus("jack_bonus"),
          "",
          CHECK_DISADVANTAGE_LEVEL,
        );
    }
  }

  getProficiencyBonus(): number {
    if (this.readValue("npc") === "1")
      return getProficiencyForChallenge(parseChallengeRating(this.readValue("npc_challenge")));
    const proficiencyFormula = parseFormula(this.readBonus("pb")) ?? { flat: 0 };
    // A proficiency die has twice as many sides as the bonus that it stands for.
    const divisor = proficiencyFormula.dice ? 2 : 1;
    return Math.max(2, Math.floor(rollFormula(rollHighestFace, proficiencyFormula) / divisor));
  }

  /** Older sheets have no `reliable_talent`, and `readAttribute` would log an error for it. */
  private getReliableTalentFloor(skill: Skill): number | undefined {
    const floor = toHp(findAttribute(this.characterId, "reliable_talent")?.get("current"));
    return floor && /^[^0]/.test(this.readValue(`${skill}_prof`)) ? Math.min(20, floor) : undefined;
  }

  async readSkillModifier(skill: Skill): Promise<RollModifier> {
    const isMonster = this.readValue("npc") === "1";
    const field = isMonster ? `npc_${skill}` : `${skill}_bonus`;
    // A hero's total reads as 0 until the sheet has computed it.
    const skillTotal =
      (isMonster || findAttribute(this.characterId, field)) && this.readBonus(field);
    const total = skillTotal || this.readBonus(`${SKILL_ABILITIES[skill]}_mod`);
    const floor = isMonster ? undefined : this.getReliableTalentFloor(skill);
    const globalModifier = this.readValue("global_skill_mod");
    return { ...this.buildD20Modifier(total, globalModifier, CHECK_DISADVANTAGE_LEVEL), floor };
  }

  /** Reads every attribute, but is called only for damage rolled in a Last Stand. */
  getCriticalDice(attackKey: string): Record<string, number | undefined> {
    const fields = new Map(
      getAttributes(this.characterId).map((attribute) => [
        getTextProperty(attribute, "name"),
        getTextProperty(attribute, "current"),
      ]),
    );
    const [nameField = ""] =
      [...fields].find(
        ([name, value]) =>
          /^repeating_attack_.+_atkname$/.test(name) && normalizeName(value) === attackKey,
      ) ?? [];
    const getMaximizedValue = (name: string): number | undefined => {
      const formula = parseFormula(expandReferences(this.characterId, fields.get(name) ?? ""));
      // To the sheet, 0 means no custom critical dice, so it rolls the damage dice again.
      return (formula && rollFormula(rollHighestFace, formula)) || undefined;
    };
    return {
      dmg1: getMaximizedValue(nameField.replace(/atkname$/, "dmgcustcrit")),
      dmg2: getMaximizedValue(nameField.replace(/atkname$/, "dmg2custcrit")),
      globaldamage: getMaximizedValue("global_damage_mod_crit"),
    };
  }

  async readInitiativeModifier(): Promise<RollModifier> {
    const flat = parseFormula(this.readBonus("initmod"))?.flat ?? 0;
    return { flat, ...parseInitiativeMode(this.readValue("initiative_style")) };
  }
}
