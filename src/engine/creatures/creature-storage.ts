import type { Creature, DeathRuleName } from "../../rules/creature.ts";
import { type CreatureRecord, recordSharedFields } from "../../rules/history/history.ts";
import { saveCreatureRecord } from "../../state/creatures.ts";
import { getLatestId } from "../../state/ids.ts";
import type { CreatureRuleBinding } from "./creature-rules.ts";
import type { CreatureHandle } from "./handles.ts";
import { findSiblingChanges, publishSharedFields } from "./shared-fields.ts";

/** Saves one creature's record, and syncs its shared fields with the character's other tokens. */
export class CreatureStorage {
  /** Whether `save` has changed a shared field, which the character's other tokens must merge. */
  hasPublishedChanges = false;
  private lastSaved: Creature;

  constructor(
    private readonly handle: CreatureHandle,
    private readonly rules: CreatureRuleBinding,
    stored: Creature,
  ) {
    this.lastSaved = stored;
  }

  get storedRuleName(): DeathRuleName {
    return this.lastSaved.rule;
  }

  /** Returns `record` with the shared fields that another of the hero's tokens has changed. */
  mergeSiblingChanges(record: CreatureRecord): CreatureRecord {
    const isShared =
      this.handle.usesSheetHp || this.rules.getRuleName(record.creature) !== "monster";
    const changes = isShared && findSiblingChanges(this.handle, this.lastSaved);
    if (!changes) return record;
    this.lastSaved = { ...this.lastSaved, ...changes };
    return recordSharedFields(record, changes, getLatestId());
  }

  save(record: CreatureRecord): void {
    const { creature } = record;
    saveCreatureRecord(this.handle.id, record);
    const isShared = this.rules.getRuleName(creature) !== "monster";
    if (isShared && publishSharedFields(this.handle, this.lastSaved, creature))
      this.hasPublishedChanges = true;

    this.lastSaved = creature;
  }
}
