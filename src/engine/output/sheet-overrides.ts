// AC, DC and equipment are overridden while an effect lasts, and then reverted. The Hit Dice,
// spell slots and resources that a Last Stand refills are reverted only if it is undone.
import { reportUnhandledError } from "../../roll20/sandbox.ts";
import { hasCondition, isManaged } from "../../rules/creature.ts";
import { getSheetEffects, type SheetEffect } from "../../rules/display/effects.ts";
import { hasEvent } from "../../rules/rule-event.ts";
import type { Gear } from "../../rules/shield-block/shield.ts";
import type { OverrideWriter } from "../../sheets/sheet.ts";
import { updateAutomaticBackup } from "../../state/backup/writer.ts";
import type { SheetOverride } from "../../state/schema.ts";
import { getSheetWriteRecord, updateSheetWriteRecord } from "../../state/write-records.ts";
import type { CreatureHandle } from "../creatures/handles.ts";
import type { LoadedCreature } from "../creatures/loaded-creature.ts";

/** By character id, the last of a chain of override operations. No job awaits these. */
const pendingOperations = new Map<string, Promise<void>>();

const getOverridesByEffect = (characterId: string): Record<string, SheetOverride[]> =>
  getSheetWriteRecord(characterId).overrides;

export const hasSheetOverrides = (characterId: string): boolean =>
  pendingOperations.has(characterId) || Object.keys(getOverridesByEffect(characterId)).length > 0;

/** Runs `operation` after the earlier operations for `characterId` have settled. */
function enqueueOperation(characterId: string, operation: () => Promise<void>): void {
  const promise = (pendingOperations.get(characterId) ?? Promise.resolve())
    .then(operation)
    .catch(reportUnhandledError)
    .finally(() => {
      if (pendingOperations.get(characterId) === promise) pendingOperations.delete(characterId);
    });
  pendingOperations.set(characterId, promise);
}

/** Stores the `overrides` of `effect`, or deletes its entry if `overrides` is undefined. */
function storeOverrides(
  characterId: string,
  effect: string,
  overrides: SheetOverride[] | undefined,
): void {
  const { [effect]: previous, ...otherEffects } = getOverridesByEffect(characterId);
  if (overrides === previous) return;
  updateSheetWriteRecord(characterId, {
    overrides: { ...otherEffects, ...(overrides && { [effect]: overrides }) },
  });
  updateAutomaticBackup();
}

export function syncSheetOverrides(
  characterId: string,
  writer: OverrideWriter,
  { handle, creature, events, initial }: LoadedCreature,
): void {
  const { hadLastStand } = initial.creature;
  const beginsLastStand = !hadLastStand && hasEvent(events, "last-stand");
  const activeEffects = getSheetEffects(creature);
  // The attacks of an earlier Last Stand, which was undone or reset, are not part of this one.
  if (beginsLastStand) updateSheetWriteRecord(handle.id, { criticalAttackKeys: [] });
  enqueueOperation(characterId, async () => {
    for (const [effect, overrides] of Object.entries(getOverridesByEffect(characterId))) {
      // `!hk reset` does not undo a Last Stand, so both the refill and its stored overrides stay.
      const isRefillAfterReset = effect === "refill" && !isManaged(creature);
      if (activeEffects.includes(effect as SheetEffect) || isRefillAfterReset) continue;
      if (effect !== "refill" || hadLastStand) await writer.revertOverrides(effect, overrides);
      storeOverrides(characterId, effect, undefined);
    }
    if (beginsLastStand) storeOverrides(characterId, "refill", undefined);
    for (const effect of activeEffects) {
      const isRefillFinished =
        effect === "refill" && !beginsLastStand && !hasCondition(creature, "last-stand");
      if (isRefillFinished) continue;
      const previous = getOverridesByEffect(characterId)[effect];
      storeOverrides(characterId, effect, await writer.applyOverrides(effect, previous));
    }
  });
}

/** Rewrites an overridden AC or DC that a sheet worker, a user or a script has overwritten. */
export function reapplySheetOverrides(
  characterId: string,
  writer: OverrideWriter | undefined,
): void {
  if (!writer) return;
  enqueueOperation(characterId, async () => {
    for (const [effect, previous] of Object.entries(getOverridesByEffect(characterId))) {
      const overrides = await writer.applyOverrides(effect as SheetEffect, previous);
      storeOverrides(characterId, effect, overrides);
    }
  });
}

/** Returns the sheet's gear. A shield that the script unequipped counts as `wielded`, for Undo. */
export function getEffectiveGear({ character, sheet }: CreatureHandle): Gear {
  const gear = sheet.getGear();
  const overrides = getOverridesByEffect(character?.id ?? "");
  const shields = gear.shields.map((shield) =>
    overrides[`unequip:${shield.itemId}`]?.length ? { ...shield, wielded: true } : shield,
  );
  return { ...gear, shields };
}
