import {
  ABILITIES,
  DEATH_SAVE_BOXES,
  formatSigned,
  getSkillAbility,
  SKILLS,
  SPELL_LEVELS,
} from "./buttons.ts";
import type { Attribute, PropertyValue, PropertyValues } from "./objects.ts";
import type { Roll20 } from "./roll20.ts";
import { BONUS_FORMULAS_2014 } from "./totals.ts";

const createDefaults = (names: string[], value: string) =>
  Object.fromEntries(names.map((name) => [name, value]));

const BLANK_FIELDS = [
  ...["hp", "hp_temp", "hit_dice", "exhaustion_level", "npc_challenge", "npc_ac", "npc_actype"],
  ...["jack_bonus", "global_save_mod", "global_skill_mod", "global_attack_mod"],
  ...["global_damage_mod_roll", "global_damage_mod_crit", "global_damage_mod_type"],
];

/** A stat block's skills and saves are formulas until the sheet's workers first write them. */
const FORMULA_DEFAULTS = [
  ...SKILLS.map((skill) => [`npc_${skill}`, `@{${getSkillAbility(skill)}_mod}`]),
  ...ABILITIES.map((ability) => [`npc_${ability.slice(0, 3)}_save`, `@{${ability}_mod}`]),
];

const ZERO_FIELDS = [
  ...["npc", "initmod", "initiative_bonus", "death_save_bonus", "spell_save_dc"],
  ...["halflingluck_flag", "jack_of_all_trades"],
  ...SKILLS.flatMap((skill) => [`${skill}_bonus`, `${skill}_prof`]),
  ...ABILITIES.flatMap((ability) => [`${ability}_mod`, `${ability}_save_bonus`]),
  ...SPELL_LEVELS.flatMap((level) => [`lvl${level}_slots_total`, `lvl${level}_slots_expended`]),
  ...DEATH_SAVE_BOXES,
];

/** The value of a field that was never edited. It has no attribute, and its maximum is blank. */
export const FIELD_DEFAULTS_2014: Record<string, string> = {
  ...createDefaults(BLANK_FIELDS, ""),
  ...createDefaults(ZERO_FIELDS, "0"),
  ...createDefaults(ABILITIES, "10"),
  ...Object.fromEntries(FORMULA_DEFAULTS),
  level: "1",
  pb: "2",
  ac: "10",
  hitdietype: "8",
  hitdie_final: "@{hitdietype}",
  initiative_style: "@{d20}",
};

/** Maps `field` to an attribute and a value type: "hp_max" is the `max` of "hp". */
export function parseFieldName(field: string): [name: string, valueType: "current" | "max"] {
  return field.endsWith("_max") ? [field.slice(0, -4), "max"] : [field, "current"];
}

export function readField2014(game: Roll20, characterId: string, field: string): string {
  const [name, valueType] = parseFieldName(field);
  const defaultValue = valueType === "max" ? "" : FIELD_DEFAULTS_2014[name];
  return String(game.findAttribute(characterId, name)?.props[valueType] ?? defaultValue);
}

type WorkerValues = Record<"ac" | "spell_save_dc", number>;

/** The AC and DC before modifiers, derived from each character's initial fields. */
const baseValuesByCharacter = new WeakMap<object, WorkerValues>();

/** Reads a checkbox as 0 or 1. A checked one holds a formula, such as "(@{pb})". */
function readNumber(game: Roll20, characterId: string, name: string): number {
  const text = String(
    game.findAttribute(characterId, name)?.props.current ?? FIELD_DEFAULTS_2014[name] ?? "",
  );
  return /_prof$|^jack_of_all_trades$|^init_tiebreaker$/.test(name)
    ? Number(text !== "" && text !== "0")
    : Number(text) || 0;
}

const formatJackBonus = (bonus: number): string => (bonus ? formatSigned(bonus) : "");

