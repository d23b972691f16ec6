import { NO_GEAR } from "../rules/shield-block/shield.ts";
import { RuleViolationError } from "../rules/violations.ts";
import { noop } from "../util/function.ts";
import { EditQueue } from "./edit-queue.ts";
import type { HitPointsSource, Sheet } from "./sheet.ts";

/** Null object for a token whose bar stores something other than HP, or an unreadable sheet. */
export const NULL_HIT_POINTS: HitPointsSource = {
  stopsAtZero: false,
  editQueue: new EditQueue(""),
  read: () => ({}),
  detectChanges: () => false,
  detectChangesAndRead: () => ({}),
  handleBarChange: noop,
  handleMaxHpChange: noop,
  addToken: noop,
  resetBaseline: noop,
  write: noop,
};

/** Null object for a token that represents no character. */
export const NULL_SHEET: Sheet = {
  hitPoints: NULL_HIT_POINTS,
  editQueue: new EditQueue(""),
  bonuses: {
    getSaveModifier: () => ({ flat: 0 }),
    getProficiencyBonus: () => 2,
    readSkillModifier: async () => ({ flat: 0 }),
    readInitiativeModifier: async () => ({ flat: 0 }),
  },
  isMonster: () => true,
  getGear: () => NO_GEAR,
  hasHp: () => false,
  handleAttributeChange: noop,
  detectChanges: noop,
  refreshCache: noop,
};

/** The 2024 sheet on sandbox 1.0. */
export const UNREADABLE_SHEET: Sheet = {
  ...NULL_SHEET,
  isUnreadable: true,
  hasHp: () => true,
  bonuses: {
    ...NULL_SHEET.bonuses,
    readSkillModifier: () => Promise.reject(new RuleViolationError({ reason: "unreadable-sheet" })),
  },
};
