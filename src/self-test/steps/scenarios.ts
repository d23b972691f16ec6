import type { TestSheet } from "../hero/sheet.ts";
import { BAR_STEP } from "./bar.ts";
import { DEATH_SAVES_SCENARIO, LAST_STAND_SCENARIO } from "./combat.ts";
import { PROBES_SCENARIO } from "./probes.ts";
import { QUESTION_STEP, RESTART_STEP } from "./sandbox.ts";
import { BOX_STEP, DAMAGE_BOX_STEP, DEATH_SAVE_STEP, INITIATIVE_STEP, REST_STEP } from "./sheet.ts";
import type { Scenario } from "./step.ts";
import { TRACKER_SCENARIO } from "./tracker.ts";

/** The probes come first, since later waits use the latency that they measure. */
const SCENARIOS: Scenario[] = [
  PROBES_SCENARIO,
  DEATH_SAVES_SCENARIO,
  LAST_STAND_SCENARIO,
  TRACKER_SCENARIO,
  { deathRule: "additional", steps: [BAR_STEP, DEATH_SAVE_STEP, BOX_STEP] },
  {
    deathRule: "additional",
    steps: [INITIATIVE_STEP, DAMAGE_BOX_STEP, REST_STEP, QUESTION_STEP, RESTART_STEP],
  },
];

export function getScenarios({ year }: TestSheet): Scenario[] {
  return SCENARIOS.map((scenario) => ({
    ...scenario,
    steps: scenario.steps.filter(({ sheetYear = year }) => sheetYear === year),
  }));
}
