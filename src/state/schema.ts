import * as v from "valibot";
import {
  BoxCounts,
  EMPTY_BOXES,
  Integer,
  NonNegativeInteger,
  PackedCreature,
} from "../rules/creature.ts";
import { D20Roll } from "../rules/dice/dice.ts";
import { UndoGroup } from "../rules/history/history.ts";
import { InitiativeRank } from "../rules/initiative/initiative.ts";
import { Settings } from "../rules/settings.ts";
import { CombatPhase } from "../rules/time/combat-phase.ts";
import { UnsortedChanges } from "../rules/time/reinforcements.ts";
import { TurnLog } from "../rules/time/turn-log.ts";
import { isJsonObject } from "../util/json.ts";

export const FORMAT_VERSION = 6;

const FiniteNumber = v.pipe(v.number(), v.finite());

const StoredCreatureRecord = v.object({
  creature: PackedCreature,
  history: v.optional(v.array(UndoGroup), () => []),
  /** `latestId` when the creature last changed, and when it last went down, got up or died. */
  lastChangeId: v.optional(NonNegativeInteger),
  lastLifeStageChangeId: v.optional(NonNegativeInteger),
});
export type StoredCreatureRecord = v.InferOutput<typeof StoredCreatureRecord>;

/** A temporary sheet value for an effect. `originalValue` is restored when the effect ends. */
const SheetOverride = v.object({
  name: v.string(),
  originalValue: v.string(),
  writtenValue: v.string(),
});
export type SheetOverride = v.InferOutput<typeof SheetOverride>;

/** The values that the script has written to a sheet or expects on it. Defaults are not stored. */
export const SheetWriteRecord = v.object({
  boxes: v.optional(BoxCounts, EMPTY_BOXES),
  /** Whether the boxes were last shown for a hero at 0 HP. */
  isDown: v.optional(v.boolean(), false),
  /** Boxes that were ticked before the script first read the hero, and are not yet counted. */
  preexistingBoxes: v.optional(BoxCounts, EMPTY_BOXES),
  overrides: v.optional(v.record(v.string(), v.array(SheetOverride)), {}),
  /** The number of Hit Dice rolled, minus the number marked as spent on the sheet. */
  hitDiceRolled: v.optional(Integer, 0),
  /** The number of Hit Dice gained by levelling up that the player has not yet added. */
  hitDiceGained: v.optional(NonNegativeInteger, 0),
  /** The attack key of each attack in the Last Stand. Its damage may be a separate roll. */
  criticalAttackKeys: v.optional(v.array(v.string()), () => []),
});
export type SheetWriteRecord = v.InferOutput<typeof SheetWriteRecord>;

/** The markers and bar that the script has set on a token, and so may remove. */
const TokenDisplay = v.object({
  markers: v.array(v.string()),
  shieldBar: v.optional(NonNegativeInteger),
});
export type TokenDisplay = v.InferOutput<typeof TokenDisplay>;

const TrackerState = v.object({
  phase: CombatPhase,
  /** The id allocated when the GM called for initiative, or 0 if no call is active. */
  initiativeCallId: NonNegativeInteger,
  /** The combat state before a rest or time advance. Undoing `undoGroupId` restores it. */
  interrupted: v.optional(
    v.object({
      phase: CombatPhase,
      initiativeCallId: NonNegativeInteger,
      undoGroupId: NonNegativeInteger,
    }),
  ),
  /** `latestId` at the last combat start, combat end and time advance. */
  combatStartId: NonNegativeInteger,
  combatEndId: NonNegativeInteger,
  timeAdvanceId: NonNegativeInteger,
  /** Each row's key. Retained while the tracker is closed. */
  rowKeys: v.array(v.string()),
  /** Each row's initiative; null for a counter, or a row with no number. */
  totals: v.array(v.nullable(FiniteNumber)),
  /** Whether the GM has been warned that rows rotate while Roll20 reports the tracker closed. */
  hasWarnedOfClosedTracker: v.optional(v.boolean()),
  /** By token id, the id allocated when its initiative was rolled in this combat. */
  initiativeRollIds: v.record(v.string(), NonNegativeInteger),
  unsortedChanges: v.optional(UnsortedChanges),
  /** The tie-breakers for the script's own initiative rolls. */
  ranks: v.record(v.string(), InitiativeRank),
  /**
   * The id of the current turn. A rest, a time advance and the start or end of combat also begin a
   * new epoch.
   */
  epochId: NonNegativeInteger,
  turns: TurnLog,
});
export type TrackerState = v.InferOutput<typeof TrackerState>;

