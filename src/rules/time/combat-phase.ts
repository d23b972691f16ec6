// The state machine of a combat, which follows the turn tracker. See docs/architecture.md.
import * as v from "valibot";

/**
 * "none": the tracker is closed or empty. "rolling": initiative is being rolled, and no turn has
 * passed. "running": turns pass. "over": the tracker shows the rows of a combat that has ended.
 */
export const CombatPhase = v.picklist(["none", "rolling", "running", "over"]);
export type CombatPhase = v.InferOutput<typeof CombatPhase>;

export type CombatTransition = "initiative" | "next" | "rest" | "close" | "open";

const TRANSITIONS: Record<CombatPhase, Partial<Record<CombatTransition, CombatPhase>>> = {
  none: { initiative: "rolling", open: "over" },
  rolling: { next: "running", rest: "over", close: "none" },
  running: { initiative: "rolling", rest: "over", close: "none" },
  over: { initiative: "rolling", next: "running", close: "none" },
};

export const getNextPhase = (phase: CombatPhase, transition: CombatTransition): CombatPhase =>
  TRANSITIONS[phase][transition] ?? phase;

/** For Back and Undo: `previousPhase` if `transition` leads from it to `phase`, or else `phase`. */
export const getPreviousPhase = (
  phase: CombatPhase,
  transition: CombatTransition,
  previousPhase: CombatPhase,
): CombatPhase => (TRANSITIONS[previousPhase][transition] === phase ? previousPhase : phase);

export const isCombatPhaseActive = (phase: CombatPhase): boolean =>
  phase === "rolling" || phase === "running";
