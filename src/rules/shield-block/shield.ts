import type { ActionContext } from "../action-context.ts";
import { type Creature, getOwnedShields, getShieldDamage, type Shield } from "../creature.ts";
import { RuleViolationError } from "../violations.ts";

/** The shields and related proficiencies that are read from a sheet. */
export interface Gear {
  /**
   * `plus` is 2 for a +2 shield. `ac` is its AC bonus, if the script can subtract that from the AC.
   */
  shields: { itemId: string; wooden: boolean; plus: number; wielded: boolean; ac?: number }[];
  /** False only where armor proficiencies are listed and shields are not among them. */
  proficient: boolean;
  tools: string[];
}

type SheetShieldItem = Gear["shields"][number];

export const NO_GEAR: Gear = { shields: [], proficient: true, tools: [] };

/** The item id of a shield that the GM gave. */
export const GM_SHIELD_ITEM_ID = "given";

// Ruling: Pathfinder 2e's wooden and steel shields, since the rule gives no numbers.
export const SHIELD_PRESETS = {
  wood: { dr: 3, hp: 12, tool: "woodcarver's tools" },
  metal: { dr: 5, hp: 20, tool: "smith's tools" },
  other: { dr: 5, hp: 20, tool: "" },
} as const;

// Ruling: what each plus of a magic shield adds.
export const SHIELD_BONUS_PER_PLUS = { dr: 2, hp: 10 } as const;

export function createShield(
  itemId: string,
  material: Shield["material"],
  { dr, hp, tool }: { dr?: number; hp?: number; tool?: string } = {},
): Shield {
  const preset = SHIELD_PRESETS[material];
  const maxHp = hp ?? preset.hp;
  return {
    itemId,
    material,
    dr: dr ?? preset.dr,
    hp: maxHp,
    maxHp,
    tool: tool ?? preset.tool,
  };
}

function createSheetShield({ itemId, wooden, plus }: SheetShieldItem): Shield {
  const material = wooden ? "wood" : "metal";
  const { dr, hp } = SHIELD_PRESETS[material];
  return createShield(itemId, material, {
    dr: dr + plus * SHIELD_BONUS_PER_PLUS.dr,
    hp: hp + plus * SHIELD_BONUS_PER_PLUS.hp,
  });
}

/** Keeps the damage, but neither destroys `shield` nor restores a destroyed one. */
function withMaxHp(shield: Shield, maxHp: number): Shield {
  if (maxHp === shield.maxHp || shield.hp === 0) return { ...shield, maxHp };
  const remainingHp = maxHp - getShieldDamage(shield);
  const hp = Math.max(1, remainingHp);
  const updated: Shield = { ...shield, maxHp, hp, excessDamage: hp - remainingHp };
  if (!updated.excessDamage) delete updated.excessDamage;
  return updated;
}

/** Returns `shield` with other statistics and the same damage. */
function withStatistics(
  shield: Shield,
  { material, tool, dr, maxHp }: Pick<Shield, "material" | "tool" | "dr" | "maxHp">,
): Shield {
  const updated = { ...withMaxHp(shield, maxHp), material, tool, dr };
  if (tool !== shield.tool) delete updated.repairViolation;
  return updated;
}

/** Returns `shield` with the statistics that the name of `sheetItem` implies, except the GM's. */
function withNamedStatistics(shield: Shield, sheetItem: SheetShieldItem): Shield {
  const namedShield = createSheetShield(sheetItem);
  if (!shield.custom) return withStatistics(shield, namedShield);
  if (!shield.isMaterialFromName) return shield;
  return withStatistics(shield, { ...namedShield, dr: shield.dr, maxHp: shield.maxHp });
}

/** An undamaged shield from the sheet, with the preset numbers, need not be stored. */
export function isDefaultSheetShield(shield: Shield): boolean {
  return shield.itemId !== GM_SHIELD_ITEM_ID && !shield.custom && shield.hp === shield.maxHp;
}

function assignShields(creature: Creature, shield: Shield | null, owned: Shield[]): Creature {
  const stowedShields = owned.filter(
    (candidate) => candidate !== shield && !isDefaultSheetShield(candidate),
  );
  return { ...creature, shield, stowedShields };
}

