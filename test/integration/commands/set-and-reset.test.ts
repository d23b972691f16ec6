import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";

test("the GM can set counters directly", async () => {
  const { brann } = await createTestGame({ hp: 0 });
  for (const args of ["carried 1", "failures 2", "successes 1"])
    await brann.sendAsGm(`!hk set ${args}`);
  await expect(brann).toHaveState({
    carried: 1,
    failures: 2,
    successes: 1,
    deathSaveBoxes: { successes: 1, failures: 2 },
  });
});

test("set hp is neither damage nor healing, and the condition is derived from the new HP", async () => {
  const { brann } = await createTestGame({ hp_temp: 5 });
  await brann.sendAsGm("!hk set hp 0");
  expect(brann.markers).toEqual(["sleepy"]);
  await brann.sendAsGm("!hk set hp 9");
  await expect(brann).toHaveState({ bar: 9, markers: [], tempHp: 5 });
});

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("setting a dead hero's HP reports that it revives them at no cost", async () => {
    const { brann } = await createTestGame(environment);
    await brann.typeInBar("-60");
    expect((await brann.sendAsGm("!hk set hp 5")).publicText).toMatch("back to life, at no cost");
    await expect(brann).toHaveState({ condition: "up", carried: 0 });
  });
});

test.each(ENVIRONMENTS)(
  "on %s, a reset clears boxes that were ticked for a monster",
  async (_, environment) => {
    const { brann } = await createTestGame(environment);
    await brann.sendAsGm("!hk set role monster");
    await brann.editSheet("deathsave_fail1", "on");
    await brann.sendAsGm("!hk reset");
    await expect(brann).toHaveState({ role: "hero", deathSaveBoxes: { failures: 0 } });
  },
);
