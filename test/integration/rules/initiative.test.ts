import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import { createGameInCombat } from "../../support/combat-setups.ts";

/**
 * Returns an assertion that no turn has passed. It relies on a Perception roll counting as
 * initiative only until the first turn ends.
 */
async function createSameTurnAssertion(driver) {
  const probeHero = driver.addHero({ name: "Witness" });
  await driver.wait();
  return async () => {
    await probeHero.clickSheet("perception", {}, 1);
    expect(driver.turnOrder, "a turn has passed").toContain("Witness 1");
  };
}

describe.each(ENVIRONMENTS)("initiative on %s", (_, environment) => {
  const alert = {
    dexterity_mod: 3,
    initiative_bonus: 8,
    ...(environment.sheet === 2014 && { initmod: 5 }),
  };

  test("uses Perception, opens and sorts the tracker, and shows monsters' rolls only to the GM", async () => {
    const { driver, game, gm, ann, brann, goblin } = await createTestGame({
      ...environment,
      perception_bonus: 4,
    });
    const scout = driver.addMonster({
      name: "Scout",
      wisdom_mod: 1,
      npc_perception: 5,
      npc_perception_flag: 1,
    });
    const zombie = driver.addMonster({
      name: "Zombie",
      wisdom_mod: -2,
      ...(environment.sheet === 2024 && { perception_bonus: -2 }),
    });
    await driver.wait();
    driver.queueDice(10, 10, 10, 10);
    const output = await driver.sendChat(gm, "!hk init", zombie, goblin, brann, scout);
    expect(driver.turnOrder).toEqual(["Scout 15", "Brann 14", "Goblin 10", "Zombie 8"]);
    expect(output.messages).toHaveLength(2);
    expect(game.campaign.props.initiativepage).toBe("-PageOne");
    expect(game.tracker.rows[0]._pageid).toBe("-PageOne");
    expect(output.getTextFor(ann)).not.toMatch(/Scout|Goblin|Zombie/);
  });

  test("the initiative-only bonus and advantage apply, and Dexterity does not", async () => {
    const { driver, brann } = await createTestGame({
      ...environment,
      ...alert,
      perception_bonus: 1,
      initiative_style: "{@{d20},@{d20}}kh1",
    });
    await brann.sendAsPlayer("!hk init", 4, 11);
    expect(driver.turnOrder).toEqual(["Brann 17"]);
  });

  test("the sheet's own button keeps its d20 and gets the correct bonus", async () => {
    const { driver, brann } = await createTestGame({
      ...environment,
      dexterity_mod: 3,
      initiative_bonus: 3.16,
      perception_bonus: 6,
    });
    const output = await brann.clickSheet("initiative", {}, 11);
    expect(driver.turnOrder).toEqual(["Brann 17"]);
    expect(output.messages).toHaveLength(1);
  });

  test("of several goblins that share a sheet, only the one whose row was set has its value replaced", async () => {
    const { driver, ann } = await createTestGame(environment);
    const stats = {
      name: "Kobold",
      dexterity_mod: 2,
      initiative_bonus: 2,
      npc_perception: -1,
      npc_perception_flag: 1,
    };
    const first = driver.addMonster(stats);
    const second = driver.addToken(first, { name: "Second", bar1_value: 5, bar1_max: 5 });
    await driver.wait();
    const expectSameTurn = await createSameTurnAssertion(driver);
    await first.sendAsGm("!hk init", 13);
    const output = await second.clickSheet("initiative", {}, 10);
    expect(driver.turnOrder).toEqual(["Kobold 12", "Second 9"]);
    expect(output.getTextFor(ann)).toBe("");
    await expectSameTurn();
  });

  test("the party's sheet rolls do not advance the turn", async () => {
    const { driver, brann, goblin } = await createTestGame({ ...environment, perception_bonus: 9 });
    const expectSameTurn = await createSameTurnAssertion(driver);
    await goblin.clickSheet("initiative", {}, 12);
    await brann.clickSheet("initiative", {}, 8);
    expect(driver.turnOrder).toEqual(["Brann 17", "Goblin 12"]);
    await expectSameTurn();
  });
});