/** Returns `creature` wielding the shield equipped in `gear`, unless the GM gave or removed one. */
export function withSheetShield(creature: Creature, gear: Gear): Creature {
  const currentShield = creature.shield;
  if (creature.isShieldRemoved || currentShield?.itemId === GM_SHIELD_ITEM_ID) return creature;
  const owned = getOwnedShields(creature).flatMap((shield) => {
    const sheetItem = gear.shields.find(({ itemId }) => itemId === shield.itemId);
    return sheetItem ? withNamedStatistics(shield, sheetItem) : [];
  });
  const wielded = gear.shields
    .filter((sheetItem) => sheetItem.wielded)
    .map(
      (sheetItem) =>
        owned.find(({ itemId }) => itemId === sheetItem.itemId) ?? createSheetShield(sheetItem),
    );
  // A destroyed shield stays in hand, and so keeps its marker, until another is equipped.
  const destroyedShield =
    owned.find(({ itemId, hp }) => itemId === currentShield?.itemId && hp === 0) ?? null;
  return assignShields(
    creature,
    wielded.find(({ hp }) => hp > 0) ?? wielded[0] ?? destroyedShield,
    owned,
  );
}

/** Returns the shields of `creature` whose numbers a rename has changed since `previousGear`. */
export function findRenamedShields(creature: Creature, previousGear: Gear, gear: Gear): Shield[] {
  if (creature.isShieldRemoved || creature.shield?.itemId === GM_SHIELD_ITEM_ID) return [];
  return gear.shields.flatMap((sheetItem) => {
    const { itemId, wooden, plus } = sheetItem;
    const previousItem = previousGear.shields.find((item) => item.itemId === itemId);
    if (!previousItem || (previousItem.wooden === wooden && previousItem.plus === plus)) return [];
    const shield = getOwnedShields(creature).find((owned) => owned.itemId === itemId);
    return shield?.custom ? [] : (shield ?? createSheetShield(sheetItem));
  });
}

/** For a replayed block: wields the `original` shield, with any damage that it has by now. */
export function wieldShield(creature: Creature, original: Shield): Creature {
  const owned = getOwnedShields(creature).map((shield) =>
    shield.itemId === original.itemId ? withStatistics(shield, original) : shield,
  );
  return assignShields(
    creature,
    owned.find(({ itemId }) => itemId === original.itemId) ?? original,
    owned,
  );
}

function createCustomShield(shield: Shield, sheetItem: SheetShieldItem): Shield {
  const { itemId, material, tool } = createSheetShield(sheetItem);
  const isMaterialFromName = shield.material === material && shield.tool === tool;
  return { ...shield, itemId, custom: true, ...(isMaterialFromName && { isMaterialFromName }) };
}

/** Applies the statistics of `shield` to the shield equipped on the sheet, if there is one. */
export function equipShield({ creature, events, gear }: ActionContext, shield: Shield): void {
  const wieldedItems = gear.shields.filter(({ wielded }) => wielded);
  const sheetItem =
    wieldedItems.find((item) => item.itemId === creature.shield?.itemId) ?? wieldedItems[0];
  const itemId = sheetItem?.itemId;
  creature.shield = sheetItem ? createCustomShield(shield, sheetItem) : shield;
  creature.stowedShields = creature.stowedShields.filter(
    (candidate) => candidate.itemId !== (itemId ?? GM_SHIELD_ITEM_ID),
  );
  creature.isShieldRemoved = false;
  creature.hasShieldProficiency = itemId && !gear.proficient ? true : null;
  events.push({ type: "equipped", shield: creature.shield });
}

export function unequipShield({ creature, events }: ActionContext): void {
  if (!creature.shield) throw new RuleViolationError({ reason: "no-shield-to-unequip" });
  // A destroyed shield is stowed, or the script would equip it on the sheet again.
  if (creature.shield.hp === 0) creature.stowedShields.push(creature.shield);
  creature.shield = null;
  creature.isShieldRemoved = true;
  events.push({ type: "equipped", shield: null });
}

export function isProficientWithShields(creature: Creature, gear: Gear): boolean {
  return (
    creature.hasShieldProficiency ??
    (creature.shield?.itemId === GM_SHIELD_ITEM_ID || gear.proficient)
  );
}
