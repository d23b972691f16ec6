import { findAttribute, readAttribute, writeAttribute } from "../../roll20/characters.ts";
import { getTextProperty } from "../../roll20/objects.ts";
import { parseFormula } from "../../rules/dice/dice.ts";
import type { SheetEffect } from "../../rules/display/effects.ts";
import { LAST_STAND_DC } from "../../rules/last-stand/last-stand.ts";
import type { Gear } from "../../rules/shield-block/shield.ts";
import type { SheetOverride } from "../../state/schema.ts";
import { getSheetWriteRecord } from "../../state/write-records.ts";
import { toHp } from "../../util/number.ts";
import { getSpellSlotsFieldName, SPELL_LEVELS } from "../shared-fields.ts";
import type { OverrideWriter } from "../sheet.ts";
import { STAT_BLOCK_ITEM_ID } from "../shields.ts";
import { expandReferences } from "./bonuses.ts";
import { getEquippedFieldName } from "./gear.ts";
import type { HitDice } from "./hit-dice.ts";

interface ParentSheet {
  isMonster(): boolean;
  getGear(): Gear;
  readHitDice(): HitDice;
  /** Records that the script wrote the attribute `name`, so that it is not an external edit. */
  recordOwnWrite(name: string): void;
}

/**
 * Writes a Last Stand's DC, AC and refills, and unequips shields. Each write yields a
 * `SheetOverride`, from which it can be reverted.
 */
export class OverrideWriter2014 implements OverrideWriter {
  readonly writesAc = true;

  constructor(
    private readonly characterId: string,
    private readonly sheet: ParentSheet,
  ) {}

  private get acFieldName(): string {
    return this.sheet.isMonster() ? "npc_ac" : "ac";
  }

  private get equippedShields(): Gear["shields"] {
    const { shields } = this.sheet.getGear();
    return shields.filter(({ itemId, wielded }) => wielded && itemId !== STAT_BLOCK_ITEM_ID);
  }

  private writeField(name: string, value: string): SheetOverride {
    const originalValue = readAttribute(this.characterId, name);
    writeAttribute(this.characterId, name, { current: value });
    this.sheet.recordOwnWrite(name);
    return { name, originalValue, writtenValue: value };
  }

  private isInEffect({ name, writtenValue }: SheetOverride): boolean {
    const attribute = findAttribute(this.characterId, name);
    return !!attribute && getTextProperty(attribute, "current") === writtenValue;
  }

  /** While a spent hero's AC is overridden with 0, `delta` is added to the original AC. */
  private adjustAc(delta: number): SheetOverride[] {
    const { overrides } = getSheetWriteRecord(this.characterId);
    const acOverride = overrides.ac?.find((override) => this.isInEffect(override));
    const originalAc = toHp(
      acOverride?.originalValue ?? readAttribute(this.characterId, this.acFieldName),
    );
    if (originalAc === undefined) return [];
    const override = this.writeField(this.acFieldName, String(originalAc + delta));
    return [{ ...override, originalValue: String(originalAc) }];
  }

  /**
   * Writes `value` to a shield's `equipped` field, and adds `acDelta` to the AC. The sheet workers
   * would recompute the AC, replacing a typed 21 with their own 16, and would not update a custom
   * AC. So they run only if `acDelta` is 0 (unknown) or a second shield is equipped.
   */
  private writeEquipped(name: string, value: string, acDelta: number): SheetOverride[] {
    const adjustsAcDirectly =
      acDelta !== 0 &&
      this.equippedShields.every(({ itemId }) => getEquippedFieldName(itemId) === name);
    writeAttribute(this.characterId, name, { current: value }, { withWorker: !adjustsAcDirectly });
    this.sheet.recordOwnWrite(name);
    return adjustsAcDirectly ? this.adjustAc(acDelta) : [];
  }

  private unequipShield(effect: SheetEffect): SheetOverride[] {
    // A shield that the GM assigned has no inventory row, so the first equipped one is used.
    const shield =
      this.equippedShields.find(({ itemId }) => effect === `unequip:${itemId}`) ??
      this.equippedShields[0];
    if (!shield) return [];
    const name = getEquippedFieldName(shield.itemId);
    return [
      { name, originalValue: "1", writtenValue: "0" },
      ...this.writeEquipped(name, "0", -(shield.ac ?? 0)),
    ];
  }

  private reequipShield([equippedOverride, acOverride]: SheetOverride[]): void {
    if (!equippedOverride || !this.isInEffect(equippedOverride)) return;
    const acDelta = acOverride
      ? Number(acOverride.originalValue) - Number(acOverride.writtenValue)
      : 0;
    this.writeEquipped(equippedOverride.name, equippedOverride.originalValue, acDelta);
  }

  private refillSpellSlots(level: number): SheetOverride[] {
    const readCount = (name: string): number => toHp(readAttribute(this.characterId, name)) ?? 0;
    // Despite its name, `slots_expended` stores the remaining slots.
    const fieldName = getSpellSlotsFieldName(level);
    const totalSlots = readCount(`lvl${level}_slots_total`);
    return totalSlots > readCount(fieldName)
      ? [this.writeField(fieldName, String(totalSlots))]
      : [];
  }

  private refillHitDice(): SheetOverride[] {
    const { remaining, max } = this.sheet.readHitDice();
    const refilledCount = Math.min(max, remaining + Math.max(1, Math.floor(max / 2)));
    return refilledCount > remaining ? [this.writeField("hit_dice", String(refilledCount))] : [];
  }

  /** The sheet's other resources may be ammunition, which no rest refills. */
  private refillClassResource(): SheetOverride[] {
    const attribute = findAttribute(this.characterId, "class_resource");
    if (!attribute) return [];
    // The maximum is a text field, and can be a formula such as "@{level}".
    const maxText = expandReferences(this.characterId, getTextProperty(attribute, "max"));
    const maxCount = parseFormula(maxText)?.flat ?? 0;
    const remainingCount = toHp(attribute.get("current")) ?? 0;
    return maxCount > Math.max(0, remainingCount)
      ? [this.writeField("class_resource", String(maxCount))]
      : [];
  }

  private refillResources(): SheetOverride[] {
    return [
      ...this.refillHitDice(),
      ...SPELL_LEVELS.flatMap((level) => this.refillSpellSlots(level)),
      ...this.refillClassResource(),
    ];
  }

  async applyOverrides(
    effect: SheetEffect,
    existingOverrides?: SheetOverride[],
  ): Promise<SheetOverride[]> {
    if (effect === "refill") return existingOverrides ?? this.refillResources();
    if (effect !== "dc" && effect !== "ac") return existingOverrides ?? this.unequipShield(effect);
    if (existingOverrides?.some((override) => this.isInEffect(override))) return existingOverrides;
    // If a user has typed AC 18 over the script's 0, then 18 becomes the `originalValue`.
    if (effect === "ac") return [this.writeField(this.acFieldName, "0")];
    return [this.writeField("spell_save_dc", String(LAST_STAND_DC))];
  }

  async revertOverrides(effect: string, overrides: SheetOverride[]): Promise<void> {
    if (effect.startsWith("unequip")) return this.reequipShield(overrides);
    for (const override of overrides)
      if (this.isInEffect(override)) this.writeField(override.name, override.originalValue);
  }
}
