// Reads the damage and healing of a roll template, by type, with every die maximized.
import type { ChatMessage } from "../../roll20/objects.ts";
import { type DamagePart, splitAtLabels } from "../../rules/dice/roll-results.ts";
import { getPartKind } from "../../rules/last-stand/damage-totals.ts";
import { sum, toHp } from "../../util/number.ts";
import { getReferencedRolls, type InlineRollReading } from "./inline.ts";

export interface TemplateMessage {
  message: ChatMessage;
  fields: Map<string, string>;
}

/** For each damage field of the 2014 sheet, the fields with its type and its critical dice. */
const SHEET_DAMAGE_FIELDS = [
  { name: "dmg1", typeName: "dmg1type", criticalName: "crit1" },
  { name: "dmg2", typeName: "dmg2type", criticalName: "crit2" },
  { name: "hldmg", typeName: "dmg1type", criticalName: "hldmgcrit" },
  { name: "globaldamage", typeName: "globaldamagetype", criticalName: "globaldamagecrit" },
];

/** Matches "Damage", "Fire Damage" and "Fire Damage (2)", which is Beyond20's second of a type. */
const DAMAGE_SUFFIX_PATTERN = /(^| )damage( \(\d+\))?$/i;

/** The "default" template has no fixed fields, so a field's `name` is its damage type. */
const isNamedDamageField = (name: string): boolean =>
  DAMAGE_SUFFIX_PATTERN.test(name) || getPartKind(name) !== "damage";

export function isDamageField({ message }: TemplateMessage, name: string): boolean {
  return (
    SHEET_DAMAGE_FIELDS.some((field) => name === field.name || name === field.criticalName) ||
    (message.rolltemplate === "default" && isNamedDamageField(name))
  );
}

export const hasDigitalDice = ({ inlinerolls = [] }: ChatMessage): boolean =>
  inlinerolls.some(({ expression }) => expression?.includes("] = ("));

export const sumMaximizedTotals = (rolls: InlineRollReading[]): number =>
  sum(rolls.map(({ maximizedTotal, total }) => maximizedTotal ?? total));

/** Beyond20 sends a `text` with no dice, such as Rage's "2", without an inline roll. */
function maximizeText(message: ChatMessage, text: string, type: string): DamagePart {
  const rolls = getReferencedRolls(message, text);
  return {
    type: type.trim(),
    total: toHp(text) ?? sumMaximizedTotals(rolls),
    criticalBonus: sum(rolls.map(({ maximizedDiceSum }) => maximizedDiceSum)),
  };
}

/**
 * Splits a field with several types. Beyond20 sends "[[1d6]] | [[2d8]]" with "Necrotic | Radiant".
 * The sheet's global damage is "[[1d6[Hex]+2d8[Smite]]]" with "Necrotic/Radiant".
 */
function splitByType(message: ChatMessage, text: string, typeText: string): DamagePart[] {
  const types = typeText.split(/[|/]/).map((type) => type.trim());
  const texts = text.split("|");
  if (texts.length === types.length)
    return texts.map((segment, index) => maximizeText(message, segment, types[index]!));
  const wholePart = maximizeText(message, text, typeText);
  const results = message.inlinerolls?.[Number(/\$\[\[(\d+)\]\]/.exec(text)?.[1])]?.results;
  const segments = results ? splitAtLabels(results) : [];
  const hasOneSegmentPerType =
    segments.length === types.length && sum(segments.map(({ total }) => total)) === wholePart.total;
  return hasOneSegmentPerType
    ? segments.map((segment, index) => ({ ...segment, type: types[index]! }))
    : [wholePart];
}

function isFieldIgnored({ fields }: TemplateMessage, name: string): boolean {
  // The sheet sends the second damage even if it is disabled.
  if (name === "dmg2") return fields.has("dmg1flag") && !fields.has("dmg2flag");
  // Beyond20 puts the slot's level in `hldmg`, as "[[3]]rd Level".
  return name === "hldmg" && !!fields.get(name)?.endsWith("Level");
}

function maximizeSheetFields(
  template: TemplateMessage,
  criticalDice: Record<string, number | undefined>,
): DamagePart[] {
  const { message, fields } = template;
  return SHEET_DAMAGE_FIELDS.flatMap(({ name, typeName, criticalName }) => {
    const text = fields.get(name);
    if (!text || isFieldIgnored(template, name)) return [];
    const parts = splitByType(message, text, fields.get(typeName) ?? "");
    const criticalRolls = getReferencedRolls(message, fields.get(criticalName));
    const criticalBonus = sumMaximizedTotals(criticalRolls) || criticalDice[name];
    if (!criticalBonus) return parts;
    if (parts.length === 1) return [{ ...parts[0]!, criticalBonus }];
    // Critical dice beyond the parts' own, such as Brutal Critical's, have the weapon's type.
    const surplus = Math.max(0, criticalBonus - sum(parts.map((part) => part.criticalBonus)));
    return [...parts, { type: fields.get("dmg1type") ?? "", total: 0, criticalBonus: surplus }];
  });
}

function maximizeNamedFields({ message, fields }: TemplateMessage): DamagePart[] {
  if (message.rolltemplate !== "default") return [];
  return [...fields]
    .filter(([name]) => isNamedDamageField(name))
    .map(([name, text]) => maximizeText(message, text, name));
}

/**
 * Beyond20's digital dice send totals, and on a natural 20 the critical dice, as further damage,
 * which may fill a message of its own. Many macros have a field for critical dice too.
 */
function removeRedundantParts(message: ChatMessage, parts: DamagePart[]): DamagePart[] {
  const rolledParts = parts.filter(
    ({ type, criticalBonus }) => criticalBonus || !type.startsWith("Total "),
  );
  const ordinaryParts = rolledParts.filter(({ type }) => !/\bcrit(ical)?\b/i.test(type));
  return ordinaryParts.length || hasDigitalDice(message) ? ordinaryParts : rolledParts;
}

/** `criticalDice` has, by field name, the critical dice that `template` itself lacks. */
export function maximizeTemplateDamage(
  template: TemplateMessage,
  criticalDice: Record<string, number | undefined>,
): DamagePart[] {
  const parts = [...maximizeSheetFields(template, criticalDice), ...maximizeNamedFields(template)];
  return removeRedundantParts(template.message, parts)
    .filter(({ total, criticalBonus }) => total || criticalBonus)

    .map((part) => ({ ...part, type: part.type.replace(DAMAGE_SUFFIX_PATTERN, "") }));
}
