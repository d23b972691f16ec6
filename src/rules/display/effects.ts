import { type Creature, getOwnedShields, hasCondition } from "../creature.ts";

/** What to write to the sheet: DC 30, AC 0, a Last Stand's refill, or a shield unequipped. */
export type SheetEffect = "dc" | "ac" | "refill" | `unequip:${string}`;

/** "unequip" effects come first, since they lower the AC that is restored when "ac" ends. */
export function getSheetEffects(creature: Creature): SheetEffect[] {
  const destroyedShields = getOwnedShields(creature).filter(({ hp }) => hp === 0);
  const effects = destroyedShields.map(({ itemId }): SheetEffect => `unequip:${itemId}`);
  if (hasCondition(creature, "last-stand")) effects.push("dc");
  if (hasCondition(creature, "spent", "fading")) effects.push("ac");
  if (creature.hadLastStand) effects.push("refill");
  return effects;
}