test("a token with no sheet rolls +0, and the GM is told", async () => {
  const { driver } = await createTestGame();
  const trap = driver.addMonster({ name: "Trap", sheet: null, token: { bar1_max: "" } });
  await driver.wait();
  expect((await trap.sendAsGm("!hk init", 9)).text).toMatch("No sheet, so rolled at +0\nTrap");
  expect(driver.turnOrder).toEqual(["Trap 9"]);
});

test("a player's choice of skill needs the GM's approval, which is valid for one roll", async () => {
  const { driver, game, ann, brann } = await createTestGame({ sleight_of_hand_bonus: 7 });
  const request = await brann.sendAsPlayer("!hk init Sleight-of-Hand");
  expect(game.dice.history).toEqual([]);
  const allowed = await request.click("Allow Sleight of Hand");
  driver.queueDice(10);
  await allowed.click("Roll initiative", ann);
  expect(driver.turnOrder).toEqual(["Brann 17"]);
  await brann.sendAsPlayer("!hk init", 10);
  expect(driver.turnOrder).toEqual(["Brann 10"]);
});

test("the GM may roll any skill, and a proficiency die is rolled", async () => {
  const { driver, brann } = await createTestGame({ stealth_bonus: "3+1d6" });
  await brann.sendAsGm("!hk init STEALTH", 10, 4);
  expect(driver.turnOrder).toEqual(["Brann 17"]);
});

test("a tie goes to the higher bonus, then to the hero", async () => {
  const { driver, brann, goblin, wolf } = await createTestGame();
  await goblin.sendAsGm("!hk init", 12);
  await brann.sendAsGm("!hk init", 12);
  await wolf.sendAsGm("!hk init --bonus 2", 10);
  expect(driver.turnOrder).toEqual(["Wolf 12", "Brann 12", "Goblin 12"]);
});

test("a creature that joins a running combat is inserted, and other rows are unchanged", async () => {
  const { driver, game, brann, goblin, wolf } = await createTestGame();
  const lair = { id: "-1", pr: "10", custom: "Lair" };
  await driver.openTracker(goblin, brann, lair);
  await driver.clickNext();
  await wolf.sendAsGm("!hk init", 20);
  await wolf.sendAsGm("!hk init", 12);
  await brann.sendAsGm("!hk init", 2);
  expect(driver.turnOrder).toEqual(["Brann 2", "Wolf 12", "Lair 10", "Goblin 20"]);
  expect(game.tracker.rows[2]).toEqual(lair);
});

test("two tokens of one hero make one row", async () => {
  const { driver, gm, brann } = await createTestGame();
  const twin = driver.addToken(brann);
  await driver.wait();
  await driver.sendChat(gm, "!hk init", brann, twin);
  await twin.sendAsGm("!hk init", 5);
  expect(driver.turnOrder).toEqual(["Brann 5"]);
});

test("with initiative off, the sheet's button is ignored", async () => {
  const { driver, brann } = await createTestGame({
    perception_bonus: 6,
    settings: { initiative: "off" },
  });
  await brann.clickSheet("initiative", {}, 11);
  expect(driver.turnOrder).toEqual(["Brann 11"]);
});

test.each(["{oops", '{"id":1}', "[null]"])(
  "the malformed turn order %s is reported and not modified",
  async (turnorder) => {
    const { driver, game, gm, brann } = await createTestGame();
    const editOutput = await driver.runAndSettle(() =>
      game.edit(game.campaign, { turnorder, initiativepage: true }),
    );
    expect(editOutput.messages).toHaveLength(1);
    expect(editOutput.getTextFor(gm)).toMatch("turn order is broken");
    expect((await brann.sendAsPlayer("!hk init")).text).toMatch("turn order is broken");
    expect(game.campaign.props.turnorder).toEqual(turnorder);
    expect(game.dice.history).toEqual([]);
  },
);

