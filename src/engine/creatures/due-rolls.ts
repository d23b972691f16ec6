import type { Action, ActionOf } from "../../rules/action.ts";
import { proposeDueRoll } from "../../rules/amendments/late-rolls.ts";
import { isRollDue } from "../../rules/creature.ts";
import { withMaximizedDice } from "../../rules/history/history.ts";
import { applyAction } from "../../rules/reducer.ts";
import { allocateId } from "../../state/ids.ts";
import { applyAmendment, createAmendmentContext } from "./amendments.ts";
import { withCurrentDc } from "./creature-rules.ts";
import type { LoadedCreature } from "./loaded-creature.ts";

/** Whether `action`, a roll or a tick, is the roll that the creature has due. */
function makesDueRoll({ creature, environment }: LoadedCreature, action: Action): boolean {
  if (!isRollDue(creature)) return false;
  return (
    action.type === "roll" ||
    !isRollDue(applyAction(creature, action, withMaximizedDice(environment)).creature)
  );
}

/** Applies a roll or a tick. If it is the roll that is due, it counts from the moment that it fell due. */
export function applyRollOrTick(
  loaded: LoadedCreature,
  action: ActionOf<"roll" | "boxes">,
  undoGroupId = allocateId(),
): void {
  const datedAction =
    action.type === "roll"
      ? { ...action, roll: withCurrentDc(action.rollType, action.roll) }
      : action;
  const proposal =
    makesDueRoll(loaded, datedAction) &&
    proposeDueRoll(createAmendmentContext(loaded), datedAction);
  if (proposal) applyAmendment(loaded, proposal, undoGroupId);
  else loaded.applyAction(datedAction, undoGroupId);
}
