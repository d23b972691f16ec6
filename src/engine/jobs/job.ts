import { SANDBOX_WARNING } from "../../cards/notices.ts";
import { GM_AUDIENCE } from "../../roll20/chat.ts";
import { isHero } from "../../rules/creature.ts";
import type { Sheet } from "../../sheets/sheet.ts";
import {
  createRecordCheckpoint,
  getCreatureRecord,
  hasCreatureRecord,
} from "../../state/creatures.ts";
import { getGameMetadata, updateGameMetadata } from "../../state/settings.ts";
import { mayBeHero } from "../creatures/audience.ts";
import {
  type CreatureHandle,
  type CreaturePredicate,
  doesCreatureExist,
  findManagedHandles,
} from "../creatures/handles.ts";
import type { LoadedCreature } from "../creatures/loaded-creature.ts";
import { readCreature } from "../creatures/read-creature.ts";
import { findStoredSiblings } from "../creatures/shared-fields.ts";
import {
  applyExternalEdits,
  dequeueEdits,
  getHpValuesBeforeEdits,
} from "../input/external-edits.ts";
import { recordRecentHealingOrRest } from "../input/sheet-edits.ts";
import { scheduleLongRestPrompt } from "../messages/long-rest-prompt.ts";
import type { Outbox } from "../messages/outbox.ts";
import { importExistingBoxes } from "../output/boxes.ts";
import { clearTokenDisplay, writeCreature } from "../output/write-creature.ts";

type BeforeEditsCallback = (loaded: LoadedCreature) => void;

/**
 * One synchronous unit of work. Loading a creature applies its external edits, the task then
 * applies its own actions, and `commit` writes the results and adds the rule events to `outbox`.
 */
export class Job {
  /** Set if the task awaits a sheet, and continues in a later job with the same `outbox`. */
  isContinued = false;
  /** Whether to refresh each sheet's cache and read monsters' gear too, as for a command. */
  private readonly rereadsGear: boolean;
  /** The value is undefined for a handle that is no creature. */
  private readonly loadedById = new Map<string, LoadedCreature | undefined>();
  /** By record id, a function that restores the record. */
  private readonly checkpoints = new Map<string, () => void>();

  constructor(
    readonly outbox: Outbox,
    { rereadsGear = false } = {},
  ) {
    this.rereadsGear = rereadsGear;
  }

  private get loadedCreatures(): LoadedCreature[] {
    return [...this.loadedById.values()].filter((loaded) => loaded !== undefined);
  }

  /**
   * Returns the creature with all its external edits applied, or undefined if `handle` is no
   * creature. `beforeEdits` is called before the edits are applied.
   */
  loadCreature(
    handle: CreatureHandle,
    beforeEdits?: BeforeEditsCallback,
  ): LoadedCreature | undefined {
    if (this.loadedById.has(handle.id)) return this.loadedById.get(handle.id);
    // The token or character may have been deleted while the job was queued.
    return doesCreatureExist(handle) ? this.loadExistingCreature(handle, beforeEdits) : undefined;
  }

  /** As `loadCreature`, for a `handle` that this job has just resolved and has not loaded. */
  loadExistingCreature(
    handle: CreatureHandle,
    beforeEdits?: BeforeEditsCallback,
  ): LoadedCreature | undefined {
    if (this.rereadsGear && !this.hasLoadedSheet(handle.sheet)) handle.sheet.refreshCache();

    const hpValues = handle.hitPoints.detectChangesAndRead();
    const edits = dequeueEdits(handle);
    const { role, shield } = getCreatureRecord(handle.id).creature;
    const isHpEdited = edits.some((edit) => edit.type === "hp" && edit.from !== null);
    if (isHpEdited || mayBeHero(handle) || role || shield) handle.sheet.prefetch?.();

    const loaded = readCreature(handle, getHpValuesBeforeEdits(hpValues, edits), {
      readsMonsterGear: this.rereadsGear,
    });
    this.loadedById.set(handle.id, loaded);
    if (!loaded) {
      this.resetNonCreature(handle);
      return undefined;
    }

    this.setCheckpoint(handle);
    if (loaded.storage.storedRuleName !== loaded.creature.rule) importExistingBoxes(loaded);
    // A new hero is not stored until `maxHp` is known, since 0 of 0 HP is no knock-down.
    if (hasCreatureRecord(handle.id) || (isHero(loaded.creature) && hpValues.maxHp !== undefined))
      loaded.storage.save(loaded);
    beforeEdits?.(loaded);
    applyExternalEdits(this.outbox, loaded, edits, hpValues);
    // A rollback after a later error in this job must not lose `edits`.
    this.setCheckpoint(handle);
    return loaded;
  }

  loadCreatures(handles: CreatureHandle[]): LoadedCreature[] {
    return [...new Set(handles.flatMap((handle) => this.loadCreature(handle) ?? []))];
  }

  loadManagedCreatures(predicate?: CreaturePredicate): LoadedCreature[] {
    return this.loadCreatures(findManagedHandles(predicate));
  }

  private hasLoadedSheet(sheet: Sheet): boolean {
    return this.loadedCreatures.some(({ handle }) => handle.sheet === sheet);
  }

  /** For a handle that is no creature: drops its external edits, and keeps its stored record. */
  private resetNonCreature({ hitPoints, sheet, tokens }: CreatureHandle): void {
    hitPoints.resetBaseline();
    if (sheet.isUnreadable) this.warnOfSandbox();
    else tokens.forEach(clearTokenDisplay);
  }

  warnOfSandbox(): void {
    if (!getGameMetadata().hasWarnedOfSandbox)
      this.outbox.addLine([GM_AUDIENCE], "Wrong sandbox", SANDBOX_WARNING);
    updateGameMetadata({ hasWarnedOfSandbox: true });
  }

  private setCheckpoint({ id, character }: CreatureHandle): void {
    for (const recordId of [id, character?.id ?? id])
      this.checkpoints.set(recordId, createRecordCheckpoint(recordId));
  }

  /** Copies a character's shared fields, such as the shield, to each of its unlinked tokens. */
  private syncSiblings(): void {
    const characterIds = this.loadedCreatures
      .filter(({ storage }) => storage.hasPublishedChanges)
      .map(({ handle }) => handle.character!.id);
    for (const sibling of this.loadCreatures(findStoredSiblings(characterIds))) {
      sibling.mergeSiblingChanges();
      sibling.storage.save(sibling);
    }
  }

  /** Writes and reports the loaded creatures. The job stays usable, and reloads them on demand. */
  commit(): void {
    this.syncSiblings();
    for (const loaded of this.loadedCreatures) writeCreature(loaded);
    for (const loaded of this.loadedCreatures) {
      recordRecentHealingOrRest(loaded);
      scheduleLongRestPrompt(loaded);
      this.outbox.addCreatureEvents(loaded);
    }
    this.loadedById.clear();
    this.checkpoints.clear();
  }

  /** Restores each record to its checkpoint. Returns the handles whose display needs a rewrite. */
  rollBack(): CreatureHandle[] {
    for (const restoreRecord of this.checkpoints.values()) restoreRecord();
    return this.loadedCreatures.map(({ handle }) => handle);
  }
}
