import type { AmendmentId } from "../rules/amendments/registry.ts";
import type { Creature } from "../rules/creature.ts";
import type { HitEntry } from "../rules/history/history-window.ts";
import type { HistoryEntry } from "../rules/history/history.ts";
import type { ActionResult } from "../rules/reducer.ts";
import type { RuleEvent } from "../rules/rule-event.ts";
import type { Settings } from "../rules/settings.ts";

/** The reader of a card: the GM, a player who controls the creature, or anyone else. */
export type ReaderRole = "GM" | "controller" | "other";

/** The view model of a creature. */
export interface CreatureView {
  id: string;
  name: string;
  creature: Creature;
  settings: Settings;
  /** Whether the turn tracker starts its turns. */
  hasTrackerTurns: boolean;
  /** The id of the turn that has just affected it, if that Next may have been a Back. */
  ambiguousTurnId?: number;
  /** Whether the script writes AC and DC to its sheet. */
  writesAc: boolean;
  /** Whether its destroyed shield gets unequipped on the sheet. */
  unequipsShield: boolean;
}

/** The result of an amendment's dry run. With `needsRoll`, it depends on a future die roll. */
export interface AmendmentPreview extends ActionResult {
  needsRoll: boolean;
}

/** An amendment that applies to the history entry `entryId`. */
export interface AmendmentOption {
  id: AmendmentId;
  entryId: number;
  needsGm?: boolean;
  /** True if some answers to the button's roll query need the GM's approval. */
  mayNeedGm?: boolean;
  /** Undefined if the button prompts for a number first. */
  preview?: AmendmentPreview;
  /** The default answer of the button's roll query. */
  suggestedAnswer?: number;
}

/** One hit or roll on the Fix card. */
export interface FixPage {
  entry: HistoryEntry;
  options: AmendmentOption[];
  healingSince: number;
  /** The next page: more options for the same `entry`, or an earlier entry. */
  next?: { entry: HistoryEntry; skip: number };
}

export interface BlockPreview {
  hit: HitEntry;
  blockEvent: RuleEvent & { type: "blocked" };
  preventsKnockDown: boolean;

  destroysShield: boolean;
}

/** Formats the flag that makes a button's command target the creature `id`. */
export const formatTargetFlag = ({ id }: { id: string }): string => `--ids ${id}`;
