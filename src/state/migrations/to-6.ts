// Format 6 renames keys and enum values, so that code and storage use the same terms.
import { isJsonObject, type JsonObject } from "../../util/json.ts";
import { toText } from "../../util/text.ts";
import { getField, transformPaths } from "./transforms.ts";

/** Maps each old name to its new name. */
type NameMap = Record<string, string>;

/** Applies to the objects at `paths`: maps `values` by the old key, and then renames `keys`. */
interface RenameRule {
  paths: string[];
  keys?: NameMap;
  values?: Record<string, NameMap>;
}

const appendToPaths = (paths: string[], ...suffixes: string[]): string[] =>
  paths.flatMap((path) => suffixes.map((suffix) => `${path}.${suffix}`));

const UNDO_GROUP_PATHS = ["creatures.*.history.[]"];
const ENTRY_PATHS = appendToPaths(UNDO_GROUP_PATHS, "steps.[]");
const ACTION_PATHS = appendToPaths(ENTRY_PATHS, "action");
const CREATURE_PATHS = [
  // A backup holds the creature at this path, and a state holds its record.
  "creatures.*",
  "creatures.*.creature",
  ...appendToPaths(UNDO_GROUP_PATHS, "amended.before"),
  ...appendToPaths(ENTRY_PATHS, "before"),
  ...appendToPaths(ACTION_PATHS, "was", "now"),
];
const SHIELD_PATHS = [
  ...appendToPaths(CREATURE_PATHS, "shield", "stowed.[]"),
  ...appendToPaths(ACTION_PATHS, "shield"),
];
const TURN_PATHS = ["tracker.turns.*.[]"];

/** Paths are format 5's, so each rule must precede the rule that renames its parent's keys. */
const RENAME_RULES: RenameRule[] = [
  { paths: SHIELD_PATHS, keys: { item: "itemId", unmended: "repairViolation" } },
  { paths: appendToPaths(CREATURE_PATHS, "condition"), keys: { turnBegun: "hasTurnBegun" } },
  { paths: appendToPaths(CREATURE_PATHS, "rest"), keys: { toldBy: "sources" } },
  {
    paths: CREATURE_PATHS,
    keys: {
      temp: "tempHp",
      reaction: "hasReaction",
      turn: "latestTurn",
      mockSave: "decoySave",
      carried: "carriedFailures",
      knockDowns: "knockDownCount",
      stowed: "stowedShields",
      shieldTaken: "isShieldRemoved",
      proficient: "hasShieldProficiency",
      tools: "hasToolProficiency",
    },
    values: { rule: { unseen: "unmanaged" } },
  },
  {
    paths: [
      ...appendToPaths(ACTION_PATHS, "roll"),
      ...appendToPaths(ENTRY_PATHS, "rolls.[]"),
      "buttons.rolls.[].roll",
    ],
    keys: { isSecondTry: "isReroll", other: "unusedFace", unread: "unparsedModifiers" },
  },
  {
    paths: ACTION_PATHS,
    keys: {
      half: "isHalved",
      partlyHalved: "isPartlyHalved",
      mayBeMore: "isLowerBound",
      spared: "survival",
      offTemp: "includesTempHp",
      test: "rollType",
      helper: "helperName",
      toldBy: "sources",
      turn: "turnId",
      temp: "tempHp",
      was: "previous",
      now: "current",
    },
    values: {
      type: {
        adopt: "sync-values",
        share: "sync-shared",
        resume: "sync-after-outage",
        "end-fight": "end-combat",
      },
    },
  },
  {
    paths: ENTRY_PATHS,
    keys: {
      turn: "epochId",
      aside: "isImplicit",
      refused: "isRejected",
      skipped: "isSkipped",
      outsideFight: "isOutOfCombat",
    },
  },
  { paths: appendToPaths(UNDO_GROUP_PATHS, "amended"), keys: { by: "id" } },
  { paths: UNDO_GROUP_PATHS, keys: { steps: "entries", amended: "amendment" } },
  {
    paths: ["creatures.*"],
    keys: { changed: "lastChangeId", standingChanged: "lastLifeStageChangeId" },
  },
  { paths: ["sheets.*.loans.*.[]"], keys: { was: "originalValue", wrote: "writtenValue" } },
  {
    paths: ["sheets.*"],
    keys: {
      found: "preexistingBoxes",
      loans: "overrides",
      diceRolled: "hitDiceRolled",
      diceGained: "hitDiceGained",
      attacks: "criticalAttackKeys",
    },
  },
  { paths: appendToPaths(TURN_PATHS, "before"), keys: { moment: "epochId" } },
  {
    paths: TURN_PATHS,
    keys: {
      row: "rowKey",
      owed: "isStartPending",
      was: "conditionAtStart",
      before: "previousTracker",
    },
  },
  { paths: ["tracker.turns"], keys: { ahead: "upcoming" } },
  { paths: ["tracker.interrupted"], keys: { call: "initiativeCallId", by: "undoGroupId" } },
  {
    paths: ["tracker"],
    keys: {
      call: "initiativeCallId",
      fightBegan: "combatStartId",
      fightEnded: "combatEndId",
      timePassed: "timeAdvanceId",
      order: "rowKeys",
      isWarned: "hasWarnedOfClosedTracker",
      rolled: "initiativeRollIds",
      moment: "epochId",
    },
  },
  {
    paths: ["notes"],
    keys: {
      options: "oneClickOptions",
      optionsSaved: "oneClickSavedAt",
      warnedOfSandbox: "hasWarnedOfSandbox",
      askedOfSaves: "promptedNpcIds",
    },
  },
  { paths: ["buttons.rolls.[]"], keys: { roller: "rollerId" } },
  {
    paths: ["buttons"],
    keys: { used: "usedNonces", rolls: "pendingRolls", commands: "pendingCommands" },
  },
  { paths: ["keptAside.[]"], keys: { what: "description" } },
  {
    paths: [""],
    keys: {
      serial: "latestId",
      edition: "backupRevision",
      unlanded: "staleSheetHp",
      marks: "tokenDisplays",
      notes: "metadata",
      keptAside: "quarantined",
      saved: "savedAt",
      handout: "handoutId",
      manualHandout: "manualHandoutId",
      names: "characterNames",
    },
  },
];

