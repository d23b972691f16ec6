import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS, GameDriver } from "../../../simulator/driver/game-driver.ts";
import { BUILT_SCRIPT } from "../../../simulator/driver/node-host.ts";
import { GAME_CONFIGS } from "../../support/game-configs.ts";
import { DAMAGE_SCRIPT_STUBS, HEALTH_COLORS_STUB } from "../../support/script-stubs.ts";

describe("!hk check", () => {
  test.each(ENVIRONMENTS)(
    "links a hero's bar on %s, and keeps the current HP",
    async (_, environment) => {
      const { driver, gm, brann } = await createTestGame({ ...environment, linked: false });
      await brann.typeInBar("0");
      await brann.typeInBar("12");
      await (await driver.sendChat(gm, "!hk check")).click("Link bar 1");
      await brann.typeInBar("-2");
      await expect(brann).toHaveState({ sheetHp: 10, hp: 10, carried: 1 });
      expect((await driver.sendChat(gm, "!hk check")).text).toMatch("Nothing wrong");
    },
  );

  test("sets a missing maximum", async () => {
    const { driver, gm, brann } = await createTestGame({ max: "" });
    await (await driver.sendChat(gm, "!hk check")).click("Set it", gm, { answer: "41" });
    await expect(brann).toHaveState({ maxHp: 41 });
  });

  test("lists the markers that are missing from the game", async () => {
    const { driver, game, gm } = await createTestGame();
    game.campaign.props._token_markers = JSON.stringify([{ name: "skull", tag: "skull" }]);
    const output = await driver.sendChat(gm, "!hk check");
    expect(output.text).toMatch('"sleepy"');
    expect(output.text).not.toMatch(/"skull"|"dead"/);
    await output.click("Choose another", gm, { answer: "blue" });
    expect(game.state.HardKnocks.settings["marker-unconscious"]).toBe("blue");
  });

  test("lists the scripts that conflict over the markers", async () => {
    const { driver, gm } = await createTestGame({
      scripts: [DAMAGE_SCRIPT_STUBS.DeathTracker, BUILT_SCRIPT, HEALTH_COLORS_STUB],
    });
    expect((await driver.sendChat(gm, "!hk check")).text).toMatch(/DeathTracker[^]*HealthColors/);
  });
});

describe.each(GAME_CONFIGS)("under %s", (_, environment) => {
  test("!hk check offers the bar that holds the monsters' HP, and reports no problem after the switch", async () => {
    const driver = new GameDriver(environment);
    const token = { bar1_value: 15, bar1_max: "", bar3_value: 7, bar3_max: 7 };
    const goblin = driver.addMonster({ token });
    driver.addMonster({ token });
    await driver.start(environment.settings);
    await (await driver.sendChat(driver.gm, "!hk check")).click("Use bar 3");
    await goblin.typeInBar("-7", 3);
    expect(goblin.markers).toEqual(["dead"]);
    expect((await driver.sendChat(driver.gm, "!hk check")).text).not.toMatch("hp-bar");
  });

  test("!hk check reports a bar that fewer monsters use, but does not offer it", async () => {
    const { driver, gm } = await createTestGame(environment);
    driver.addMonster({
      name: "Door",
      sheet: null,
      token: { bar1_max: "", bar3_value: 7, bar3_max: 7 },
    });
    await driver.wait();
    const output = await driver.sendChat(gm, "!hk check");
    expect(output.text).toMatch("1 token seems to have HP in bar 3");
    expect(output.buttonLabels).not.toContain("Use bar 3");
  });
});

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("!hk check reports that no player controls a hero", async () => {
    const driver = new GameDriver(environment);
    driver.addHero({ player: null });
    expect((await driver.start()).text).toMatch("No player controls a hero");
  });
});
