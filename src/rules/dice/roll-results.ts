import { sum, toHp } from "../../util/number.ts";
import {
  applyKeepDrop,
  evaluateDiceExpression,
  type KeepDropModifier,
  meetsComparePoint,
} from "./arithmetic.ts";

/**
 * One term in Roll20's result format. `type` is dice (R), arithmetic (M), a group (G) or a label.
 */
export interface RollTerm {
  type: string;
  expr?: string | number;
  dice?: number;
  sides?: number;
  fate?: boolean;
  table?: string;
  /** `d` marks a die or a member of a group that was dropped. */
  results?: { v: number; d?: boolean }[];
  rolls?: RollTerm[][];
  mods?: KeepDropModifier & { success?: { comp: string; point: number } };
}

export interface Roll20RollResult {
  total: number;
  rolls?: RollTerm[];
}

/** The maximized amount of one type of damage, or of healing. */
export interface DamagePart {
  /** As the roll names it, such as "Fire" or "Healing". It is "" if the roll names none. */
  type: string;
  total: number;
  /** What a critical hit adds to `total`. It is 0 if the dice are doubled already. */
  criticalBonus: number;
}

/** What a roll would have been with every die on its highest face. */
export interface MaximizedTotals {
  /** The d20 roll, with every modifier. */
  roll?: number;
  damageParts?: DamagePart[];
  /** `criticalBonus` is set for a roll that has no name, and so may be damage. */
  others: { label: string; total: number; criticalBonus?: number }[];
}

function computeTotal(values: number[], mods: RollTerm["mods"]): number {
  const kept = applyKeepDrop(values, mods);
  if (!mods?.success) return sum(kept);
  const { comp, point } = mods.success;
  return kept.filter((value) => meetsComparePoint(value, comp, point)).length;
}

/** Uses `dice` and not `results`, so an exploding die is maximized once. */
function getMaximizedFaces({ dice = 0, sides = 0, fate }: RollTerm): number[] {
  return Array<number>(dice).fill(fate ? 1 : sides);
}

function formatMaximizedTerm(term: RollTerm): string {
  if (term.type === "M") return String(term.expr);
  if (term.table) return `(${sum((term.results ?? []).map(({ v }) => v))})`;
  if (term.type === "R") return `(${computeTotal(getMaximizedFaces(term), term.mods)})`;
  if (term.type !== "G") return "";
  const members = term.rolls ?? [];
  // In a group with one member, keep and drop select among its dice, not among totals.
  if (members.length === 1 && (term.mods?.keep || term.mods?.drop)) {
    const faces = members.flat().flatMap(getMaximizedFaces);
    const modifierTotal = evaluateMaximizedTerms(members.flat()) - sum(faces);
    return `(${modifierTotal + computeTotal(faces, term.mods)})`;
  }
  return `(${computeTotal(members.map(evaluateMaximizedTerms), term.mods)})`;
}

function evaluateMaximizedTerms(terms: RollTerm[]): number {
  return evaluateDiceExpression(terms.map(formatMaximizedTerm).join(" "));
}

function hasDice(terms: RollTerm[]): boolean {
  return terms.some((term) =>
    term.type === "G" ? (term.rolls ?? []).some(hasDice) : term.dice && !term.table,
  );
}

/** The total with every die maximized. Undefined if there are no dice or evaluation fails. */
export function getMaximizedTotal({ rolls = [] }: Roll20RollResult): number | undefined {
  return hasDice(rolls) ? toHp(Math.floor(evaluateMaximizedTerms(rolls))) : undefined;
}

/** The sum of the maximized dice without modifiers, which a critical hit adds again. */
export function getMaximizedDiceSum({ rolls = [] }: Pick<Roll20RollResult, "rolls">): number {
  return sum(
    rolls.flatMap((term) =>
      term.type === "R" ? computeTotal(getMaximizedFaces(term), term.mods) : [],
    ),
  );
}

/** Splits "1d6[Hex]+2[Rage]" after each label, and maximizes "1d6" and "+2" separately. */
export function splitAtLabels({ rolls = [] }: Roll20RollResult): Omit<DamagePart, "type">[] {
  const segments: RollTerm[][] = [[]];
  for (const term of rolls) {
    if (term.type === "L") segments.push([]);
    else segments[segments.length - 1]!.push(term);
  }
  return segments
    .filter((terms) => terms.length)
    .map((terms) => ({
      total: Math.floor(evaluateMaximizedTerms(terms)),
      criticalBonus: getMaximizedDiceSum({ rolls: terms }),
    }));
}

/** The effective d20 face of a group. In "{1d20, 0d0+10}kh1" (Reliable Talent), a 3 becomes 10. */
function getGroupNaturalD20({ rolls = [], results = [] }: RollTerm): number | undefined {
  const naturals = rolls.map((member) => getNaturalD20({ rolls: member }));
  const keptIndex = results.findIndex(({ d }) => !d);
  const d20Index = naturals.findIndex(Boolean);
  if (naturals[keptIndex] || d20Index < 0) return naturals[keptIndex];
  const keptTotal = results[keptIndex]?.v ?? NaN;
  const d20Total = results[d20Index]?.v ?? NaN;
  const adjustedFace = naturals[d20Index]! + keptTotal - d20Total;
  const isValidFace = Number.isInteger(adjustedFace) && adjustedFace >= 1 && adjustedFace <= 20;
  return isValidFace ? adjustedFace : naturals[d20Index];
}

/** The face of the d20 that counts, after advantage or Reliable Talent. */
export function getNaturalD20({ rolls = [] }: Pick<Roll20RollResult, "rolls">): number | undefined {
  for (const term of rolls) {
    if (term.type === "R" && term.sides === 20 && term.dice)
      return term.results?.find(({ d }) => !d)?.v;
    const groupNatural = term.type === "G" ? getGroupNaturalD20(term) : undefined;
    if (groupNatural) return groupNatural;
  }
  return undefined;
}

/** Two faces for "2d20", which adds both, and one for "2d20kh1". */
export function getKeptD20Faces({ rolls = [] }: Roll20RollResult): number[] {
  return rolls.flatMap(({ sides, results = [] }) =>
    sides === 20 ? results.filter(({ d }) => !d).map(({ v }) => v) : [],
  );
}
