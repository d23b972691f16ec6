import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import { createGameInCombat } from "../../support/combat-setups.ts";
import {
  COMBAT_CONFIGS,
  GAME_CONFIGS,
  GAME_CONFIGS_2024,
  getZeroHpCondition,
} from "../../support/game-configs.ts";

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("a hero first read at 0 HP is dying, with no roll, cost or message", async () => {
    const { driver, game } = await createTestGame(environment);
    const sable = driver.addHero({ name: "Sable", hp: 0 });
    expect(await driver.wait()).toHaveNoMessages();
    await expect(sable).toHaveState({ condition: "dying", failures: 0, markers: ["sleepy"] });
    expect(game.dice.history).toEqual([]);
  });

  test("a new character who gets a maximum and then HP was never down", async () => {
    const { brann } = await createTestGame({ ...environment, hp: 0, max: 0 });
    await brann.editSheet("hp_max", 12);
    expect(await brann.editSheet("hp", 12)).toHaveNoMessages();
    await expect(brann).toHaveState({ hp: 12, carried: 0 });
  });

  test("a hero with no token is managed through the sheet", async () => {
    const { brann } = await createTestGame({ ...environment, token: null });
    await brann.editSheet("hp", 0);
    await brann.sendAsPlayer("!deathsave", 3);
    await expect(brann).toHaveState({ failures: 1, deathSaveBoxes: { successes: 0, failures: 1 } });
  });

  test("an unlinked hero keeps carried failures and shield on a new page", async () => {
    const { driver, brann } = await createTestGame({
      ...environment,
      linked: false,
      shield: "Shield",
    });
    await brann.sendAsPlayer("!shieldblock 15");
    await brann.typeInBar("0");
    await brann.typeInBar("5");
    const newPageToken = driver.addToken(brann, {
      bar1_value: 30,
      bar1_max: 30,
      _pageid: "-PageTwo",
    });
    await driver.wait();
    await expect(newPageToken).toHaveState({ hp: 30, carried: 1, shield: { hp: 15 } });
    expect(newPageToken.markers).toEqual(["broken-heart@1", "broken-shield"]);
    await expect(brann).toHaveState({ sheetHp: 30 });
    await newPageToken.sendAsGm("!hk rest long");
    await expect(brann).toHaveState({ carried: 0 });
    expect(brann.markers).not.toContain("broken-heart@1");
  });

  test("a monster at 0 HP gains and loses the dead marker silently, and its bar is clamped at 0", async () => {
    const { driver, goblin } = await createTestGame(environment);
    const otherToken = driver.addToken(goblin, { bar1_value: 7, bar1_max: 7 });
    const output = await goblin.typeInBar("-12");
    await expect(goblin).toHaveState({ bar: 0, markers: ["dead"] });
    expect(otherToken.markers).toEqual([]);
    expect(output).toHaveNoMessages();
    await goblin.typeInBar("3");
    expect(goblin.markers).toEqual([]);
  });

  test("a linked NPC is a monster", async () => {
    const { brann } = await createTestGame({ ...environment, npc: 1 });
    await brann.typeInBar("-40");
    await expect(brann).toHaveState({ role: "monster", markers: ["dead"] });
    await brann.typeInBar("4");
    await expect(brann).toHaveState({ hp: 4, markers: [] });
  });

  test("the GM is asked about a familiar's death saves once", async () => {
    const { driver, game, ann, wolf } = await createTestGame(environment);
    await driver.runAndSettle(() => game.edit(wolf.character, { controlledby: ann.id }));
    expect((await wolf.typeInBar("0")).buttonLabels).toEqual(["Make death saves"]);
    await wolf.typeInBar("5");
    await driver.restart();
    expect(await wolf.typeInBar("0")).toHaveNoMessages();
  });
});

test("an unlinked token with no controller is a monster, until the GM overrides that", async () => {
  const { brann } = await createTestGame({ linked: false, player: null });
  await brann.typeInBar("0");
  expect(brann.markers).toEqual(["dead"]);
  await brann.sendAsGm("!hk set role hero");
  expect(brann.markers).toEqual(["sleepy"]);
  await brann.sendAsGm("!hk undo");
  await expect(brann).toHaveState({ role: "monster" });
});

test("a monster keeps its shield through a blanked maximum, and on becoming a hero", async () => {
  const { driver, game, goblin } = await createTestGame();
  await goblin.sendAsGm("!shieldblock equip wooden");
  for (const max of ["", 7])
    await driver.runAndSettle(() => game.edit(goblin.token, { bar1_max: max }));
  const output = await goblin.sendAsGm("!hk set role hero");
  await expect(goblin).toHaveState({ role: "hero", shield: { hp: 12 } });
  await output.click("Undo");
  await expect(goblin).toHaveState({ role: "monster" });
});

