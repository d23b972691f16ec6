import type { ChatMessage, ObjectProperties, Roll20Object } from "../roll20/objects.ts";
import type { RollType } from "../rules/action.ts";
import type { BoxCounts } from "../rules/creature.ts";
import type { RollModifier } from "../rules/dice/dice.ts";
import type { SheetEffect } from "../rules/display/effects.ts";
import type { Skill } from "../rules/initiative/skills.ts";
import type { HpFieldName } from "../rules/rule-event.ts";
import type { Gear } from "../rules/shield-block/shield.ts";
import { RuleViolationError } from "../rules/violations.ts";
import type { SheetOverride } from "../state/schema.ts";
import type { EditQueue } from "./edit-queue.ts";
import type { ChatRoll } from "./rolls/chat-roll.ts";

/** A change by a user or another script that the rules have not applied yet. */
export type ExternalEdit =
  /**
   * `from` is `null` for the first observed value. `alternativeFrom` is a second interpretation of
   * the edit: with the hero at 27, a stale 30 changed to 25 is 5 damage with `from` 30, or 2 damage
   * with `alternativeFrom` 27.
   */
  | { type: "hp"; from: number | null; to: number; alternativeFrom?: number }
  | { type: "temp"; from: number; to: number }
  /** The latest hit, first reported as a drop to 0, went `excessDamage` below 0. */
  | { type: "overflow"; excessDamage: number }
  /** The latest edit, which set the HP to `to`, was text that the sheet took as a total. */
  | { type: "retraction"; to: number }
  /** `field` contains non-numeric `text`. Only for "hp" may `text` be empty. */
  | { type: "text"; field: HpFieldName; text: string }
  /** Another script has clamped a negative HP to 0. */
  | { type: "clamped-to-zero" }
  /** The edits queued with this one came from SmartAoE, which clamps HP to 0. */
  | { type: "clamped-write" }
  | { type: "boxes"; boxes: Partial<BoxCounts> }
  | { type: "stabilize" }
  /** The changes in the Hit Dice that are left, and in their maximum. */
  | { type: "hit-dice"; remainingDelta: number; maxDelta: number }
  | { type: "gear"; previousGear: Gear }
  /** The creature's state is unchanged, but its display needs a refresh. */
  | { type: "display" };

export type ExternalEditOf<EditType extends ExternalEdit["type"]> = ExternalEdit & {
  type: EditType;
};

/** A missing or not yet known value is `undefined`. */
export interface HpValues {
  hp?: number;
  maxHp?: number;
  /** `maxHp` is 0 only because its field is blank. */
  isMaxBlank?: boolean;
  tempHp?: number;
}

/** The storage of a creature's HP. It queues external edits, and accepts writes. */
export interface HitPointsSource {
  /** Whether the stored HP is clamped to a minimum of 0. */
  readonly stopsAtZero: boolean;
  readonly editQueue: EditQueue;
  read(): HpValues;
  /** Queues the edits that raised no event. Returns whether `editQueue` has any edit. */
  detectChanges(): boolean;
  /** Equivalent to `detectChanges` followed by `read`, with one lookup of the HP's object. */
  detectChangesAndRead(): HpValues;
  /** Handles an event, or another script's callback, for one bar of `token`. */
  handleBarChange(token: Roll20Object, bar: number, prevValue: unknown): void;
  handleMaxHpChange(token: Roll20Object, bar: number): void;
  /** Registers a new or newly linked `token`. Its bar value is not an edit. */
  addToken(token: Roll20Object): void;
  /** Makes the next observed HP the baseline, so that it is neither damage nor healing. */
  resetBaseline(): void;
  /** With `fillsBlank`, an HP field that a user has cleared is written too. */
  write(hp: number, tempHp: number, options: { fillsBlank: boolean }): void;
}

export class SheetTimeoutError extends RuleViolationError {
  constructor() {
    super({ reason: "sheet-timeout" });
  }
}

export interface DeathSaveBoxes {
  readonly tickedCounts: BoxCounts;
  /** Called after every job, so it must make no Roll20 call if the sheet already has `boxes`. */
  write(boxes: BoxCounts, options: { isDown: boolean }): void;
  /** Call when a death save is rolled on the sheet, so that its tick is not a second save. */
  expectTick(): void;
}

/**
 * The sheet's roll modifiers. `readSkillModifier` and `readInitiativeModifier` reject if the sheet
 * times out.
 */
export interface SheetBonuses {
  getSaveModifier(rollType: RollType): RollModifier;
  getProficiencyBonus(): number;
  readSkillModifier(skill: Skill): Promise<RollModifier>;
  /** Reads the modifiers that apply to initiative with any skill, such as Alert. */
  readInitiativeModifier(): Promise<RollModifier>;
  /** Returns an attack's custom critical dice, maximized: `{ dmg1: 24 }` for 2d12. */
  getCriticalDice?(attackKey: string): Record<string, number | undefined>;
}

export interface OverrideWriter {
  /** Whether AC, DC and equipment are written, besides a Last Stand's refill. */
  readonly writesAc: boolean;
  /**
   * Writes `effect` to the sheet, and returns its overrides. `existingOverrides`, from an earlier
   * call, are kept if they are still in effect.
   */
  applyOverrides(
    effect: SheetEffect,
    existingOverrides?: SheetOverride[],
  ): Promise<SheetOverride[]>;
  /** Restores each `originalValue`, unless the field has been edited since the override. */
  revertOverrides(effect: string, overrides: SheetOverride[]): Promise<void>;
}

/** One character's sheet. An implementation omits the optional members that it does not support. */
export interface Sheet {
  /** Set for the 2024 sheet on sandbox 1.0, which returns wrong values. It is never accessed. */
  readonly isUnreadable?: boolean;
  readonly hitPoints: HitPointsSource;
  /** Edits of values other than HP. */
  readonly editQueue: EditQueue;
  readonly bonuses: SheetBonuses;
  readonly boxes?: DeathSaveBoxes;
  readonly overrideWriter?: OverrideWriter;
  isMonster(): boolean;
  getGear(): Gear;
  hasHp(): boolean;
  /** Returns the `barN_link` value that links a bar to the HP. */
  getHpLink?(): string;
  setMaxHp?(maxHp: number): void;
  /** Whether the sheet's privacy setting hides `roll`, whose message specifies no audience. */
  isRollPrivate?(roll: ChatMessage): boolean;

  /** An attribute was changed, added (no `prev`) or destroyed. */
  handleAttributeChange(
    name: string,
    attribute: Roll20Object,
    prev: ObjectProperties | undefined,
  ): void;
  /** Queues a rest, or any other change that raised no event. */
  detectChanges(): void;
  /** Fetches the values that a save or a rest may need, unless they are cached. */
  prefetch?(): void;
  /** Invalidates the cached bonuses and gear. */
  refreshCache(): void;
}

/** The descriptor that each sheet's directory exports through `kinds.ts`. */
export interface SheetKind {
  /** Its characters' `charactersheetname`. */
  name: string;
  create(characterId: string): Sheet;
  /** Whether a character whose `charactersheetname` is still blank has this sheet's data. */
  hasSheetData?(characterId: string): boolean;
  /** Whether the sheet handles events for the attribute `name`, which is in lower case. */
  watchesAttribute(name: string): boolean;
  /** Parses a chat roll in a format that is specific to this sheet, and is not a roll template. */
  parseRoll?(message: ChatMessage): ChatRoll | undefined;
}
