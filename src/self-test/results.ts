import { isJsonEqual } from "../util/json.ts";

export interface Mismatch {
  name: string;
  /** JSON. */
  expected: string;
  /** JSON, or "no value". */
  actual: string;
}

export interface StepResult {
  title: string;
  outcome: "PASS" | "FAIL" | "SKIPPED";
  mismatches: Mismatch[];
  /** Why the step was skipped, or the error that ended it. */
  reason?: string;
}

/** Ends a step with the outcome SKIPPED. `message` is the reason. */
export class StepSkippedError extends Error {}

/** Compares each field of `expected` with the same field of `actual`. */
export function findMismatches<Values extends object>(
  expected: Values,
  actual: { [Name in keyof Values]?: unknown },
): Mismatch[] {
  return (Object.keys(expected) as (keyof Values & string)[])
    .filter((name) => !isJsonEqual(expected[name], actual[name]))
    .map((name) => ({
      name,
      expected: JSON.stringify(expected[name]) ?? "no value",
      actual: JSON.stringify(actual[name]) ?? "no value",
    }));
}

export function createResult(title: string, mismatches: Mismatch[]): StepResult {
  return { title, outcome: mismatches.length ? "FAIL" : "PASS", mismatches };
}

export function createErrorResult(title: string, error: unknown): StepResult {
  const outcome = error instanceof StepSkippedError ? "SKIPPED" : "FAIL";
  const reason = error instanceof Error ? error.message : String(error);
  return { title, outcome, mismatches: [], reason };
}
