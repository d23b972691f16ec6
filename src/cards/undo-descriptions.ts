import type { Action } from "../rules/action.ts";
import { AMENDMENT_IDS } from "../rules/amendments/registry.ts";
import { getUndoneAction, type UndoGroup } from "../rules/history/history.ts";
import type { UndoneAction } from "../rules/rule-event.ts";
import { AMENDMENT_TEXTS } from "./amendments.ts";
import { ROLL_TYPE_LABELS } from "./shared-text.ts";

const ACTION_LABELS: Record<
  Exclude<Action["type"], "damage" | "heal" | "roll" | "set" | "rest">,
  string
> = {
  medicine: "the Medicine check",
  stabilize: "the stabilizing",
  kill: "the death",
  "pass-away": "the death",
  resurrect: "the resurrection",
  reveal: "the revealing",
  "start-turn": "the start of the turn",
  "end-turn": "the end of the turn",
  "end-combat": "the end of the fight",
  "play-out": "the turns that were played out",
  time: "the time that passed",
  "hit-dice": "the Hit Dice spent",
  boxes: "the change of the boxes",
  equip: "the change of shield",
  repair: "the shield's repair",
  "repair-whole": "the shield's repair",
  "mute-offers": "Mute offers",
  allow: "the change of initiative skill",
  "set-proficiency": "the change of proficiency",
  "set-role": "the change of role",
  "stand-up": "standing up",
  "sync-values": "the lowered maximum",
  "sync-after-outage": "the changes that were found at start-up",
  "sync-shared": "the change to another token",
  reset: "the reset",
};

/** Describes what an Undo reverts, without revealing a secret result. */
export function describeUndoneAction({ action, amendmentId }: UndoneAction): string {
  if (amendmentId !== undefined) {
    const knownId = AMENDMENT_IDS.find((id) => id === amendmentId) ?? "correct";
    return AMENDMENT_TEXTS[knownId].undoName;
  }
  // The only public result of a whispered Medicine check is that the hero became stable.
  if (action.type === "medicine" && action.roll.whispered) return ACTION_LABELS.stabilize;
  if (action.type === "damage") return `${action.amount} damage`;
  if (action.type === "heal") return `${action.amount} healing`;
  if (action.type === "roll") return `the ${ROLL_TYPE_LABELS[action.rollType].name}`;
  if (action.type === "rest") return `the ${action.long ? "long" : "short"} rest`;
  return action.type === "set" ? `the setting of ${action.field}` : ACTION_LABELS[action.type];
}

export const describeUndoGroup = (group: UndoGroup): string =>
  describeUndoneAction(getUndoneAction(group));