test("a graphic with no maximum is never modified", async () => {
  const { driver, game } = await createTestGame();
  const torch = driver.addMonster({ name: "Torch", sheet: null, token: { bar1_max: "" } });
  await driver.wait();
  await torch.typeInBar("0");
  expect(torch.markers).toEqual([]);
  expect(await torch.getStatus()).toBeUndefined();
  expect(JSON.stringify(game.state)).not.toContain(torch.id);
});

test("a monster with only a maximum is at full HP, and its blank bar stays blank", async () => {
  const { driver } = await createTestGame();
  const orc = driver.addMonster({ hp: 15, token: { bar1_value: "" } });
  await driver.wait();
  await orc.sendAsGm("!hk status");
  expect(orc.token.props.bar1_value).toBe("");
  expect(orc.markers).toEqual([]);
  await orc.sendAsGm("!hk damage 4");
  expect(orc.bar).toBe(11);
});

describe.each(GAME_CONFIGS)("under %s", (_, environment) => {
  test("a monster first read at 0 HP gets no dead marker", async () => {
    const { driver } = await createTestGame(environment);
    const ogre = driver.addMonster({ name: "Ogre", hp: 59, token: { bar1_value: 0 } });
    await driver.wait();
    await ogre.sendAsGm("!hk init");
    await ogre.typeInBar("+8");
    await expect(ogre).toHaveState({ bar: 8, markers: [] });
  });

  test("a troll hit below 0 that regenerates 10 has 10 HP, linked or not", async () => {
    const { driver, brann } = await createTestGame({ ...environment, npc: 1, player: null });
    const unlinked = driver.addMonster({ name: "Troll", hp: 30 });
    await driver.wait();
    for (const troll of [brann, unlinked]) {
      await troll.typeInBar("-41");
      await expect(troll).toHaveState({ bar: 0, markers: ["dead"] });
      await troll.typeInBar("+10");
      await expect(troll).toHaveState({ hp: 10, bar: 10, markers: [] });
    }
  });
});

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  const { rule } = config;

  test("the GM can enable death saves for a player's NPC that drops to 0 HP", async () => {
    const { driver, game, gm, bo } = await createGameInCombat(config);
    const squire = driver.addMonster({ name: "Squire", hp: 11 });
    squire.character.props.controlledby = bo.id;
    await driver.wait();
    const knockDownCard = await squire.typeInBar("-13");
    expect(knockDownCard).toBeVisibleOnlyTo(gm);
    expect((await knockDownCard.click("Make death saves")).publicText).toMatch("goes down");
    await expect(squire).toHaveState({ role: "hero", condition: getZeroHpCondition(rule) });
    expect(squire.markers).not.toContain("dead");
    expect(game.chat.undelivered).toEqual([]);
  });

  test("the menu enables death saves for a named villain, before or after the hit", async () => {
    const { driver, goblin, gm } = await createGameInCombat(config);
    const lich = driver.addMonster({ name: "Lich", hp: 40 });
    const menu = await driver.sendChat(gm, "!hk");
    await goblin.typeInBar("-8");
    await menu.applyFix("Make death saves", gm, { selected: [goblin] });
    await (await menu.click("Status", gm, { selected: [lich] })).click("Make death saves");
    expect(await lich.typeInBar("-41")).toBeVisibleOnlyTo(gm);
    for (const villain of [goblin, lich])
      await expect(villain).toHaveState({ condition: getZeroHpCondition(rule) });
  });

  test("a player cannot enable death saves for their own beast", async () => {
    const { driver, game, ann, goblin } = await createGameInCombat(config);
    await driver.runAndSettle(() => game.edit(goblin.character, { controlledby: ann.id }));
    await (await driver.sendChat(ann, "!hk status", goblin)).click("Make death saves", ann);
    await goblin.typeInBar("-7");
    await expect(goblin).toHaveState({ role: "monster", condition: "dead" });
  });
});

describe.each(GAME_CONFIGS_2024)("under %s", (_, environment) => {
  test("a linked monster whose npc reads 0 dies at 0 HP", async () => {
    const { brann: lich } = await createTestGame({ ...environment, npc: 1, player: null });
    expect(await lich.typeInBar("-40")).toHaveNoMessages();
    await expect(lich).toHaveState({ role: "monster", markers: ["dead"], bar: 0 });
  });
});
