import type { RuleEnvironment } from "../../rules/action-context.ts";
import type { Action } from "../../rules/action.ts";
import { type Creature, isManaged } from "../../rules/creature.ts";
import { HistoryWindow } from "../../rules/history/history-window.ts";
import {
  type CreatureRecord,
  getLatestUndoGroupId,
  type HistoryEntry,
  recordEntry,
  type UndoGroup,
} from "../../rules/history/history.ts";
import type { RuleEvent } from "../../rules/rule-event.ts";
import type { Gear } from "../../rules/shield-block/shield.ts";
import { allocateId, getLatestId } from "../../state/ids.ts";
import { getTrackerState, isCombatActive } from "../../state/tracker.ts";
import { isJsonEqual } from "../../util/json.ts";
import { isInCombat } from "../combat/rows.ts";
import { getDisplayName } from "./audience.ts";
import type { CreatureRuleBinding } from "./creature-rules.ts";
import type { CreatureStorage } from "./creature-storage.ts";
import type { CreatureHandle } from "./handles.ts";

/** The actions whose result, or whose later amendment, depends on the combat at the time. */
const COMBAT_DEPENDENT_ACTIONS: Action["type"][] = ["damage", "heal", "roll", "boxes"];

/** One job's working copy of a creature, with the rule events that the job has caused. */
export class LoadedCreature implements CreatureRecord {
  creature: Creature;
  history: UndoGroup[];
  /** The creature, its revision and the game's `latestId` before this job. */
  readonly initial: { creature: Creature; revision: number; latestId: number };
  /** The entry id of the latest `damage` action in this job. */
  latestHitId?: number;
  private readonly eventLog: RuleEvent[] = [];

  constructor(
    readonly handle: CreatureHandle,
    readonly rules: CreatureRuleBinding,
    readonly storage: CreatureStorage,
    { creature, history }: CreatureRecord,
  ) {
    this.creature = creature;
    this.history = history;
    this.initial = { creature, revision: getLatestUndoGroupId(history), latestId: getLatestId() };
  }

  get id(): string {
    return this.handle.id;
  }

  get name(): string {
    return getDisplayName(this.handle);
  }

  get events(): readonly RuleEvent[] {
    return this.eventLog;
  }

  get revision(): number {
    return getLatestUndoGroupId(this.history);
  }

  get historyWindow(): HistoryWindow {
    return new HistoryWindow(this, getTrackerState().epochId);
  }

  get gear(): Gear {
    return this.rules.getGear(this.creature);
  }

  get environment(): RuleEnvironment {
    return this.rules.createEnvironment(this.creature);
  }

  mergeSiblingChanges(): void {
    const { creature, history } = this.storage.mergeSiblingChanges(this);
    this.creature = creature;
    this.history = history;
  }

  /** Replaces the record, logs `events`, and saves the record if it differs. */
  update({ creature, history }: CreatureRecord, events: RuleEvent[]): void {
    const hasChanged = history !== this.history || !isJsonEqual(creature, this.creature);
    this.creature = isManaged(creature) ? this.rules.applyTo(creature) : creature;
    this.history = history;
    this.eventLog.push(...events);
    if (hasChanged) this.storage.save(this);
  }

  /**
   * One Undo reverts all the actions that share an `undoGroupId`. The results in `dice` are used
   * before any die is rolled.
   */
  applyAction(action: Action, undoGroupId = allocateId(), dice: HistoryEntry["dice"] = []): void {
    this.mergeSiblingChanges();
    const dependsOnCombat = COMBAT_DEPENDENT_ACTIONS.includes(action.type);
    const entry = {
      id: allocateId(),
      epochId: getTrackerState().epochId,
      action,
      dice,
      isOutOfCombat: dependsOnCombat && !isInCombat(this.handle),
      isCombatInactive: dependsOnCombat && !isCombatActive(),
    };
    const result = recordEntry(this, entry, undoGroupId, this.environment);
    if (action.type === "damage") this.latestHitId = entry.id;
    this.update(result, result.events);
  }

  /** Restricts the public events so far to the GM and the creature's player. */
  makeEventsPrivate(): void {
    for (const event of this.eventLog) event.visibility ??= "private";
  }

  /** Inserts `event` at `index` for the card, without applying an action. */
  addEvent(event: RuleEvent, index = this.eventLog.length): void {
    this.eventLog.splice(index, 0, event);
  }
}
