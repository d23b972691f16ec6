import { getAttributes } from "../../roll20/characters.ts";
import { getTextProperty } from "../../roll20/objects.ts";
import type { Gear } from "../../rules/shield-block/shield.ts";
import { sum } from "../../util/number.ts";
import {
  isShieldItem,
  mayUseShields,
  mentionsArmor,
  parseShieldName,
  parseStatBlockShields,
  withEnglishToolNames,
} from "../shields.ts";

const ROW_FIELD_PATTERN =
  /^repeating_(inventory|proficiencies|tool)_(.+)_(itemname|itemmodifiers|equipped|name|prof_type|toolname)$/i;
const SIMPLE_PROFICIENCIES_FIELD = "other_proficiencies_and_languages";

export const isGearField = (name: string): boolean =>
  ROW_FIELD_PATTERN.test(name) || name === "npc_actype" || name === SIMPLE_PROFICIENCIES_FIELD;

export const getEquippedFieldName = (itemId: string): string =>
  `repeating_inventory_${itemId}_equipped`;

type GearRow = Record<string, string | undefined>;

const parseItemType = ({ itemmodifiers = "" }: GearRow): string =>
  /item type ?:([^,]*)/i.exec(itemmodifiers)?.[1] ?? "";

/** Returns 3 for "Item Type: Shield, AC: 2, AC +1". */
const parseAcBonus = (modifiers: string): number =>
  sum(
    [...modifiers.matchAll(/\bac ?:? ?([+-]?) ?(\d\d?)/gi)].map(([, sign, digits]) =>
      Number(sign! + digits),
    ),
  );

/** Returns the repeating rows, and the gear fields that belong to no row. */
function readGearFields(characterId: string): { rows: GearRow[]; fields: GearRow } {
  const rowsById = new Map<string, GearRow>();
  const fields: GearRow = {};
  for (const attribute of getAttributes(characterId)) {
    const name = getTextProperty(attribute, "name");
    if (!isGearField(name)) continue;
    const value = getTextProperty(attribute, "current").trim();
    const [, section, rowId, field] = ROW_FIELD_PATTERN.exec(name) ?? [];
    if (!rowId || !field) fields[name] = value;
    else
      rowsById.set(rowId, { ...rowsById.get(rowId), section, rowId, [field.toLowerCase()]: value });
  }
  return { rows: [...rowsById.values()], fields };
}

function getInventoryShields(rows: GearRow[]): Gear["shields"] {
  return rows
    .filter(
      (row) => row.section === "inventory" && isShieldItem(row.itemname ?? "", parseItemType(row)),
    )
    .map(({ rowId, itemname = "", itemmodifiers = "", equipped }) => ({
      itemId: rowId!,
      ...parseShieldName(itemname),
      // An item that was never unequipped has no `equipped` attribute.
      wielded: equipped !== "0",
      ac: parseAcBonus(itemmodifiers),
    }));
}

/** Reads every attribute of the character, so callers cache the result. */
export function readGear(characterId: string): Gear {
  const { rows, fields } = readGearFields(characterId);
  const proficiencies = [
    ...rows.flatMap((row) => row.toolname ?? row.name ?? []),
    ...(fields[SIMPLE_PROFICIENCIES_FIELD] ?? "").split(/[\n,;]/),
  ];
  const armorProficiencies = [
    ...rows.filter((row) => /armor/i.test(row.prof_type ?? "")).map((row) => row.name ?? ""),
    ...proficiencies.filter(mentionsArmor),
  ];
  return {
    shields: [...getInventoryShields(rows), ...parseStatBlockShields(fields.npc_actype ?? "")],
    proficient: mayUseShields(armorProficiencies.filter(Boolean)),
    tools: proficiencies.flatMap(withEnglishToolNames),
  };
}
