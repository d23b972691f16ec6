import { describe, expect, test } from "vitest";
import { createTestGame } from "../../../simulator/driver/game-driver.ts";
import { BUILT_SCRIPT } from "../../../simulator/driver/node-host.ts";

/**
 * Stub of CombatMaster 2.48: a marker's row ends the round, and passing it sorts the rows.
 * Delay swaps the top two rows, Hold empties and closes the tracker, and a timer advances the turn
 * without a notification.
 */
const COMBAT_MASTER_STUB = `var CombatMaster = (() => {
  let held, timer;
  const read = () => JSON.parse(Campaign().get("turnorder") || "[]");
  const write = (rows) => Campaign().set("turnorder", JSON.stringify(rows));
  const isMarker = (row) => row.pr === -1;
  function settle(rows) {
    write(isMarker(rows[0]) ? rows.sort((a, b) => b.pr - a.pr) : rows);
    clearTimeout(timer);
    timer = setTimeout(moves.next, 121000);
  }
  const moves = {
    next: () => settle([...read().slice(1), read()[0]]),
    previous() {
      const rows = read();
      do rows.unshift(rows.pop()); while (isMarker(rows[0]));
      settle(rows);
    },
    delay() {
      const [delayer, ...rest] = read();
      if (isMarker(rest[0])) rest.sort((a, b) => b.pr - a.pr);
      settle([rest[0], delayer, ...rest.slice(1)]);
    },
    hold() {
      held = read();
      clearTimeout(timer);
      Campaign().set({ initiativepage: false, turnorder: "" });
    },
    start() {
      Campaign().set("initiativepage", Campaign().get("playerpageid"));
      const marker = () => ({ id: createObj("graphic", { name: "Round 1" }).id, pr: -1, custom: "" });
      settle(held || [...read(), marker()]);
    },
  };
  on("ready", () => {
    on("chat:message", ({ content }) => content.startsWith("!cmaster") && moves[content.split(",")[1]]());
    on("change:campaign:turnorder", () => read().some(isMarker) && settle(read()));
  });
  return {};
})();`;

describe.each([
  ["before", [COMBAT_MASTER_STUB, BUILT_SCRIPT]],
  ["after", [BUILT_SCRIPT, COMBAT_MASTER_STUB]],
])("with CombatMaster installed %s HardKnocks", (_, scripts) => {
  /**
   * Brann is at 0 HP and bleeds 1 HP per turn, or is in a Last Stand if `saves` is 0.
   * `order` is the turn order, as space-separated creature names.
   */
  async function createBleedingCombat(order, saves = 3) {
    const testGame = await createTestGame({
      scripts,
      settings: { "death-rule": "last-stand", saves },
    });
    const { driver, game, gm, brann } = testGame;
    await brann.typeInBar("-30");
    await brann.sendAsPlayer("!deathsave", 2);
    game.dice.roll = () => 1;
    await driver.openTracker(...order.split(" ").map((name) => testGame[name]));
    /**
     * Runs the space-separated `operations`, and returns Brann's total bleeding after each.
     * "click" is the tracker's own Next button.
     */
    async function runOperations(operations) {
      const bleedingTotals = [];
      for (const operation of operations.split(" ")) {
        if (operation === "timer") await driver.wait(122_000);
        else
          await (operation === "click"
            ? driver.clickNext()
            : driver.sendChat(gm, `!cmaster --turn,${operation}`));
        bleedingTotals.push(-brann.bar || 0);
      }
      return bleedingTotals.join(" ");
    }
    await runOperations("start");
    return { ...testGame, runOperations };
  }

  test.each([
    ["goblin brann wolf", "delay next next next next", "1 1 1 1 2"],
    ["goblin brann wolf", "next delay next next next next", "1 1 1 1 2 2"],
    ["goblin brann wolf", "next delay click click click click", "1 1 1 1 2 2"],
    ["brann goblin wolf", "delay next next next next", "0 1 1 2 2"],
    ["wolf goblin brann", "next delay next click click click", "0 1 1 1 1 2"],
    ["goblin wolf brann", "next next delay next next next next next", "0 1 1 1 1 1 1 2"],
    ["goblin brann", "next next delay next next next", "1 1 2 2 2 3"],
    ["goblin brann wolf", "next hold start next next next", "1 1 1 1 1 2"],
    ["brann goblin wolf", "next next next previous next", "1 1 2 1 2"],
    ["goblin brann wolf", "timer timer timer timer", "1 1 1 2"],
  ])("with %s, after %s a hero has bled %s", async (order, operations, expectedBleeding) => {
    const { runOperations } = await createBleedingCombat(order);
    expect(await runOperations(operations)).toBe(expectedBleeding);
  });

  test("Hold and resume does not consume the last turn of a Last Stand", async () => {
    const { brann, runOperations } = await createBleedingCombat("goblin brann wolf", 0);
    await runOperations("next next next next hold start");
    await expect(brann).toHaveState({ condition: "last-stand" });
    await runOperations("next");
    await expect(brann).toHaveState({ condition: "spent" });
  });

  test.each([0, 3])("Hold and resume after %i turns gives no second save", async (turnCount) => {
    const { driver, gm, brann, goblin, wolf } = await createTestGame({ scripts, hp: 0 });
    const sendTurnCommand = (operation) => driver.sendChat(gm, `!cmaster --turn,${operation}`);
    await driver.openTracker(brann, goblin, wolf);
    await sendTurnCommand("start");
    if (turnCount) await brann.sendAsPlayer("!deathsave", 12);
    for (let turn = 0; turn < turnCount; turn++) await sendTurnCommand("next");
    await brann.sendAsPlayer("!deathsave", 5);
    for (const operation of ["hold", "start"]) await sendTurnCommand(operation);
    await sendTurnCommand("next");
    await expect(brann).toHaveState({ failures: 1, rollDue: false });
  });
});
