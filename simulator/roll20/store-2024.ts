import { ABILITIES, DEATH_SAVE_BOXES, SKILLS, SPELL_LEVELS, toTitleCase } from "./buttons.ts";
import type { PropertyValue, PropertyValues } from "./objects.ts";
import type { Quirks } from "./quirks.ts";
import { BONUS_FORMULAS_2024 } from "./totals.ts";

export interface DeathSaves {
  successes: number;
  failures: number;
  /** Whether the boxes are visible. */
  open: boolean;
}

export interface Integrant extends PropertyValues {
  valueFormula?: { flatValue: PropertyValue };
}

/** The 2024 sheet's data, which it keeps in the attribute `store`. */
export interface SheetStore2024 {
  hitpoints: { currentHP: number; tempHP: number; temp?: unknown; deathSaves?: DeathSaves };
  integrants: { integrants: Record<string, Integrant> };
  npc: { gear: string; acNotes: string };
  rest: { usedHitDiceData: { Fighter10: { dieSize: number; usedHitDice: number } } };
  /** `rolls.mode` applies to every d20 that the sheet rolls. */
  settings: {
    layoutState: string;
    rolls: { privacy: string; mode: "Automatic" | "Advantage" | "Disadvantage" };
  };
  spellSlots: { currentByLevel: Record<string, number> };
}

/** Any other field is one of the named values. */
export interface Fields2024 extends PropertyValues {
  hp?: number;
  hp_max?: PropertyValue;
  hp_temp?: number;
  npc?: PropertyValue;
  hit_dice?: number;
  hitDiceUsed?: number;
  /** Spell slots by level. */
  slots?: Record<string, [remaining: number, total: number]>;
  integrants?: Record<string, Integrant>;
  gear?: string;
}

/** Values that the real sheet derives from its integrants. A test may set them directly. */
const DERIVED_DEFAULTS: Record<string, PropertyValue> = {
  ...Object.fromEntries(SKILLS.map((skill) => [`${skill}_bonus`, 0])),
  ...Object.fromEntries(ABILITIES.map((ability) => [`${ability}_mod`, 0])),
  ...Object.fromEntries(ABILITIES.map((ability) => [ability, 10])),
  ...{ level: 1, pb: 2, ac: 10, spell_save_dc: 0, death_save_bonus: 0, hit_dice_max: 0 },
  ...{ npc_challenge: "", npc_perception: "", npc_perception_flag: 0 },
  ...{ initiative_bonus: 0, init_tiebreaker: 0, initiative_style: "" },
};
const SLOT_FIELDS = SPELL_LEVELS.map((level) => `lvl${level}_slots_expended`);

export const WRITABLE_FIELDS_2024 = [
  "hp",
  "hp_max",
  "hp_temp",
  "ac",
  "hit_dice",
  ...DEATH_SAVE_BOXES,
  ...SLOT_FIELDS,
];
export const FIELD_NAMES_2024 = [
  ...new Set([...Object.keys(DERIVED_DEFAULTS), "npc", ...WRITABLE_FIELDS_2024]),
];

const ORDINALS = "FIRST SECOND THIRD FOURTH FIFTH SIXTH SEVENTH EIGHTH NINTH".split(" ");
const getSlotLevelKey = (slotField: string) => String(ORDINALS[SLOT_FIELDS.indexOf(slotField)]);
const getBoxCounterKey = (box: string) => (box.includes("succ") ? "successes" : "failures");

/** The sheet creates `deathSaves` on first use. */
export function getOrCreateDeathSaves({ hitpoints }: SheetStore2024): DeathSaves {
  return (hitpoints.deathSaves ??= { successes: 0, failures: 0, open: false });
}

export const isMonster = (store: SheetStore2024): boolean =>
  store.settings.layoutState === "Stat Block";

/** One character's named values, as views of a store. */
export class ComputedSheetValues {
  readonly #quirks: Quirks;
  readonly #fields: Fields2024;

  constructor(quirks: Quirks, fields: Fields2024) {
    this.#quirks = quirks;
    this.#fields = fields;
  }

  createStore(): SheetStore2024 {
    const { hp = 0, hp_max = 0, hp_temp = 0, npc = 0, hit_dice, ...otherFields } = this.#fields;
    const { hitDiceUsed = 0, slots = {}, integrants, gear = "" } = otherFields;
    const remainingSlots = ORDINALS.map((name, index) => [name, slots[index + 1]?.[0] ?? 0]);
    const store: SheetStore2024 = {
      hitpoints: { currentHP: Math.max(0, hp), tempHP: hp_temp },
      integrants: { integrants: { ...integrants } },
      npc: { gear, acNotes: "" },
      rest: { usedHitDiceData: { Fighter10: { dieSize: 10, usedHitDice: hitDiceUsed } } },
      settings: { layoutState: "", rolls: { privacy: "public", mode: "Automatic" } },
      spellSlots: { currentByLevel: Object.fromEntries(remainingSlots) },
    };
    this.set(store, "hp_max", hp_max);
    this.set(store, "npc", npc);
    if (hit_dice !== undefined) this.set(store, "hit_dice", hit_dice);
    return store;
  }

