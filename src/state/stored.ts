import { DEFAULT_SETTINGS } from "../rules/settings.ts";
import { EMPTY_TURN_LOG } from "../rules/time/turn-log.ts";
import { FORMAT_VERSION, type StoredState } from "./schema.ts";

/**
 * `state.HardKnocks`. Only modules in src/state may import it, and each section has one module that
 * writes it.
 */
export const storedState: StoredState = {
  version: FORMAT_VERSION,
  latestId: 0,
  backupRevision: 0,
  settings: { ...DEFAULT_SETTINGS },
  creatures: {},
  sheets: {},
  staleSheetHp: {},
  tokenDisplays: {},
  tracker: {
    phase: "none",
    initiativeCallId: 0,
    combatStartId: 0,
    combatEndId: 0,
    timeAdvanceId: 0,
    rowKeys: [],
    totals: [],
    initiativeRollIds: {},
    ranks: {},
    epochId: 0,
    turns: EMPTY_TURN_LOG,
  },
  metadata: { oneClickOptions: {}, oneClickSavedAt: 0, hasWarnedOfSandbox: false },
  quarantined: [],
};
