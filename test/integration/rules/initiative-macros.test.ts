import { describe, expect, test } from "vitest";
import { createTestGame } from "../../../simulator/driver/game-driver.ts";
import { GAME_CONFIGS } from "../../support/game-configs.ts";
import { createGameInLastStand } from "../../support/game-setups.ts";

const MACRO = "/r 1d20+3 &{tracker}";

function runMacro({ driver, game, token, player }, text, ...faces) {
  driver.queueDice(...faces);
  return driver.runAndSettle(() => game.chat.sendTrackerRoll(player ?? driver.gm, text, token));
}

describe.each(GAME_CONFIGS)("an initiative macro under %s", (_, environment) => {
  const createGame = (options = {}) =>
    createTestGame({ ...environment, perception_bonus: 6, ...options });

  test.each([
    [MACRO, [11]],
    ["/r 2d20kh1+3.14 &{tracker}", [4, 11]],
    ["/em leaps up: [[1d20+3 &{tracker}]]", [11]],
    ["&{template:default} {{name=Go}} {{luck=[[1d20]]}} {{roll=[[1d20+3 &{tracker}]]}}", [2, 11]],
    ["&{template:default} {{name=Go}} {{Initiative=[[1d20+3 &{tracker}]]}}", [11]],
  ])("%s keeps its d20, and gets the Perception bonus", async (text, faces) => {
    const { driver, brann } = await createGame();
    const output = await runMacro(brann, text, ...faces);
    expect(driver.turnOrder).toEqual(["Brann 17"]);
    expect(output.messages).toHaveLength(1);
    expect(output.publicText).toMatch("Brann, Perception: d20 11 + 6 = 17");
  });

  test.each([
    ["[[2d20kh1+4+1d8 &{tracker}]]", [3, 15, 6], "15 + 6 + 6 (1d8) = 27"],
    ["/r 1d8+1d20-1d4[Bane]+3 &{tracker}", [5, 11, 2], "11 + 6 + 5 (1d8) - 2 (1d4) = 20"],
    ["/r {1d20+2d4,1d20+2d4}kh1 &{tracker}", [3, 1, 1, 11, 2, 3], "11 + 6 + 5 (2d4) = 22"],
    ["/r {1d20,1d20}kh1+1d100/1000 &{tracker}", [3, 11, 50], "11 + 6 = 17"],
    ["/r 1d20+1d20 &{tracker}", [11, 4], "11 + 6 = 17"],
  ])("%s keeps its extra dice, and is not from the sheet", async (text, faces, breakdown) => {
    const { driver, brann } = await createGame();
    const output = await runMacro(brann, text, ...faces);
    expect(output.publicText).toMatch(`Brann, Perception: d20 ${breakdown} (from chat)`);
    expect(driver.turnOrder).toEqual([`Brann ${breakdown.split("= ")[1]}`]);
  });

  const createEffect = (name, category, diceValue) => ({
    integrants: {
      effect: { type: "Effect", name, _active: true, category: `["${category}"]`, diceValue },
    },
  });

  test("is like the sheet's button, which keeps its extra dice too", async () => {
    const { driver, brann } = await createGame(
      environment.sheet === 2014
        ? { initiative_style: "@{d20}+1d8" }
        : createEffect("Gift of Alacrity", "Initiative", "1d8"),
    );
    const output = await brann.clickSheet("initiative", {}, 11, 5);
    expect(output.publicText).toMatch("d20 11 + 6 + 5 (1d8) = 22 (from the sheet)");
    expect(driver.turnOrder).toEqual(["Brann 22"]);
  });

  test("counts a die once if the sheet adds it to Perception too", async () => {
    const { driver, brann } = await createGame(
      environment.sheet === 2014
        ? { global_skill_mod: "[[1d4[Guidance]]]" }
        : createEffect("Guidance", "Ability Check", "1d4"),
    );
    await runMacro(brann, "/r 1d20+1d4 &{tracker}", 11, 3);
    expect(driver.turnOrder).toEqual(["Brann 20"]);
  });

  test("does not replace the first answer to a call", async () => {
    const { driver, gm, brann } = await createGame();
    await driver.sendChat(gm, "!hk init call");
    await runMacro(brann, MACRO, 2);
    expect((await runMacro(brann, MACRO, 19)).text).toMatch("first roll stands");
    expect(driver.turnOrder).toEqual(["Brann 8"]);
  });

  test("that is rolled to the GM is not announced to other players", async () => {
    const { driver, bo, brann } = await createGame();
    expect((await runMacro(brann, "/gr 1d20+3 &{tracker}", 11)).getTextFor(bo)).toBe("");
    expect(driver.turnOrder).toEqual(["Brann 17"]);
  });

  test("is ignored for a monster, without a d20, and with initiative off", async () => {
    const { driver, gm, brann, goblin } = await createGame();
    await runMacro(goblin, MACRO, 11);
    await runMacro(brann, "/r 1d10 &{tracker}", 4);
    expect(driver.turnOrder).toEqual(["Goblin 14", "Brann 4"]);
    await driver.sendChat(gm, "!hk config initiative off");
    await runMacro(brann, MACRO, 5);
    expect(driver.turnOrder).toEqual(["Goblin 14", "Brann 8"]);
  });

  test("is not inferred from an ordinary d20 that equals an existing row", async () => {
    const { driver, brann } = await createGame();
    await driver.openTracker(brann);
    expect(await brann.sendAsPlayer("/r 1d20", 20)).toHaveNoMessages();
    expect(driver.turnOrder).toEqual(["Brann 20"]);
  });
});

test("a Last Stand maximizes the extra dice of an initiative macro", async () => {
  const { driver, brann } = await createGameInLastStand({ sheet: 2014 });
  await runMacro(brann, "/r 1d20+1d8 &{tracker}", 11, 3);
  expect(driver.turnOrder).toContain("Brann 28");
});