function applyRenameRule(
  data: JsonObject,
  { paths, keys = {}, values = {} }: RenameRule,
): JsonObject {
  const renameFields = (object: JsonObject): JsonObject =>
    Object.fromEntries(
      Object.entries(object).map(([key, value]) => [
        keys[key] ?? key,
        values[key]?.[toText(value)] ?? value,
      ]),
    );
  return transformPaths(data, Object.fromEntries(paths.map((path) => [path, renameFields])));
}

/** Format 5 stored one of these sentences in `unmended`, or a third that named the missing tool. */
const REPAIR_VIOLATIONS: NameMap = {
  "it is destroyed": "destroyed",
  "that takes proficiency with shields": "no-shield-proficiency",
};

function migrateRepairViolation(shield: JsonObject): JsonObject {
  if (typeof shield.unmended !== "string") return shield;
  return { ...shield, unmended: REPAIR_VIOLATIONS[shield.unmended] ?? "no-tool-proficiency" };
}

/** On healing, format 5's `outsideFight` meant that no combat was active for anyone. */
function migrateCombatFlag(entry: JsonObject): JsonObject {
  const isHealing = getField(entry.action, "type") === "heal";
  return isHealing && entry.outsideFight ? { ...entry, isCombatInactive: true } : entry;
}

/** In format 5, any healing that was typed above the maximum stood. */
function migrateOverheal(entry: JsonObject): JsonObject {
  const { action, before } = entry;
  if (!isJsonObject(action) || action.type !== "heal") return entry;
  const isOverheal = Number(getField(action.typed, "to")) > Number(getField(before, "maxHp") ?? 0);
  return isOverheal ? { ...entry, action: { ...action, isOverheal } } : entry;
}

const migrateEntry = (entry: JsonObject): JsonObject => migrateOverheal(migrateCombatFlag(entry));

export function migrateToFormat6(data: JsonObject): JsonObject {
  const converted = transformPaths(data, {
    ...Object.fromEntries(SHIELD_PATHS.map((path) => [path, migrateRepairViolation])),
    ...Object.fromEntries(ENTRY_PATHS.map((path) => [path, migrateEntry])),
  });
  return RENAME_RULES.reduce(applyRenameRule, converted);
}