const GameMetadata = v.object({
  /** The one-click options last applied, and the time at which they were saved. */
  oneClickOptions: v.record(v.string(), v.string()),
  oneClickSavedAt: FiniteNumber,
  hasWarnedOfSandbox: v.boolean(),
  /** Player-controlled NPCs, such as familiars, for which the GM has had the death saves prompt. */
  promptedNpcIds: v.optional(v.array(v.string())),
});
export type GameMetadata = v.InferOutput<typeof GameMetadata>;

const PendingCommand = v.object({
  content: v.string(),
  who: v.string(),
  playerid: v.string(),
  inlinerolls: v.optional(v.array(v.unknown())),
  flags: v.array(v.tuple([v.string(), v.string()])),
});
export type PendingCommand = v.InferOutput<typeof PendingCommand>;

const ButtonState = v.object({
  usedNonces: v.array(v.tuple([NonNegativeInteger, v.string()])),
  /** Sheet rolls that a button may still use. The button carries the `id`. */
  pendingRolls: v.array(v.object({ id: NonNegativeInteger, rollerId: v.string(), roll: D20Roll })),
  /** Commands that await an answer or GM approval, by the id that their buttons carry. */
  pendingCommands: v.array(v.tuple([NonNegativeInteger, PendingCommand])),
  /** The key of each request to the GM that a repeat would duplicate, and the nonce of its button. */
  requests: v.array(v.tuple([v.string(), NonNegativeInteger])),
});
export type ButtonState = v.InferOutput<typeof ButtonState>;

/** Valibot accepts an array as a record, and so would parse a corrupt section as an empty one. */
const rejectArrays = <Schema extends v.GenericSchema>(schema: Schema) =>
  v.pipe(v.custom(isJsonObject), schema);

export const StoredState = v.object({
  version: v.literal(FORMAT_VERSION),
  /** The last id allocated to a history entry, undo group, epoch, nonce or pending roll. */
  latestId: NonNegativeInteger,
  /**
   * The number of automatic backup writes. A backup with a higher value is newer than this state.
   */
  backupRevision: NonNegativeInteger,
  settings: rejectArrays(Settings),
  /** By character id if the HP is on the sheet, and otherwise by token id. */
  creatures: rejectArrays(v.record(v.string(), StoredCreatureRecord)),
  sheets: rejectArrays(v.record(v.string(), v.partial(SheetWriteRecord))),
  /**
   * By character id, the old HP of a 2024 sheet with a pending write. A restart ignores that HP.
   */
  staleSheetHp: rejectArrays(v.record(v.string(), Integer)),
  tokenDisplays: rejectArrays(v.record(v.string(), TokenDisplay)),
  tracker: TrackerState,
  metadata: GameMetadata,
  buttons: v.optional(ButtonState),
  quarantined: v.array(v.unknown()),
});
export type StoredState = v.InferOutput<typeof StoredState>;

const MAX_TIMESTAMP_MS = Date.UTC(9999, 0);

export const Backup = v.object({
  ...v.pick(StoredState, [
    "version",
    "backupRevision",
    "latestId",
    "settings",
    "sheets",
    "tokenDisplays",
  ]).entries,
  creatures: v.record(v.string(), PackedCreature),
  metadata: v.optional(GameMetadata),
  tracker: v.optional(TrackerState),
  /** The Unix timestamp of the write, in milliseconds. */
  savedAt: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(MAX_TIMESTAMP_MS))),
  /** The id of an automatic backup's handout. It differs in a copy imported from another game. */
  handoutId: v.optional(v.string()),
  /** The id of the handout that `!hk backup` created in the same game. */
  manualHandoutId: v.optional(v.string()),
  /** By character id, the name with which to find it in a game where its id differs. */
  characterNames: v.record(v.string(), v.string()),
});
export type Backup = v.InferOutput<typeof Backup>;
