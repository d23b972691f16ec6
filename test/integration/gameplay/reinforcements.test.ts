import { describe, expect, test } from "vitest";
import { createTestGame } from "../../../simulator/driver/game-driver.ts";
import { GAME_CONFIGS } from "../../support/game-configs.ts";
import { startDying } from "../../support/game-setups.ts";

describe.each(GAME_CONFIGS)("a sort in mid-combat under %s", (_, environment) => {
  /** `totals` are those of the goblin, Brann and the wolf. The rat and the bat have no row. */
  async function createRunningCombat(nextCount, totals = [20, 15, 10]) {
    const testGame = await createTestGame(environment);
    const { driver, game, goblin, brann, wolf } = testGame;
    const [rat, bat] = ["Rat", "Bat"].map((name) => driver.addMonster({ name }));
    await driver.openTracker(
      ...[goblin, brann, wolf].map(({ id }, index) => ({ id, pr: totals[index] })),
    );
    await driver.clickNext(nextCount);
    const setRow = ({ token }, total) =>
      driver.runAndSettle(() => game.tracker.setRow(token, total));
    const sortRows = () => driver.runAndSettle(() => game.tracker.sort());
    return { ...testGame, rat, bat, setRow, sortRows };
  }

  test("keeps the current turn after reinforcements, and costs a dying hero nothing", async () => {
    const { driver, brann, rat, setRow, sortRows } = await createRunningCombat(2);
    await startDying(environment, brann);
    const before = await brann.getSnapshot();
    await setRow(rat, 0);
    await setRow(rat, 17);
    expect(await sortRows()).toHaveNoMessages();
    expect(driver.turnOrder).toEqual(["Wolf 10", "Goblin 20", "Rat 17", "Brann 15"]);
    await driver.clickNext(2);
    expect(await brann.getSnapshot()).toEqual(before);
    expect((await driver.clickNext()).text).toMatch("Brann");
  });

  test("keeps it for a second wave, and after a latecomer that the script placed", async () => {
    const { driver, rat, bat, setRow, sortRows } = await createRunningCombat(1);
    await setRow(rat, 12);
    await sortRows();
    await bat.sendAsGm("!hk init", 18);
    await sortRows();
    expect(driver.turnOrder).toEqual(["Brann 15", "Rat 12", "Wolf 10", "Goblin 20", "Bat 18"]);
  });

  test("is not Back when it puts the new row on top", async () => {
    const { driver, rat, setRow, sortRows } = await createRunningCombat(3);
    await setRow(rat, 25);
    await sortRows();
    expect(driver.turnOrder).toEqual(["Goblin 20", "Brann 15", "Wolf 10", "Rat 25"]);
  });

  test.each([
    [1, ["Brann 15", "Wolf 15", "Rat 3", "Goblin 20"]],
    [2, ["Wolf 15", "Rat 3", "Goblin 20", "Brann 15"]],
  ])("keeps the order of a tie after %i Next", async (nextCount, expectedOrder) => {
    const { driver, rat, setRow, sortRows } = await createRunningCombat(nextCount, [20, 15, 15]);
    await setRow(rat, 3);
    await sortRows();
    expect(driver.turnOrder).toEqual(expectedOrder);
  });

  test("is not inferred from Next or Back into a sorted order", async () => {
    const { driver, rat } = await createRunningCombat(2);
    await rat.sendAsGm("!hk init", 12);
    await driver.clickNext();
    expect(driver.turnOrder[0]).toBe("Goblin 20");
    await driver.clickNext();
    await driver.clickBack();
    expect(driver.turnOrder[0]).toBe("Goblin 20");
  });

  test.each([
    ["no row was added", async () => {}],
    [
      "an old number changed first",
      async ({ setRow, wolf, rat }) => [await setRow(wolf, 9), await setRow(rat, 17)],
    ],
    [
      "an old number changed last",
      async ({ setRow, wolf, rat }) => [await setRow(rat, 17), await setRow(wolf, 9)],
    ],
    [
      "the rows were sorted since",
      async ({ setRow, sortRows, rat }) => [await setRow(rat, 17), await sortRows()],
    ],
  ])("stays as it is if %s", async (_, prepare) => {
    const setup = await createRunningCombat(1);
    await prepare(setup);
    await setup.sortRows();
    expect(setup.driver.turnOrder[0]).toBe("Goblin 20");
  });

  test("stays as it is before the first Next", async () => {
    const { driver, rat, setRow, sortRows } = await createRunningCombat(0);
    await setRow(rat, 25);
    await sortRows();
    expect(driver.turnOrder[0]).toBe("Rat 25");
  });
});
