import type { Roll20RollResult } from "../rules/dice/roll-results.ts";
import { toText } from "../util/text.ts";
import { logTrace } from "./trace.ts";

export type ObjectProperties = Record<string, unknown>;
/**
 * A value must never be `NaN` or `undefined`: Roll20 crashes when it saves one, in a timer that no
 * `catch` covers.
 */
export type PropertyWrites = Record<string, string | number | boolean>;

export interface Roll20Object {
  id: string;
  get(property: string): unknown;
  set(properties: PropertyWrites | { current: object }): void;
  setWithWorker(properties: PropertyWrites | { current: object }): void;
}

export interface InlineRoll {
  expression?: string;
  results: Roll20RollResult;
}

export interface ChatMessage {
  who: string;
  playerid: string;
  type: string;
  content: string;
  inlinerolls?: InlineRoll[];
  rolltemplate?: string;
  target?: string;
  selected?: { _id: string; _type?: string }[];
  rolledByCharacterId?: string;
  // The 2024 sheet's rolls.
  characterId?: string;
  /**
   * The clicked sheet button, such as `{ action: "repeating_attack", args: [rowId, "attack"] }`.
   */
  action?: { action?: unknown; args?: unknown[] };
  rolls?: Record<string, { results?: Roll20RollResult }>;
  whisper?: unknown;
  secret?: unknown;
  secrecy?: unknown;
}

export type ObjectObserver = (object: Roll20Object, prev?: ObjectProperties) => void;

/** The hooks of other scripts. Each script has a subset, which is smaller in older versions. */
export interface OtherScriptHooks {
  ObserveTokenChange?(observer: ObjectObserver): void;
  ObserveTurnOrderChange?(observer: () => void): void;
  registerObserver?(event: string, observer: ObjectObserver): void;
  ownersChanged?: unknown;
  Update?(token: Roll20Object, prev: ObjectProperties): void;
}

// All object writes use `createObject` or `setProperties`, so that `!hk trace` can log them.

export function createObject(type: string, properties: PropertyWrites): Roll20Object {
  logTrace("create", type, properties);
  return createObj(type, properties);
}

export function setProperties(
  object: Roll20Object,
  values: PropertyWrites | { current: object },
  method: "set" | "setWithWorker" = "set",
): void {
  logTrace(method, object.id, values);
  object[method](values);
}

export function getTextProperty(object: Roll20Object, property: string): string {
  return toText(object.get(property));
}
