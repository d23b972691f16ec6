import type { Mismatch } from "../results.ts";
import type { Session } from "../session.ts";

export interface Step {
  /** Buttons send it. Only a guided step, which asks the GM for an action, has one. */
  id?: string;
  title: string;
  /** Restricts the step to one sheet. */
  sheetYear?: 2024;
  /** Resolves to no mismatch for PASS. Throws `StepSkippedError` for SKIPPED. */
  run(session: Session): Promise<Mismatch[]>;
}

/**
 * Steps that start from a rested hero, and are undone together. Undo reaches 15 changes to one
 * creature, so a scenario must make fewer.
 */
export interface Scenario {
  deathRule: "additional" | "last-stand";
  steps: Step[];
}
