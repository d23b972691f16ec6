import * as v from "valibot";
import { sum, toHp } from "../../util/number.ts";
import { Integer, NonNegativeInteger } from "../creature.ts";
import { evaluateDiceExpression } from "./arithmetic.ts";

export type DieRoller = (sides: number) => number;

/** A constant plus dice, such as 1d4+2. */
interface Formula {
  flat: number;
  /** In Roll20's notation, such as "2d4kh1+1". */
  dice?: string;
  /** If `flat` includes rolled dice, the total with those dice maximized: 4 for [[1d4]]. */
  maximizedTotal?: number;
}

/** A bonus that a card shows as a part of its own, such as Bless. */
export interface RollBonus extends Formula {
  label: string;
}

/** The modifiers that a sheet applies to a d20 roll. */
export interface RollModifier extends Formula, Pick<D20Roll, "unparsedModifiers" | "exhaustion"> {
  bonuses?: RollBonus[];
  advantage?: boolean;
  disadvantage?: boolean;
  /** Halfling Luck: a 1 is rolled again, once. */
  lucky?: boolean;
  /** Reliable Talent: a lower face counts as this. */
  floor?: number;
}

/** The options that the user chooses for a d20 roll. */
export interface RollOptions {
  advantage?: boolean;
  disadvantage?: boolean;
  bonus?: RollBonus;
  /** A d20 that has been rolled already. */
  die?: { face: number; source: "typed" | "sheet" | "chat" };
  /** The d20s of a check on the sheet. If advantage needs one more, the script rolls it. */
  sheetFaces?: number[];
}

/** `isLate` marks a bonus that was added after the roll had failed. */
const RollPart = v.object({ label: v.string(), value: Integer, isLate: v.optional(v.boolean()) });
type RollPart = v.InferOutput<typeof RollPart>;

export const D20Roll = v.object({
  natural: NonNegativeInteger,
  /** Every d20 rolled, the one that counts included. */
  faces: v.array(NonNegativeInteger),
  /** The sheet's own modifier. */
  bonus: Integer,
  parts: v.optional(v.array(RollPart)),
  source: v.picklist(["script", "typed", "sheet", "chat", "last-stand"]),
  whispered: v.optional(v.boolean()),
  /** Roll20 hid the result from the player who rolled it, as `/sr` does. Only the GM may read it. */
  isHiddenFromRoller: v.optional(v.boolean()),
  /** The DC of the save or check. Absent in rolls stored by versions with no DC setting. */
  dc: v.optional(NonNegativeInteger),
  /** This roll replaces a failed roll. */
  isReroll: v.optional(v.boolean()),
  /** The second d20 of a sheet that rolled two and chose neither. The first counts. */
  unusedFace: v.optional(NonNegativeInteger),
  /** Modifiers on the sheet that could not be parsed, and are not in the total. */
  unparsedModifiers: v.optional(v.array(v.string())),
  /** The 2024 exhaustion penalty. The sheet's `bonus` may or may not include it already. */
  exhaustion: v.optional(NonNegativeInteger),
});
export type D20Roll = v.InferOutput<typeof D20Roll>;

export function getRollTotal({ natural, bonus, parts = [] }: D20Roll): number {
  return natural + bonus + sum(parts.map(({ value }) => value));
}

export const rollHighestFace: DieRoller = (sides) => sides;
export const rollLowestFace: DieRoller = () => 1;

export function rollFormula(rollDie: DieRoller, formula: Formula): number {
  return (
    formula.flat + (toHp(Math.floor(evaluateDiceExpression(formula.dice ?? "0", rollDie))) ?? 0)
  );
}

export function rollBonusPart(rollDie: DieRoller, bonus: RollBonus): RollPart {
  return { label: bonus.label, value: rollFormula(rollDie, bonus) };
}

/** Returns one face, or two with either advantage or disadvantage. `options.die` is used alone. */
function rollD20Faces(rollDie: DieRoller, modifier: RollModifier, options: RollOptions): number[] {
  if (options.die) return [options.die.face];
  const sheetFaces = [...(options.sheetFaces ?? [])];
  const rollFace = (): number => {
    const face = sheetFaces.shift() ?? rollDie(20);
    return face === 1 && modifier.lucky ? rollDie(20) : face;
  };
  const hasAdvantage = Boolean(modifier.advantage || options.advantage);
  const hasDisadvantage = Boolean(modifier.disadvantage || options.disadvantage);
  return hasAdvantage === hasDisadvantage ? [rollFace()] : [rollFace(), rollFace()];
}

export function rollD20(
  rollDie: DieRoller,
  modifier: RollModifier,
  options: RollOptions = {},
): D20Roll {
  const faces = rollD20Faces(rollDie, modifier, options);
  const selectFace = modifier.disadvantage || options.disadvantage ? Math.min : Math.max;
  const bonus = rollFormula(rollDie, modifier);
  const partBonuses = [...(modifier.bonuses ?? []), ...(options.bonus ? [options.bonus] : [])];
  const parts = partBonuses.map((partBonus) => rollBonusPart(rollDie, partBonus));
  const { floor = 0, unparsedModifiers, exhaustion } = modifier;
  return {
    natural: Math.max(floor, selectFace(...faces)),
    faces,
    bonus,
    ...(parts.length > 0 && { parts }),
    source: options.die?.source ?? (options.sheetFaces ? "sheet" : "script"),
    ...(unparsedModifiers?.length && { unparsedModifiers }),
    ...(exhaustion && { exhaustion }),
  };
}

/** In a Last Stand every die shows its highest face, even one that has been rolled already. */
export function rollMaximizedD20(modifier: RollModifier, { bonus }: RollOptions): D20Roll {
  const maximizeFormula = <Input extends Formula>(formula: Input): Input =>
    formula.maximizedTotal === undefined
      ? formula
      : { ...formula, flat: formula.maximizedTotal, dice: "0" };
  const bonuses = modifier.bonuses?.map(maximizeFormula);
  const roll = rollD20(rollHighestFace, maximizeFormula({ ...modifier, bonuses }), {
    bonus: bonus && maximizeFormula(bonus),
  });
  return { ...roll, faces: [20], source: "last-stand" };
}

/** Parses a formula such as "+5" or "3+1d6". Undefined unless the whole of `text` is valid. */
export function parseFormula(text: string): Formula | undefined {
  const normalized = text.replace(/[\u2212\u2013]/g, "-");
  const flat = toHp(Math.floor(evaluateDiceExpression(normalized)));
  if (flat !== undefined) return { flat };
  return Number.isFinite(evaluateDiceExpression(normalized, rollHighestFace))
    ? { flat: 0, dice: normalized }
    : undefined;
}
