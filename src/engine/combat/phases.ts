// Applies the start, interruption and end of a combat.
import { isCombatPhaseActive } from "../../rules/time/combat-phase.ts";
import {
  getRecentInitiativeRolls,
  getTrackerState,
  recordCombatEnd,
  recordCombatInterruption,
  recordCombatStart,
  recordInitiativeCall,
  revertCombatInterruption,
} from "../../state/tracker.ts";
import type { Job } from "../jobs/job.ts";
import {
  applyCombatEnd,
  endOpenTurns,
  offerPlayOut,
  revertEntriesInScope,
} from "./turn-effects.ts";

export function beginCombat(job: Job): void {
  const { phase } = getTrackerState();
  recordCombatStart();
  endOpenTurns(job);
  if (phase === "running") applyCombatEnd(job);
}

/** In phase `none`, the combat begins only with the first initiative roll. */
export function callForInitiative(job: Job): void {
  if (["running", "over"].includes(getTrackerState().phase)) beginCombat(job);
  recordInitiativeCall();
}

/** Call when the GM calls a rest or passes time. `undoGroupId` is that command's undo group. */
export function interruptCombat(job: Job, undoGroupId: number): void {
  const { phase } = getTrackerState();
  recordCombatInterruption(undoGroupId);
  if (isCombatPhaseActive(phase)) applyCombatEnd(job, undoGroupId);
}

/** Call after an Undo. Resumes the combat if one of `undoneGroupIds` had interrupted it. */
export function resumeCombatAfterUndo(job: Job, undoneGroupIds: number[]): void {
  const { interrupted, epochId } = getTrackerState();
  if (!interrupted || !undoneGroupIds.includes(interrupted.undoGroupId)) return;
  revertCombatInterruption(interrupted);
  revertEntriesInScope(job, { epochId, actionTypes: ["time", "end-combat"] });
}

function revokeAllowedSkills(job: Job): void {
  for (const loaded of job.loadManagedCreatures(({ allowedSkill }) => !!allowedSkill))
    loaded.applyAction({ type: "allow", skill: null });
}

/** The current turn stays open, so that no creature loses a turn if the GM closes by mistake. */
export function endCombat(job: Job, reason: "closed" | "cleared"): void {
  const { phase, initiativeCallId } = getTrackerState();
  // A GM often calls for initiative first, and then clears the previous combat's rows.
  const keepsCall =
    reason === "cleared" &&
    phase === "rolling" &&
    !!initiativeCallId &&
    !getRecentInitiativeRolls(initiativeCallId).length;
  recordCombatEnd({ keepsCall });
  if (keepsCall) return;
  if (initiativeCallId || isCombatPhaseActive(phase)) revokeAllowedSkills(job);
  if (phase === "none") return;
  if (isCombatPhaseActive(phase)) applyCombatEnd(job);
  offerPlayOut(job);
}
