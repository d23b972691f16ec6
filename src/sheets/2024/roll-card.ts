import type { ChatMessage } from "../../roll20/objects.ts";
import { getExtraDice } from "../../rules/dice/extra-dice.ts";
import {
  getMaximizedDiceSum,
  getMaximizedTotal,
  getNaturalD20,
  type MaximizedTotals,
} from "../../rules/dice/roll-results.ts";
import { sum, toHp, toNumber } from "../../util/number.ts";
import { toText } from "../../util/text.ts";
import { type ChatRoll, type ChatRollKind, containsDc, parseRollKind } from "../rolls/chat-roll.ts";
import { maximizeByType, parseDamageBreakdown } from "./card-damage.ts";
import { getHtmlAttribute, type HtmlSegment, splitHtml } from "./card-html.ts";

/** The `action` values of two of the sheet's buttons. Other rolls are identified by title. */
const KINDS_BY_ACTION = new Map<unknown, ChatRollKind>([
  ["death_save", "death-save"],
  ["initiative", "initiative"],
]);

/** The values that are parsed from a card's HTML. */
interface RollCard {
  title: string;
  category: string;
  /** The total with modifiers. The totals in the message's `rolls` exclude the modifiers. */
  total?: number;
  isDamage: boolean;
  segments: HtmlSegment[];
  statesDc: boolean;
}

function parseCardHtml(html: string): RollCard {
  const segments = splitHtml(html);
  const findSegment = (substring: string): HtmlSegment | undefined =>
    segments.find(({ tag }) => tag.includes(substring));
  const category =
    getHtmlAttribute(findSegment("data-rollSubcategory"), "data-rollSubcategory") ?? "";
  return {
    title: findSegment("header__title")?.text?.trim() ?? "Roll",
    category,
    total: toNumber(getHtmlAttribute(findSegment("die__total--preferred"), "data-result")),
    segments,
    isDamage: category === "Damage" || html.includes("header__title--damage"),
    statesDc: containsDc(segments.map(({ text }) => text).join(" ")),
  };
}

function getCardKind({ title, category }: RollCard): ChatRollKind | undefined {
  if (category === "Attack") return "attack";
  return parseRollKind(title) ?? parseRollKind(`${title} ${category}`) ?? parseRollKind(category);
}

/** Returns the faces and the mode of a roll with two d20s, or `undefined` for any other roll. */
function parseD20Pair({ rolls = {} }: ChatMessage): ChatRoll["d20s"] {
  const pair = rolls.Base?.results?.rolls?.find(({ sides, dice }) => sides === 20 && dice === 2);
  if (!pair) return undefined;
  const mode = pair.mods?.keep?.end === "l" ? "disadvantage" : "advantage";
  return { sheetFaces: pair.results?.map(({ v }) => v), [mode]: true };
}

/** How the sheet marks a healing card is unknown, so its category, title and action all count. */
function isHealingCard({ category, title, isDamage }: RollCard, { action }: ChatMessage): boolean {
  return (
    /^heal/i.test(category) ||
    /^heal/i.test(toText(action?.args?.[2])) ||
    (isDamage && /\bHealing$/.test(title))
  );
}

function maximizeCard(card: RollCard, message: ChatMessage): MaximizedTotals {
  const { rolls = {}, action } = message;
  const results = Object.values(rolls).flatMap((roll) => roll.results ?? []);
  if (!results.length) return { others: [] };
  const rolledSum = sum(results.map(({ total }) => total));
  const modifierSum = (card.total ?? rolledSum) - rolledSum;
  const maximizedSum = sum(results.map((result) => getMaximizedTotal(result) ?? result.total));
  const total = toHp(modifierSum + maximizedSum);
  const isHealing = isHealingCard(card, message);
  if (total === undefined || !(card.isDamage || isHealing)) return { roll: total, others: [] };
  const types = new Set(parseDamageBreakdown(card.segments).map(({ type }) => type));
  const wholePart = {
    type: isHealing ? "Healing" : [...types].join("/"),
    total,
    criticalBonus: sum(results.map(getMaximizedDiceSum)),
  };
  const parts = (types.size > 1 && maximizeByType(card.segments, message)) || [wholePart];
  // The `args` of a damage roll end in "dmg", or in "crit" if its dice are already doubled.
  const isDoubled = action?.args?.[2] === "crit";
  const damageParts = isDoubled ? parts.map((part) => ({ ...part, criticalBonus: 0 })) : parts;
  return { damageParts, others: [] };
}

/** Parses a roll from the 2024 sheet, whose `content` is HTML. */
export function parseRollCard(message: ChatMessage): ChatRoll {
  const { content, rolls, characterId, action } = message;
  const card = parseCardHtml(content);
  const baseResults = rolls?.Base?.results;
  // An attack and its damage have the same row id.
  const rowId = toText(action?.args?.[0]);
  return {
    kind: KINDS_BY_ACTION.get(action?.action) ?? getCardKind(card),
    title: card.title,
    attackKey: rowId || card.title,
    characterId,
    natural: baseResults && getNaturalD20(baseResults),
    d20s: parseD20Pair(message),
    total: card.total,
    getExtraDice: () =>
      Object.values(rolls ?? {}).flatMap(({ results }) => (results ? getExtraDice(results) : [])),
    statesDc: card.statesDc,
    getMaximizedTotals: () => maximizeCard(card, message),
  };
}
