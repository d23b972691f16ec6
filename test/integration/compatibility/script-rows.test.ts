import { describe, expect, test } from "vitest";
import { createTestGame } from "../../../simulator/driver/game-driver.ts";
import { CONDITION_TRACKER_STUB, INSTALL_ORDERS } from "../../support/library-stubs.ts";

describe.each(INSTALL_ORDERS)(
  "with Condition Tracker installed %s HardKnocks",
  (_, orderScripts) => {
    describe.each([2014, 2024])("on the %i sheet", (sheet) => {
      /** The rows are Goblin 20, Brann 18, Brann's condition with 3 rounds left, and Wolf 15. */
      async function createGameWithCondition() {
        const setup = await createTestGame({
          sheet,
          scripts: orderScripts(CONDITION_TRACKER_STUB),
        });
        const { driver, goblin, brann, wolf } = setup;
        const orc = driver.addMonster({ name: "Orc" });
        await driver.wait();
        await goblin.sendAsGm("!hk init", 20);
        await brann.sendAsGm("!hk init", 18);
        await wolf.sendAsGm("!hk init", 15);
        await brann.sendAsGm("!condition 3");
        return { ...setup, orc };
      }

      test.each([
        [0, 12, "Goblin 20, Brann 18, Stunned 3, Wolf 15, Orc 12"],
        [0, 17, "Goblin 20, Brann 18, Stunned 3, Orc 17, Wolf 15"],
        [1, 12, "Brann 18, Stunned 3, Wolf 15, Orc 12, Goblin 20"],
        [1, 17, "Brann 18, Stunned 3, Orc 17, Wolf 15, Goblin 20"],
        [2, 17, "Stunned 3, Orc 17, Wolf 15, Goblin 20, Brann 18"],
        [2, 19, "Stunned 3, Wolf 15, Goblin 20, Orc 19, Brann 18"],
        [3, 17, "Wolf 15, Goblin 20, Brann 18, Stunned 3, Orc 17"],
      ])("after %i turns, a latecomer's %i gives %s", async (turnCount, total, expectedOrder) => {
        const { driver, orc } = await createGameWithCondition();
        await driver.clickNext(turnCount);
        await orc.sendAsGm("!hk init", total);
        expect(driver.turnOrder.join(", ")).toBe(expectedOrder);
      });

      test.each([0, 4])(
        "after %i turns, the row moves with a creature that rerolls, and keeps its keys",
        async (turnCount) => {
          const { driver, game, brann } = await createGameWithCondition();
          const conditionRow = game.tracker.rows[2];
          await driver.clickNext(turnCount);
          await brann.sendAsGm("!hk init", 2);
          expect(driver.turnOrder).toEqual(["Goblin 20", "Wolf 15", "Brann 2", "Stunned 3"]);
          expect(game.tracker.rows[3]).toEqual(conditionRow);
        },
      );

      test("the call for initiative leaves the row under its creature", async () => {
        const { driver, gm } = await createGameWithCondition();
        await driver.sendChat(gm, "!hk init call");
        expect(driver.turnOrder).toEqual(["Goblin 20", "Brann 18", "Stunned 3", "Wolf 15"]);
      });
    });
  },
);

test("a GM's own custom row is ranked by its number", async () => {
  const { driver, goblin, wolf } = await createTestGame();
  await driver.openTracker(goblin, {
    id: "-1",
    pr: "3",
    custom: "Lair",
    formula: "",
    _pageid: "-PageOne",
  });
  await wolf.sendAsGm("!hk init", 12);
  expect(driver.turnOrder).toEqual(["Goblin 20", "Wolf 12", "Lair 3"]);
});

test("a script's row that follows no row stays on top while initiative is rolled", async () => {
  const { driver, goblin, wolf } = await createTestGame();
  await driver.openTracker({ id: "-1", pr: "1", custom: "Round", ownerScript: "counter" });
  await wolf.sendAsGm("!hk init", 12);
  await goblin.sendAsGm("!hk init", 15);
  expect(driver.turnOrder).toEqual(["Round 1", "Goblin 15", "Wolf 12"]);
});
