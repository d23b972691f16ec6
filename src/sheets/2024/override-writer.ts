import { writeSheetItem } from "../../roll20/characters.ts";
import { sleep } from "../../roll20/sandbox.ts";
import type { SheetEffect } from "../../rules/display/effects.ts";
import type { SheetOverride } from "../../state/schema.ts";
import { noop } from "../../util/function.ts";
import { toHp } from "../../util/number.ts";
import { reportFailedWrite } from "../edit-queue.ts";
import { getSpellSlotsFieldName, SPELL_LEVELS } from "../shared-fields.ts";
import { type OverrideWriter, SheetTimeoutError } from "../sheet.ts";
import { readNamedSheetValue } from "./items.ts";
import { getRemainingSpellSlots, getUsedHitDice, readSheetStore } from "./store.ts";
import { isResourceOverride, type ResourceWriter } from "./sync/resource-writer.ts";
import { SHEET_TIMEOUTS_MS } from "./sync/timings.ts";

interface ItemWrite {
  name: string;
  value: number;
  /** Reads the value in `store` that the write is expected to change. */
  readStoredValue: () => number;
  timeoutMs: number;
}

/**
 * Refills Hit Dice, spell slots and Resources for a Last Stand, and reverts them if it is undone.
 * The sheet saves all of `store` for each write, so a write waits until the previous one is there.
 */
export class OverrideWriter2024 implements OverrideWriter {
  // A script can write this sheet's AC, but the written AC may persist after the effect ends.
  readonly writesAc = false;
  /** While `true`, a change of Hit Dice is the script's own write, and does not indicate a rest. */
  isWriting = false;

  constructor(
    private readonly characterId: string,
    private readonly resourceWriter: ResourceWriter,
    private readonly detectSheetChanges: () => void,
  ) {}

  private readRemainingSlots(level: number): number {
    return getRemainingSpellSlots(readSheetStore(this.characterId) ?? {}, level) ?? 0;
  }

  /** Returns whether the result of `readStoredValue` changed within `timeoutMs`. */
  private async writeItem({
    name,
    value,
    readStoredValue,
    timeoutMs,
  }: ItemWrite): Promise<boolean> {
    const previousValue = readStoredValue();
    writeSheetItem(this.characterId, name, value).catch(noop);
    let elapsedMs = 0;
    while (readStoredValue() === previousValue && elapsedMs < timeoutMs) {
      await sleep(SHEET_TIMEOUTS_MS.pollInterval);
      elapsedMs += SHEET_TIMEOUTS_MS.pollInterval;
    }
    this.detectSheetChanges();
    return readStoredValue() !== previousValue;
  }

  private async writeHitDice(remainingCount: number): Promise<void> {
    this.isWriting = true;
    const hasChanged = await this.writeItem({
      name: "hit_dice",
      value: remainingCount,
      readStoredValue: () => getUsedHitDice(readSheetStore(this.characterId) ?? {}),
      timeoutMs: SHEET_TIMEOUTS_MS.writeTimeout,
    }).finally(() => (this.isWriting = false));
    if (!hasChanged) throw new SheetTimeoutError();
  }

  private async writeUsedSlots(level: number, usedCount: number): Promise<void> {
    const hasChanged = await this.writeItem({
      name: getSpellSlotsFieldName(level),
      value: usedCount,
      readStoredValue: () => this.readRemainingSlots(level),
      timeoutMs: SHEET_TIMEOUTS_MS.writeTimeout,
    });
    if (!hasChanged) throw new SheetTimeoutError();
  }

  private async refillSlots(level: number, usedCount: number): Promise<SheetOverride[]> {
    if (usedCount === 0) return [];
    const originalCount = this.readRemainingSlots(level);
    await this.writeUsedSlots(level, 0);
    const refilledCount = this.readRemainingSlots(level);
    if (refilledCount <= originalCount) return [];
    const name = getSpellSlotsFieldName(level);
    return [{ name, originalValue: String(originalCount), writtenValue: String(refilledCount) }];
  }

  /** Runs `operation`. If the sheet times out, asks the GM to perform `manualAction`. */
  private async runOrReportTimeout(
    manualAction: string,
    operation: () => Promise<void>,
  ): Promise<void> {
    try {
      await operation();
    } catch (error) {
      if (!(error instanceof SheetTimeoutError)) throw error;
      reportFailedWrite(this.characterId, manualAction);
    }
  }

  async applyOverrides(
    effect: SheetEffect,
    existingOverrides?: SheetOverride[],
  ): Promise<SheetOverride[]> {
    if (existingOverrides || effect !== "refill") return existingOverrides ?? [];
    const overrides: SheetOverride[] = [];
    await this.runOrReportTimeout("refill Hit Dice and spell slots", async () => {
      const names = ["hit_dice", "hit_dice_max", ...SPELL_LEVELS.map(getSpellSlotsFieldName)];
      const values = await Promise.all(
        names.map((name) => readNamedSheetValue(this.characterId, name)),
      );
      const [hitDice, maxHitDice = 0, ...slots] = values.map(toHp);
      if (hitDice !== undefined && hitDice < maxHitDice) {
        await this.writeHitDice(maxHitDice);
        overrides.push({
          name: "hit_dice",
          originalValue: String(hitDice),
          writtenValue: String(maxHitDice),
        });
      }
      for (const level of SPELL_LEVELS)
        overrides.push(...(await this.refillSlots(level, slots[level - 1] ?? 0)));
    });
    return [...overrides, ...(await this.resourceWriter.refill())];
  }

  private async revertOverride({
    name,
    originalValue,
    writtenValue,
  }: SheetOverride): Promise<void> {
    const originalCount = Number(originalValue);
    if (name === "hit_dice") {
      const currentValue = await readNamedSheetValue(this.characterId, name);
      if (currentValue === writtenValue) await this.writeHitDice(originalCount);
      return;
    }
    const level = SPELL_LEVELS.find((candidate) => getSpellSlotsFieldName(candidate) === name) ?? 0;
    const remainingCount = this.readRemainingSlots(level);
    // Overrides stored by version 1.1 have a `writtenValue` of "0" for a full level.
    const isInEffect = writtenValue === String(remainingCount) || writtenValue === "0";
    if (isInEffect && remainingCount > originalCount)
      await this.writeUsedSlots(level, remainingCount - originalCount);
  }

  async revertOverrides(_effect: string, overrides: SheetOverride[]): Promise<void> {
    await this.runOrReportTimeout("put Hit Dice and spell slots back as they were", async () => {
      for (const override of overrides)
        if (!isResourceOverride(override)) await this.revertOverride(override);
    });
    await this.resourceWriter.revert(overrides.filter(isResourceOverride));
  }
}