describe.each(ENVIRONMENTS)("Perception on %s", (_, environment) => {
  const createGameWithSkillBonuses = () =>
    createTestGame({ ...environment, perception_bonus: 4, stealth_bonus: 7 });

  test("a second roll reports the value that it replaces, by command or from the sheet", async () => {
    const { brann } = await createGameWithSkillBonuses();
    expect((await brann.clickSheet("initiative", {}, 3)).text).not.toMatch("replaces");
    expect((await brann.sendAsPlayer("!hk init", 10)).publicText).toMatch("which replaces 7");
    expect((await brann.clickSheet("initiative", {}, 18)).publicText).toMatch("which replaces 14");
  });

  test("--group makes one roll for each kind of monster, and one for each hero", async () => {
    const { driver, game, gm, ann, brann, goblin, wolf } = await createGameWithSkillBonuses();
    const second = driver.addToken(goblin, { name: "Goblin", bar1_value: 7, bar1_max: 7 });
    const rats = ["Rat 1", "Rat 2"].map((name) => driver.addMonster({ name, sheet: null }));
    await driver.wait();
    driver.queueDice(12, 5, 17, 10);
    const selected = [goblin, wolf, ...rats, second, brann];
    const output = await (
      await driver.sendChat(gm, "!hk")
    ).click("Group initiative", gm, { selected });
    expect(driver.turnOrder.join()).toBe("Rat 1 17,Rat 2 17,Brann 14,Goblin 12,Goblin 12,Wolf 5");
    expect(game.dice.history).toHaveLength(4);
    expect(output.getTextFor(gm)).toMatch("Goblin \u00d72, Perception");
    expect(output.getTextFor(ann)).not.toMatch(/Goblin|Rat|Wolf/);
  });

  test.each(["!hk rest short", "!hk rest long", "!hk time 10m"])(
    "an allowed skill expires after %s",
    async (command) => {
      const { driver, gm, brann } = await createGameWithSkillBonuses();
      await brann.sendAsGm("!hk init allow stealth");
      await driver.sendChat(gm, command);
      expect(await brann.clickSheet("stealth", {}, 11)).toHaveNoMessages();
      expect(driver.turnOrder).toEqual([]);
    },
  );
});

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("a player with a familiar rolls initiative for their hero", async () => {
    const { driver, game, ann, wolf } = await createTestGame(environment);
    await driver.runAndSettle(() => game.edit(wolf.character, { controlledby: ann.id }));
    await driver.sendChat(ann, "!hk init --roll 9");
    expect(driver.turnOrder).toEqual(["Brann 9"]);
  });

  test("a request to roll initiative names the skill that Allow will roll", async () => {
    const { bo, brann } = await createTestGame(environment);
    const card = await brann.sendAsGm("!hk init allow stealth");
    expect((await card.click("Roll initiative", bo)).text).toMatch("asks to roll Stealth");
  });

  test("a sheet roll of the skill that the GM allowed counts as initiative once", async () => {
    const { driver, brann, gm } = await createGameInCombat({ ...environment, stealth_bonus: 7 });
    await driver.openTracker();
    await (
      await driver.sendChat(gm, "!hk")
    ).click("Allow a skill", gm, { answer: "Stealth", selected: [brann] });
    expect(await brann.clickSheet("athletics", {}, 3)).toHaveNoMessages();
    expect((await brann.clickSheet("stealth", {}, 12)).publicText).toMatch(
      "Brann, Stealth: d20 12 + 7 = 19",
    );
    expect(await brann.clickSheet("stealth", {}, 2)).toHaveNoMessages();
    expect(driver.turnOrder).toEqual(["Brann 19"]);
  });
});

test.each([2014, 2024])(
  "a Dexterity of 16 does not affect Perception initiative (%i)",
  async (sheet) => {
    const { driver, brann } = await createTestGame({ sheet, dexterity: 16, wisdom: 12 });
    await brann.sendAsPlayer("!hk init", 10);
    expect(driver.turnOrder).toEqual(["Brann 11"]);
  },
);
