import { SPELL_LEVELS } from "./buttons.ts";
import type { Character, PropertyValue } from "./objects.ts";
import type { Roll20 } from "./roll20.ts";

/** The interval between a player's edits of two fields. */
const FIELD_EDIT_INTERVAL_MS = 200;

type FieldEdit = [field: string, value: PropertyValue];

const createNumberReader = (game: Roll20, character: Character) => (field: string) =>
  Number(game.readField(character.id, field)) || 0;

/**
 * A rest on the sheet sends no chat message. The 2024 sheet's dialog applies all `edits` in one
 * change. The 2014 sheet has no rest button, so its player edits the fields in sequence.
 */
function applyRestEdits(game: Roll20, character: Character, edits: FieldEdit[]): void {
  const sheet = game.sheets2024.get(character.id);
  if (sheet) return sheet.editFields(Object.fromEntries(edits));
  const readNumber = createNumberReader(game, character);
  const changes = edits.filter(([field, value]) => readNumber(field) !== value);
  for (const [index, [field, value]] of changes.entries()) {
    const input = field === "hp_temp" ? "" : value;
    game.runAfter(index * FIELD_EDIT_INTERVAL_MS, () => game.editSheet(character, field, input));
  }
}

export function takeShortRest(game: Roll20, character: Character, hitDice = 1): void {
  const readNumber = createNumberReader(game, character);
  const spentCount = Math.min(hitDice, readNumber("hit_dice"));
  if (spentCount <= 0) return applyRestEdits(game, character, []);
  const sides = game.sheets2024.get(character.id)?.hitDieSides ?? readNumber("hitdietype");
  const faces = Array.from({ length: spentCount }, () => game.dice.roll(sides));
  const modifier = readNumber("constitution_mod");
  const healing = faces.reduce((sum, face) => sum + Math.max(0, face + modifier), 0);
  applyRestEdits(game, character, [
    ["hit_dice", readNumber("hit_dice") - spentCount],
    ["hp", Math.min(readNumber("hp_max"), readNumber("hp") + healing)],
  ]);
}

export function takeLongRest(game: Roll20, character: Character): void {
  const readNumber = createNumberReader(game, character);
  const is2024 = game.sheets2024.has(character.id);
  const maxHitDice = readNumber("hit_dice_max");
  const regainsHalf = !is2024 || game.quirks.longRestRegainsHalf;
  const regainedCount = regainsHalf ? Math.max(1, Math.floor(maxHitDice / 2)) : maxHitDice;
  // The field counts slots used on the 2024 sheet, and slots remaining on the 2014 sheet.
  const slotEdits = SPELL_LEVELS.map((level): FieldEdit => [
    `lvl${level}_slots_expended`,
    is2024 ? 0 : readNumber(`lvl${level}_slots_total`),
  ]);
  applyRestEdits(game, character, [
    ["hp", readNumber("hp_max")],
    ["hp_temp", 0],
    ["hit_dice", Math.min(maxHitDice, readNumber("hit_dice") + regainedCount)],
    ...slotEdits,
  ]);
}
