// Reads the damage types of a 2024 roll card. They are in its HTML, and not in its `rolls`.
import type { ChatMessage } from "../../roll20/objects.ts";
import {
  type DamagePart,
  getMaximizedDiceSum,
  getMaximizedTotal,
  type Roll20RollResult,
} from "../../rules/dice/roll-results.ts";
import { toNumber } from "../../util/number.ts";
import { getHtmlAttribute, type HtmlSegment } from "./card-html.ts";

/** One entry of the list in a damage card's header, such as "Slashing 9". */
export interface BreakdownEntry {
  type: string;
  rolledTotal?: number;
}

export function parseDamageBreakdown(segments: HtmlSegment[]): BreakdownEntry[] {
  return segments.flatMap(({ tag, text }, index) =>
    tag.includes("damage-breakdown__total")
      ? { type: segments[index - 1]?.text?.trim() ?? "", rolledTotal: toNumber(text) }
      : [],
  );
}

/** Returns the results in the order of the card's formulas, which is that of its breakdown. */
function getOrderedResults(
  segments: HtmlSegment[],
  { rolls = {} }: ChatMessage,
): Roll20RollResult[] {
  const displayedNames = segments.flatMap(
    (segment) => getHtmlAttribute(segment, "data-rollname") ?? [],
  );
  return [...new Set([...displayedNames, ...Object.keys(rolls)])].flatMap(
    (name) => rolls[name]?.results ?? [],
  );
}

/** Returns one part for each roll, or `undefined` if the breakdown does not match the rolls. */
export function maximizeByType(
  segments: HtmlSegment[],
  message: ChatMessage,
): DamagePart[] | undefined {
  const entries = parseDamageBreakdown(segments);
  const results = getOrderedResults(segments, message);
  const isMatch =
    entries.length === results.length &&
    results.every(({ total }, index) => total === entries[index]!.rolledTotal);
  if (!isMatch) return undefined;
  return results.map((result, index) => ({
    type: entries[index]!.type,
    total: getMaximizedTotal(result) ?? result.total,
    criticalBonus: getMaximizedDiceSum(result),
  }));
}
