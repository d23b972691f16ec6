import { parseFormula, type RollModifier } from "../rules/dice/dice.ts";

// Fields and formats that the two sheets have in common.

export const SPELL_LEVELS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
export const BOX_KINDS = ["successes", "failures"] as const;

export const getSpellSlotsFieldName = (level: number): string => `lvl${level}_slots_expended`;

/**
 * Parses `initiative_style`. No flag is ever `false`, which would override a skill's own advantage.
 */
export function parseInitiativeMode(
  style: string,
): Pick<RollModifier, "advantage" | "disadvantage"> {
  if (/kl|disadv/i.test(style)) return { disadvantage: true };
  return /kh|adv/i.test(style) ? { advantage: true } : {};
}

/** A bonus and its formula, such as Bless and "1d4". */
export interface NamedFormula {
  name: string;
  expression: string;
}

const MAX_LABEL_LENGTH = 40;

const truncateLabel = (text: string): string => text.trim().slice(0, MAX_LABEL_LENGTH);

/**
 * Combines a sheet's `total` with `extraBonuses`. A formula that cannot be parsed is listed in
 * `unparsedModifiers`.
 */
export function buildRollModifier(total: string, extraBonuses: NamedFormula[]): RollModifier {
  const base = parseFormula(total || "0");
  const unparsedModifiers = base ? [] : [truncateLabel(total)];
  const bonuses = extraBonuses.flatMap(({ name, expression }) => {
    const formula = parseFormula(expression || "0");
    const label = truncateLabel(formula && !formula.dice ? name : `${name} ${expression.trim()}`);
    if (!formula) unparsedModifiers.push(label);
    return formula?.dice || formula?.flat ? { ...formula, label } : [];
  });
  return { flat: 0, ...base, bonuses, unparsedModifiers };
}

/** "1/4" parses as 1, which has the same proficiency bonus. */
export const parseChallengeRating = (text: string): number => parseInt(text.slice(0, 2), 10) || 0;