  #getSlotCapacity(slotField: string): number {
    return this.#fields.slots?.[slotField.charAt("lvl".length)]?.[1] ?? 0;
  }

  #getDerivedValue(store: SheetStore2024, name: string): PropertyValue | undefined {
    const editedValue = store.integrants.integrants[`custom-${name}`]?.valueFormula?.flatValue;
    const explicitValue = editedValue ?? (this.#fields[name] as PropertyValue | undefined);
    return explicitValue ?? this.#computeTotal(store, name) ?? DERIVED_DEFAULTS[name];
  }

  #computeTotal(store: SheetStore2024, name: string): number | undefined {
    const total = BONUS_FORMULAS_2024.find((formula) => formula.name === name);
    if (!total) return undefined;
    const readNumber = (input: string) => Number(this.#getDerivedValue(store, input)) || 0;
    const level = Object.values(store.integrants.integrants).find(
      ({ type, proficiency }) =>
        type === "Proficiency" && `${proficiency} Bonus` === toTitleCase(name),
    )?.proficiencyLevel;
    const multiplier = ["Proficient", "Expertise"].indexOf(String(level)) + 1;
    return (
      total.compute(...total.inputs.map(readNumber)) + (multiplier && multiplier * readNumber("pb"))
    );
  }

  #getUsedSlotCount({ spellSlots }: SheetStore2024, slotField: string): number {
    const remaining = spellSlots.currentByLevel[getSlotLevelKey(slotField)] ?? 0;
    return this.#getSlotCapacity(slotField) - remaining;
  }

  get(store: SheetStore2024, name: string): PropertyValue | undefined {
    const { hitpoints, rest } = store;
    const getDerived = (field: string) => this.#getDerivedValue(store, field);
    if (name === "hp") return hitpoints.currentHP;
    if (name === "hp_temp") return hitpoints.tempHP;
    // Some real monsters read 1, but a Lich reads 0, so `npc` does not identify a monster.
    if (name === "npc") return 0;
    if (name === "hit_dice")
      return Number(getDerived("hit_dice_max")) - rest.usedHitDiceData.Fighter10.usedHitDice;
    if (DEATH_SAVE_BOXES.includes(name))
      return Number((hitpoints.deathSaves?.[getBoxCounterKey(name)] ?? 0) >= Number(name.at(-1)));
    if (SLOT_FIELDS.includes(name)) return this.#getUsedSlotCount(store, name);
    if (name === "pb" && isMonster(store)) return 0;
    if (name === "perception_bonus" && getDerived("npc_perception_flag"))
      return getDerived(this.#quirks.monsterSkillInBonus ? "npc_perception" : "wisdom_mod");
    return getDerived(name);
  }

  set(store: SheetStore2024, name: string, value: unknown): void {
    const { hitpoints, integrants, rest, settings, spellSlots } = store;
    const number = Number(value) || 0;
    if (name === "hp") hitpoints.currentHP = Math.max(0, number);
    else if (name === "hp_temp") {
      hitpoints.tempHP = this.#quirks.tempStopsAtZero ? Math.max(0, number) : number;
      // The sheet also stores the value in an integrant, which a script's write to `tempHP` does
      // not update.
      const valueFormula = { flatValue: hitpoints.tempHP };
      integrants.integrants.temp = { type: "Hit Points", hitpointType: "Temporary", valueFormula };
    } else if (name === "npc") settings.layoutState = number ? "Stat Block" : "Compact";
    else if (name === "hit_dice")
      rest.usedHitDiceData.Fighter10.usedHitDice = Number(this.get(store, "hit_dice_max")) - number;
    else if (DEATH_SAVE_BOXES.includes(name))
      getOrCreateDeathSaves(store)[getBoxCounterKey(name)] = Number(name.at(-1)) - (number ? 0 : 1);
    else if (SLOT_FIELDS.includes(name))
      spellSlots.currentByLevel[getSlotLevelKey(name)] = this.#getSlotCapacity(name) - number;
    else integrants.integrants[`custom-${name}`] = createIntegrant(name, value as PropertyValue);
  }
}

function createIntegrant(name: string, value: PropertyValue): Integrant {
  const flatValue = typeof DERIVED_DEFAULTS[name] === "string" ? value : Number(value) || 0;
  const custom = { _enabled: true, name: "", source: "Custom", valueFormula: { flatValue } };
  if (name === "hp_max")
    return { ...custom, type: "Hit Points", hitpointType: "Maximum", calculation: "Modify" };
  return { ...custom, type: name === "ac" ? "Armor Class" : "Roll Bonus" };
}
