import { expect, test } from "vitest";
import { BUILT_SCRIPT } from "../../simulator/driver/node-host.ts";
import { OPERATIONS } from "./reference/operations/index.ts";
import { checkAgainstModel } from "./reference/scenario.ts";

const RUN_PARAMETERS = { seed: 1, numRuns: 80 };

test("HP, temporary HP, counts and shield match the model after every random action", async () => {
  const coveredOperations = new Set();
  const coveredConditions = new Set();
  let lateRollCount = 0;
  await checkAgainstModel({
    ...RUN_PARAMETERS,
    onApplied([name], output, party) {
      if (name !== "Roll it now" && output.text.includes("counts from when it was due"))
        lateRollCount++;
      coveredOperations.add(name);
      for (const { hero } of party.records) coveredConditions.add(hero.condition);
    },
  });
  expect(lateRollCount).toBeGreaterThan(RUN_PARAMETERS.numRuns / 4);
  expect([...coveredOperations].sort()).toEqual(Object.keys(OPERATIONS).sort());
  expect([...coveredConditions].sort().join(" ")).toBe(
    "dead downed dying fading last-stand spent stable up waking",
  );
});

test.each([
  ["a metal shield's DR", /(metal: \{[^}]*dr: )5/, "$14"],
  ["what temporary HP absorbs", /(absorbed = .*Math\.min\(\w+\.tempHp)/, "$1 + 1"],
])("the model catches a script in which %s is off by one", async (_, pattern, replacement) => {
  const script = BUILT_SCRIPT.replace(pattern, replacement);
  expect(script === BUILT_SCRIPT, "the built file has no such text").toBe(false);
  await expect(checkAgainstModel({ ...RUN_PARAMETERS, script })).rejects.toThrow(
    /is -?\d+, and should be -?\d+/,
  );
});
