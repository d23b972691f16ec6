import type { ChatMessage, InlineRoll } from "../../roll20/objects.ts";
import { evaluateDiceExpression } from "../../rules/dice/arithmetic.ts";
import { type RollBonus, rollHighestFace } from "../../rules/dice/dice.ts";
import { getExtraDice } from "../../rules/dice/extra-dice.ts";
import {
  getMaximizedDiceSum,
  getMaximizedTotal,
  getNaturalD20,
} from "../../rules/dice/roll-results.ts";
import { toHp, toNumber } from "../../util/number.ts";

const MAX_EXPRESSION_LENGTH = 500;

/** One parsed inline roll. `maximizedTotal` is `undefined` if it has no dice. */
export interface InlineRollReading {
  total: number;
  natural?: number;
  maximizedTotal?: number;
  /** The sum of its dice at their highest faces, without modifiers. */
  maximizedDiceSum: number;
  /** Returns the dice that the roll adds to its d20. Absent for digital dice. */
  getExtraDice?: () => RollBonus[];
}

/** Beyond20's digital dice are rolled elsewhere, and come as "10 [1d20 + 2] = (8) + 2". */
function parseDigitalDice(expression: string): Omit<InlineRollReading, "total"> | undefined {
  const [, formula, faces] =
    /\[([^[\]]*)\] = \(([^()]*)\)/.exec(expression.slice(0, MAX_EXPRESSION_LENGTH)) ?? [];
  if (!formula || !faces) return undefined;
  const plainFormula = formula.replace(/(ro?|min)[<>=]*\d+/g, "");
  const maximizedTotal = toHp(Math.floor(evaluateDiceExpression(plainFormula, rollHighestFace)));
  // A dropped die is enclosed in tildes.
  const face = Number(/\d+/.exec(faces.replace(/~[^~]*~/g, ""))?.[0]);
  const isD20 = /^[^d]*d20(?!\d)/.test(plainFormula) && face >= 1 && face <= 20;
  const modifierSum = toHp(Math.floor(evaluateDiceExpression(plainFormula, () => 0))) ?? 0;
  return {
    natural: isD20 ? face : undefined,
    maximizedTotal,
    maximizedDiceSum: (maximizedTotal ?? 0) - modifierSum,
  };
}

export function parseInlineRoll(roll: InlineRoll | undefined): InlineRollReading | undefined {
  const total = toNumber(roll?.results?.total);
  if (!roll || total === undefined) return undefined;
  const { expression = "", results } = roll;
  const digitalReading = parseDigitalDice(expression);
  if (digitalReading) return { total, ...digitalReading };
  return {
    total,
    natural: getNaturalD20(results),
    maximizedTotal: getMaximizedTotal(results),
    maximizedDiceSum: getMaximizedDiceSum(results),
    getExtraDice: () => getExtraDice(results),
  };
}

/** Returns the rolls that `text` references: "$[[2]]" is the message's `inlinerolls[2]`. */
export function getReferencedRolls(
  { inlinerolls = [] }: ChatMessage,
  text = "",
): InlineRollReading[] {
  const indexes = new Set([...text.matchAll(/\$\[\[(\d+)\]\]/g)].map(([, index]) => Number(index)));
  return [...indexes].flatMap((index) => parseInlineRoll(inlinerolls[index]) ?? []);
}
