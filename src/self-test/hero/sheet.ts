// The self-test reads the sheets with code of its own, so that it shares no misreading with
// HardKnocks.
import type { ChatMessage } from "../../roll20/objects.ts";
import type { BoxCounts } from "../../rules/creature.ts";

/** The values that a hit or a save changes. */
export interface CombatValues {
  hp: number | undefined;
  tempHp: number;
  boxes: BoxCounts;
  /** Undefined for a sheet that always displays its boxes. */
  areBoxesOpen?: boolean;
}

/** By field name, the values that a rest or a Last Stand changes. */
export type Resources = Record<string, string | number | null>;

export interface HitDice {
  remaining: number;
  max: number;
}

export interface SheetD20 {
  natural: number | undefined;
  total: number | undefined;
}

/** Direct access to one character's sheet, which bypasses HardKnocks. */
export interface TestSheet {
  readonly year: 2014 | 2024;
  readCombatValues(): CombatValues;
  /** Reads the field `name` as a script reads it by name. Rejects if the sheet does not answer. */
  readNumber(name: string): Promise<number | undefined>;
  readHitDice(): Promise<HitDice>;
  hasFirstLevelSlot(): boolean;
  /** What the rules add to the d20 of an initiative roll. */
  readInitiativeBonus(): Promise<number>;
  parseD20(message: ChatMessage): SheetD20;
  /** Returns the fields of `original` whose values have changed, with their original values. */
  findChangedResources(original: Resources): Resources;
  readResources(): Resources;

  /** Resolves when Roll20 acknowledges the write, which may be never. */
  writeHp(hp: number): Promise<unknown>;
  writeTempHp(tempHp: number): void;
  writeBoxes(boxes: BoxCounts): void;
  writeResources(resources: Resources): void;
  spendAllHitDice(): void;
  spendFirstLevelSlots(): void;
}
