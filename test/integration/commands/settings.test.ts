import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS, GameDriver } from "../../../simulator/driver/game-driver.ts";
import { createCombatWithRollDue } from "../../support/combat-setups.ts";
import { COMBAT_CONFIGS } from "../../support/game-configs.ts";

describe("one-click options", () => {
  test("apply when they are saved, and do not override later commands", async () => {
    const options = { lastsaved: 100, "death-rule": "last-stand", saves: "5" };
    const driver = new GameDriver({ globalconfig: { hardknocks: options } });
    const brann = driver.addHero({ hp: 0 });
    await driver.start({ saves: 2 });
    await driver.restart();
    await expect(brann).toHaveState({ condition: "downed", saves: 2 });
    Object.assign(options, { lastsaved: 200, rolls: "auto", "hp-bar": "9" });
    expect((await driver.restart()).text).toMatch('hp-bar cannot be "9"');
    expect(driver.game.state.HardKnocks.settings).toMatchObject({
      saves: "2",
      rolls: "auto",
      "hp-bar": "1",
    });
  });
});

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  const isPool = config.rule === "last-stand";
  const key = isPool ? "check-dc" : "save-dc";
  const failedState = isPool ? { saves: 2 } : { failures: 1 };

  test("setting the DC from Settings updates the card and the handout", async () => {
    const { driver, game, gm, brann } = await createCombatWithRollDue(config, "-31");
    const settingCard = await driver.sendChat(gm, `!hk config ${key}`);
    await settingCard.click(settingCard.buttonLabels[0], gm, { answer: "15" });
    expect((await brann.sendAsPlayer("!deathsave", 14)).publicText).toMatch(
      "against DC 15: failure",
    );
    await expect(brann).toHaveState(failedState);
    const handout = game.getAll("handout").find(({ props }) => props.name === "Help: HardKnocks");
    expect(handout.props.notes).toMatch(isPool ? "DC 15 Constitution" : "15 or more succeeds");
    for (const dc of [1, 21])
      expect((await driver.sendChat(gm, `!hk config ${key} ${dc}`)).text).toMatch("2 to 20");
  });
});

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("switching to last-stand explains the ticked boxes, and lists each hero's Death Saves", async () => {
    const { driver, gm } = await createTestGame({ ...environment, settings: { saves: 4 } });
    const switchOutput = await driver.sendChat(gm, "!hk config death-rule last-stand");
    expect(switchOutput.publicText).toMatch(/each unticked box is one[^]*Brann: 4 Death Saves$/);
    expect((await driver.sendChat(gm, "!hk config death-rule last-stand")).publicText).toBe("");
  });
});

test("the death rule cannot change while a hero is down", async () => {
  const { driver, game, gm, brann } = await createTestGame({ hp: 0 });
  expect((await driver.sendChat(gm, "!hk config death-rule last-stand")).text).toMatch(
    "Brann (dying)",
  );
  expect(game.state.HardKnocks.settings["death-rule"]).toBe("additional");
  await brann.sendAsGm("!deathsave kill");
  await driver.sendChat(gm, "!hk config death-rule last-stand");
  await expect(brann).toHaveState({ condition: "dead", saves: 3 });
});

test("hp-bar selects the HP bar of unlinked tokens, and changing it deals no damage", async () => {
  const { driver, gm, goblin } = await createTestGame();
  Object.assign(goblin.token.props, { bar3_value: 4, bar3_max: 9 });
  await goblin.typeInBar("-1");
  await driver.sendChat(gm, "!hk config hp-bar 3");
  await goblin.typeInBar("0");
  await expect(goblin).toHaveState({ hp: 4, maxHp: 9, markers: [] });
  await goblin.typeInBar("0", 3);
  expect(goblin.markers).toEqual(["dead"]);
});

test("the first decrease of a monster's newly selected HP bar counts as a hit", async () => {
  const driver = new GameDriver();
  const ogre = driver.addMonster({ name: "Ogre", token: { bar3_value: 30, bar3_max: 30 } });
  await driver.start();
  await ogre.sendAsGm("!hk status");
  await driver.sendChat(driver.gm, "!hk config hp-bar 3");
  await ogre.typeInBar("-4", 3);
  await ogre.sendAsGm("!hk undo");
  await expect(ogre).toHaveState({ hp: 30 });
});
