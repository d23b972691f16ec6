import { findAttribute } from "../../roll20/characters.ts";
import type { Roll20Object } from "../../roll20/objects.ts";
import type { Gear } from "../../rules/shield-block/shield.ts";
import { isJsonObject, parseJson } from "../../util/json.ts";
import { sum, toHp } from "../../util/number.ts";
import {
  isShieldItem,
  mayUseShields,
  parseShieldName,
  parseStatBlockShields,
  withEnglishToolNames,
} from "../shields.ts";

/** The sheet's term for one component of a character, such as an item, proficiency or effect. */
export interface Integrant {
  _enabled?: boolean;
  parentID?: string;
  type?: string;
  name?: string;
  category?: string;
  proficiency?: string;
  proficiencyLevel?: string;
  shieldData?: unknown;
  equipData?: { equippable?: boolean; equipped?: boolean };
  bonusCategory?: unknown;
  bonusName?: string;
  bonusDetails?: string;
  cascades?: unknown;
  situation?: unknown;
  _attuned?: boolean;
  _active?: boolean;
  /** The formula that an Effect adds to a roll. */
  diceValue?: unknown;
  /** The level of Exhaustion, or what is left of a Resource: a number, or "full". */
  value?: unknown;
  maxValueFormula?: { flatValue?: unknown };
  /** `{ "Long Rest": { type: "Full" } }`, or just "Full" with the rest's name in `recovery`. */
  recoveryRate?: string | Record<string, { type?: unknown } | null>;
  recovery?: unknown;
}

/** The attribute `store`: the sheet's data. Unlike its items, it can be read synchronously. */
export interface SheetStore {
  hitpoints?: {
    currentHP?: unknown;
    tempHP?: unknown;
    deathSaves?: { successes?: unknown; failures?: unknown; open?: unknown };
  };
  integrants?: { integrants?: Record<string, Integrant | null> };
  npc?: { gear?: unknown; acNotes?: unknown };
  rest?: { usedHitDiceData?: Record<string, { usedHitDice?: unknown } | null> };
  settings?: { layoutState?: string; rolls?: { privacy?: string } };
  spellSlots?: { currentByLevel?: Record<string, unknown> };
}

/** Returns `undefined` for a character whose sheet has never been opened. */
export function readSheetStore(
  characterId: string,
  changedAttribute?: Roll20Object,
): SheetStore | undefined {
  const rawValue = findAttribute(characterId, "store", changedAttribute)?.get("current");
  const store = typeof rawValue === "string" ? parseJson(rawValue) : rawValue;
  return isJsonObject(store) ? store : undefined;
}

/** The values in `store` that the script writes. `open` is 1 while the boxes are displayed. */
export type WritableStoreValues = Record<"tempHp" | "successes" | "failures" | "open", number>;

export function getWritableValues({ hitpoints }: SheetStore): WritableStoreValues {
  const { successes, failures, open } = hitpoints?.deathSaves ?? {};
  return {
    tempHp: toHp(hitpoints?.tempHP) ?? 0,
    successes: toHp(successes) ?? 0,
    failures: toHp(failures) ?? 0,
    open: Number(open === true),
  };
}

export function withWritableValues(
  store: SheetStore,
  { tempHp, ...boxes }: Partial<WritableStoreValues>,
): SheetStore {
  const hitpoints = { ...store.hitpoints };
  if (tempHp !== undefined) hitpoints.tempHP = tempHp;
  if (Object.keys(boxes).length) {
    const { successes, failures, open } = { ...getWritableValues(store), ...boxes };
    hitpoints.deathSaves = { ...hitpoints.deathSaves, successes, failures, open: open === 1 };
  }
  return { ...store, hitpoints };
}

/** Returns the parts of `store` that change in combat: small enough to compare every 50 ms. */
export const getVolatileStoreParts = ({ hitpoints, rest, spellSlots }: SheetStore): object => ({
  hitpoints,
  rest,
  spellSlots,
});

/** Returns the rest of `store`, which determines maximum HP, bonuses and gear: 100 KB or more. */
export function getCharacterBuild(store: SheetStore): object {
  const hitpoints = { ...store.hitpoints, currentHP: 0, tempHP: 0, deathSaves: 0 };
  return { ...store, hitpoints, rest: 0, spellSlots: 0 };
}

export function getUsedHitDice({ rest }: SheetStore): number {
  return sum(
    Object.values(rest?.usedHitDiceData ?? {}).map((pool) => toHp(pool?.usedHitDice) ?? 0),
  );
}

const SPELL_LEVEL_KEYS = "FIRST SECOND THIRD FOURTH FIFTH SIXTH SEVENTH EIGHTH NINTH".split(" ");

export function getRemainingSpellSlots(
  { spellSlots }: SheetStore,
  level: number,
): number | undefined {
  return toHp(spellSlots?.currentByLevel?.[SPELL_LEVEL_KEYS[level - 1]!]);
}

/** Whether it is an inactive condition or effect, an unattuned attunement or an unequipped item. */
function isInactive({ type, _active, _attuned, equipData }: Integrant): boolean {
  if (type === "Condition" || type === "Effect") return !_active;
  if (type === "Attunement") return !_attuned;
  return !!equipData && equipData.equippable !== false && !equipData.equipped;
}

/**
 * Returns the integrants of `type` that are active and have only active ancestors: unequipped chain
 * mail keeps its Roll Bonus in `store`. An "Item" is returned even if it is unequipped.
 */
export function findActiveIntegrants(
  { integrants }: SheetStore,
  type: string,
): (Integrant & { id: string })[] {
  const integrantsById = integrants?.integrants ?? {};
  const isDisabled = (integrant: Integrant): boolean =>
    integrant._enabled === false || (type !== "Item" && isInactive(integrant));
  return Object.entries(integrantsById).flatMap(([id, integrant]) => {
    if (integrant?.type !== type) return [];
    const chain = new Set([integrant]);
    for (const { parentID = "" } of chain)
      if (integrantsById[parentID]) chain.add(integrantsById[parentID]);
    return [...chain].some(isDisabled) ? [] : [{ ...integrant, id }];
  });
}

export function getStoreGear(store: SheetStore): Gear {
  const getProficiencies = (category: string): string[] =>
    findActiveIntegrants(store, "Proficiency")
      .filter((integrant) => integrant.category === category)
      .map((integrant) => String(integrant.proficiency ?? integrant.name));
  const shields = findActiveIntegrants(store, "Item")
    .filter(({ shieldData, name }) => shieldData ?? isShieldItem(String(name), ""))
    .map(({ id, name, equipData }) => ({
      itemId: id,
      ...parseShieldName(String(name)),
      wielded: !!equipData?.equipped,
    }));
  return {
    shields: [...shields, ...parseStatBlockShields([store.npc?.gear, store.npc?.acNotes].join())],
    proficient: mayUseShields(getProficiencies("Armor")),
    tools: getProficiencies("Tool").flatMap(withEnglishToolNames),
  };
}
