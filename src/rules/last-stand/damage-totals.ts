import { sum } from "../../util/number.ts";
import { normalizeName } from "../../util/text.ts";
import type { DamagePart } from "../dice/roll-results.ts";

export interface TypedAmount {
  type: string;
  amount: number;
}

/** What the damage fields of one roll come to in a Last Stand. */
export interface DamageTotals {
  /** One amount for each damage type, in the order of the roll. */
  damage: TypedAmount[];
  /** Like `damage`, on a critical hit. */
  criticalDamage: TypedAmount[];
  healing?: number;
  tempHp?: number;
}

type PartKind = "damage" | "healing" | "temp-hp";

/** Both sheets and Beyond20 send healing as a type of damage. */
export function getPartKind(type: string): PartKind {
  if (/^temp(orary)?(hp|hitpoints)$/.test(normalizeName(type))) return "temp-hp";
  return /\bheal(ing)?\b/i.test(type) ? "healing" : "damage";
}

function sumByType(parts: DamagePart[], getAmount: (part: DamagePart) => number): TypedAmount[] {
  const amounts = new Map<string, TypedAmount>();
  for (const part of parts) {
    const key = normalizeName(part.type);
    const { type, amount } = amounts.get(key) ?? { type: part.type, amount: 0 };
    amounts.set(key, { type, amount: amount + getAmount(part) });
  }
  return [...amounts.values()];
}

/** A critical hit adds to damage only, never to healing or temporary HP. */
export function getDamageTotals(parts: DamagePart[]): DamageTotals {
  const selectParts = (kind: PartKind): DamagePart[] =>
    parts.filter(({ type }) => getPartKind(type) === kind);
  const sumParts = (kind: PartKind): number | undefined =>
    selectParts(kind).length ? sum(selectParts(kind).map(({ total }) => total)) : undefined;
  const damageParts = selectParts("damage");
  return {
    damage: sumByType(damageParts, ({ total }) => total),
    criticalDamage: sumByType(damageParts, ({ total, criticalBonus }) => total + criticalBonus),
    healing: sumParts("healing"),
    tempHp: sumParts("temp-hp"),
  };
}
