// What a run keeps in `state`, so that it can restore the game and report after a restart.
import { getGlobalState } from "../roll20/sandbox.ts";
import type { TrackerProperties } from "../roll20/self-test.ts";
import type { CreatureStatus } from "../rules/display/status.ts";
import { isJsonObject, type JsonObject } from "../util/json.ts";
import type { SettingName } from "./hardknocks.ts";
import type { HeroReference } from "./hero/hero.ts";
import type { CombatValues, Resources } from "./hero/sheet.ts";
import type { StepResult } from "./results.ts";

const STATE_KEY = "HardKnocksSelfTest";

export interface HeroStatus {
  characterId: string;
  name: string;
  status: CreatureStatus;
}

/** The game before the run. */
export interface Snapshot {
  status: CreatureStatus;
  combatValues: CombatValues;
  resources: Resources;
  hasFirstLevelSlot: boolean;
  markersByTokenId: Record<string, string>;
  otherHeroes: HeroStatus[];
  /** The original value of each setting that the run has changed, in the order of the changes. */
  settings: Partial<Record<SettingName, string>>;
  /** Set once the run has changed the tracker. */
  tracker?: TrackerProperties;
}

/** What the handout holds. */
export interface Findings {
  results: StepResult[];
  /** Values for the simulator's `QUIRKS`. A quirk that was not observed has no entry. */
  quirks: Record<string, boolean | number>;
  measurements: JsonObject;
  /** By step title, the events and roll messages that followed the GM's action, as JSON. */
  rawEvents: Record<string, string[]>;
}

export interface RunRecord {
  hero: HeroReference;
  snapshot: Snapshot;
  findings: Findings;
  /** Whether the GM has been asked to restart the sandbox. */
  isRestartExpected: boolean;
}

export const createFindings = (): Findings => ({
  results: [],
  quirks: {},
  measurements: {},
  rawEvents: {},
});

export function getRunRecord(): RunRecord | undefined {
  const record = getGlobalState()[STATE_KEY];
  return isJsonObject(record) ? (record as unknown as RunRecord) : undefined;
}

/** Roll20 saves later changes to `record` too. */
export function saveRunRecord(record: RunRecord): void {
  getGlobalState()[STATE_KEY] = record;
}

export function deleteRunRecord(): void {
  delete getGlobalState()[STATE_KEY];
}
