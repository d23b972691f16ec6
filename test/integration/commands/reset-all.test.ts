import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import { GAME_CONFIGS, LAST_STAND_SETTINGS } from "../../support/game-configs.ts";
import { copyAndRestart } from "../../support/restarts.ts";

const countMarked = (creatures) => creatures.filter(({ markers }) => markers.length).length;

/** Sends the command, and restarts the script, as Roll20 may before the GM removes it. */
async function resetAll(driver) {
  const output = await driver.sendChat(driver.gm, "!hk reset --all");
  await driver.wait(30_000);
  await driver.restart();
  return output;
}

/** Adds `count` orcs and kills each with three hits, which evicts the records of all but 40. */
async function killOrcs(driver, count) {
  const orcs = Array.from({ length: count }, (_, index) =>
    driver.addMonster({ name: `Orc ${index}`, hp: 15, sheet: null }),
  );
  await driver.wait();
  for (const orc of orcs) for (let hit = 0; hit < 3; hit++) await orc.typeInBar("-5");
  expect(countMarked(orcs)).toBe(count);
  return orcs;
}

test("it unmarks more monsters than Undo reaches, in one message for each audience, and its Undo marks them again", async () => {
  const { driver } = await createTestGame();
  const orcs = await killOrcs(driver, 150);
  const output = await resetAll(driver);
  expect(countMarked(orcs)).toBe(0);
  expect(output.messages.map(({ recipients }) => recipients)).toEqual(["everyone", [driver.gm.id]]);
  await output.click("Undo");
  expect(countMarked(orcs)).toBe(150);
});

test("it clears the shield bar of an evicted monster", async () => {
  const { driver, gm } = await createTestGame({ settings: { "shield-bar": 3 } });
  const guard = driver.addMonster({ name: "Guard", hp: 11, npc_actype: "chain shirt, shield" });
  await driver.wait();
  await guard.sendAsGm("!hk damage 2");
  expect(guard.token.props.bar3_value).toBe(20);
  await killOrcs(driver, 41);
  await driver.sendChat(gm, "!hk reset --all");
  expect(guard.token.props).toMatchObject({ bar3_value: "", bar3_max: "" });
});

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("it unmarks a monster that died before the game was copied", async () => {
    const { driver, goblin } = await createTestGame(environment);
    await goblin.typeInBar("-7");
    await copyAndRestart(driver);
    expect(goblin.markers).toEqual(["dead"]);
    await resetAll(driver);
    await expect(goblin).toHaveState({ markers: [], bar: 0 });
  });

  test("it keeps the GM's markers on a living monster", async () => {
    const { driver, game, goblin } = await createTestGame(environment);
    game.edit(goblin.token, { statusmarkers: "dead,skull" });
    expect((await resetAll(driver)).text).not.toMatch("Goblin");
    expect(goblin.markers).toEqual(["dead", "skull"]);
  });

  test("it keeps the GM's dead marker at 0 HP if mark-monsters is off", async () => {
    const { driver, game, goblin } = await createTestGame({
      ...environment,
      settings: { "mark-monsters": "off" },
    });
    await goblin.typeInBar("0");
    game.edit(goblin.token, { statusmarkers: "dead" });
    await copyAndRestart(driver);
    await resetAll(driver);
    expect(goblin.markers).toEqual(["dead"]);
  });
});

describe.each([
  ["token is deleted", ({ game, brann }) => game.destroy(brann.token)],
  ["player has left", ({ game, brann }) => game.edit(brann.character, { controlledby: "" })],
  [
    "token is deleted and whose character is archived",
    ({ game, brann }) => {
      game.destroy(brann.token);
      game.edit(brann.character, { archived: true });
    },
  ],
])("for an unlinked hero whose %s", (_, detachHero) => {
  test.each(GAME_CONFIGS)("it restores the shield, AC and boxes, under %s", async (_, config) => {
    const setup = await createTestGame({
      ...config,
      linked: false,
      shield: "Wooden Shield",
      ac: 18,
    });
    const { driver, game, brann } = setup;
    await brann.sendAsGm("!hk set shield-hp 0");
    await brann.typeInBar("0");
    await brann.sendAsPlayer("!deathsave", 2);
    expect(brann.ac).toBe(config.sheet === 2014 ? 16 : 18);
    await driver.runAndSettle(() => detachHero(setup));
    await resetAll(driver);
    expect(brann.ac).toBe(18);
    expect(brann.deathSaveBoxes).toEqual({ successes: 0, failures: 0 });
    expect(
      game.findAttribute(brann.character.id, "repeating_inventory_-Row_1_equipped")?.props.current,
    ).not.toBe("0");
  });

  test.each([0, 2])("it restores DC and AC after %i turns of a Last Stand", async (turnCount) => {
    const settings = { ...LAST_STAND_SETTINGS, saves: 0 };
    const setup = await createTestGame({ settings, linked: false, ac: 18, spell_save_dc: 14 });
    const { driver, brann } = setup;
    await brann.typeInBar("-35");
    await brann.sendAsPlayer("!deathsave", 2);
    for (let turn = 0; turn < turnCount; turn++) await brann.sendAsGm("!hk turn");
    expect([brann.ac, brann.spellDc]).toEqual(turnCount ? [0, 14] : [18, 30]);
    await driver.runAndSettle(() => detachHero(setup));
    await resetAll(driver);
    expect([brann.ac, brann.spellDc]).toEqual([18, 14]);
  });
});
