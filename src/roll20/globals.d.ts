import type {
  OtherScriptHooks,
  ObjectProperties,
  Roll20Object,
  PropertyWrites,
} from "./objects.ts";

declare global {
  const state: ObjectProperties;
  const globalconfig: Record<string, ObjectProperties | undefined> | undefined;

  function on<Args extends unknown[]>(event: string, handler: (...args: Args) => void): void;
  function log(message: string): void;
  function randomInteger(sides: number): number;
  function playerIsGM(playerId: string): boolean;
  function sendChat(speaker: string, text: string): void;
  function setTimeout(callback: () => void, delayMs: number): unknown;

  function Campaign(): Roll20Object & {
    sandboxVersion?: string;
    nodeVersion?: string;
    computedSummary?: unknown;
  };
  function getObj(type: string, id: string): Roll20Object | undefined;
  function findObjs(
    properties: PropertyWrites,
    options?: { caseInsensitive: boolean },
  ): Roll20Object[];
  function createObj(type: string, properties: PropertyWrites): Roll20Object;
  function getAttrByName(characterId: string, name: string, valueType?: "current" | "max"): unknown;
  function getSheetItem(characterId: string, name: string): Promise<unknown>;
  function setSheetItem(
    characterId: string,
    name: string,
    value: number,
    valueType: "current",
    options: { allowThrow: boolean },
  ): Promise<unknown>;
  function setComputed(write: {
    characterId: string;
    property: string;
    args: [number];
  }): Promise<unknown>;

  /** The package version, substituted by build.mjs. */
  const VERSION: string;
  /** This script's API object, or that of another installed copy. */
  const HardKnocks: ObjectProperties | undefined;
  /** Most scripts register their name here when they load. */
  const API_Meta: ObjectProperties;

  // Each global is defined only if that script is installed.
  const ApplyDamage: OtherScriptHooks;
  const ChatSetAttr: OtherScriptHooks;
  const CombatMaster: OtherScriptHooks;
  const DeathTracker: OtherScriptHooks;
  const GroupInitiative: OtherScriptHooks;
  const HealthColors: OtherScriptHooks;
  const ScriptCards: OtherScriptHooks | Promise<OtherScriptHooks>;
  const SmartAoE: OtherScriptHooks;
  const StatusInfo: OtherScriptHooks;
  const TokenMod: OtherScriptHooks;
  const TurnMarker: OtherScriptHooks;
}