/** Recomputes each total that depends on `fields` and is not itself in `fields`. */
function updateTotals(
  game: Roll20,
  characterId: string,
  fields: string[],
  write: (name: string, value: PropertyValue) => void,
): void {
  const changedFields = new Set(fields);
  for (const { name, inputs, compute } of BONUS_FORMULAS_2014) {
    if (changedFields.has(name) || !inputs.some((input) => changedFields.has(input))) continue;
    // A monster's level is its caster level.
    if (name === "pb" && readField2014(game, characterId, "npc") === "1") continue;
    const value = compute(...inputs.map((input) => readNumber(game, characterId, input)));
    if (value === readNumber(game, characterId, name)) continue;
    write(name, name === "jack_bonus" ? formatJackBonus(value) : value);
    changedFields.add(name);
  }
}

/**
 * Creates a new character's attributes from `fields`, and the totals derived from them. A field may
 * be a `[current, max]` pair. `fields.version` marks an old sheet that has not been opened, which
 * gets no totals.
 */
export function initializeSheet2014(
  game: Roll20,
  characterId: string,
  fields: PropertyValues,
): void {
  for (const [field, value] of Object.entries(fields)) {
    const [name, valueType] = parseFieldName(field);
    const [initialValue, max] = [value]
      .flat()
      .map((part) => game.toInputValue(part as PropertyValue));
    const attribute =
      game.findAttribute(characterId, name) ??
      game.create("attribute", { characterid: characterId, name });
    Object.assign(attribute.props, { [valueType]: initialValue }, max !== undefined && { max });
  }
  // Fixtures refer to objects by id, so these attributes must not allocate one from the sequence.
  const createAttribute = (name: string, current: PropertyValue) =>
    game.create("attribute", { characterid: characterId, name, current }, `${characterId}-${name}`);
  if (!fields.version) updateTotals(game, characterId, Object.keys(fields), createAttribute);
  const modifiers = sumModifiers(game, characterId);
  const getBaseValue = (field: keyof WorkerValues) =>
    Number(readField2014(game, characterId, field)) - modifiers[field];
  baseValuesByCharacter.set(game.find("character", characterId)!, {
    ac: getBaseValue("ac"),
    spell_save_dc: getBaseValue("spell_save_dc"),
  });
}

/** Returns the AC bonus of equipped items and active buffs, and the spell DC's modifier. */
function sumModifiers(game: Roll20, characterId: string): WorkerValues {
  const readAttribute = (name: string) =>
    game.findAttribute(characterId, name)?.props.current as PropertyValue | undefined;
  const acBonuses = game.getAttributes(characterId).map(({ props: { name, current } }) => {
    if (name.endsWith("_global_ac_val"))
      return readAttribute(name.replace(/val$/, "active_flag")) === "1" ? Number(current) : 0;
    const isEquipped =
      name.endsWith("_itemmodifiers") &&
      readAttribute(name.replace(/itemmodifiers$/, "equipped")) !== "0";
    return isEquipped ? Number(/AC:? \+?(\d+)/.exec(String(current))?.[1] ?? 0) : 0;
  });
  const ac = acBonuses.reduce((sum, bonus) => sum + bonus, 0);
  return { ac, spell_save_dc: Number(readAttribute("spell_dc_mod") ?? 0) };
}

/** For each field that the workers write, a pattern for the attributes that trigger the write. */
const WORKER_TRIGGERS = {
  ac: /_(equipped|itemmodifiers|global_ac_val|global_ac_active_flag)$/,
  spell_save_dc: /^spell_dc_mod$/,
};

/** Recomputes the fields that depend on `attribute`, overwriting any value that was set there. */
export function runSheetWorkers(game: Roll20, attribute: Attribute, previousValue: unknown): void {
  const { _characterid: characterId, name, current } = attribute.props;
  const baseValues = baseValuesByCharacter.get(game.find("character", characterId) ?? {});
  if (!baseValues || previousValue === current) return;
  const writeField = (field: string, value: PropertyValue) =>
    game.editAttribute(
      characterId,
      field,
      { current: value },
      { raisesEvent: game.quirks.workersRaiseEvents },
    );
  const hasCustomAc = () =>
    game.findAttribute(characterId, "custom_ac_flag")?.props.current === "2";

  updateTotals(game, characterId, [name], writeField);
  for (const field of ["ac", "spell_save_dc"] as const) {
    if (!WORKER_TRIGGERS[field].test(name) || (field === "ac" && hasCustomAc())) continue;
    writeField(field, baseValues[field] + sumModifiers(game, characterId)[field]);
  }
}
