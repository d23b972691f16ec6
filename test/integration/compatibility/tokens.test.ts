import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS, GameDriver } from "../../../simulator/driver/game-driver.ts";
import { GAME_CONFIGS } from "../../support/game-configs.ts";

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("linked tokens on all pages stay in sync, including one added later", async () => {
    const { driver, game, brann } = await createTestGame(environment);
    const otherPageToken = driver.addToken(brann, {
      ...game.getLinkedTokenProps(brann.character, 3),
      _pageid: "-PageTwo",
    });
    await driver.wait();
    await brann.typeInBar("-33");
    await brann.typeInBar("-2");
    const addedToken = driver.addToken(brann, {
      ...game.getLinkedTokenProps(brann.character),
      bar1_value: 30,
    });
    await driver.wait();
    for (const { markers } of [brann, otherPageToken, addedToken])
      expect(markers).toEqual(["sleepy", "skull@1"]);
    expect(Number(otherPageToken.token.props.bar3_value)).toBe(0);
    expect(addedToken.bar).toBe(0);
    await expect(otherPageToken).toHaveState({ failures: 1 });
  });
});

test("of two hp attributes, the one that the bar is linked to counts", async () => {
  const driver = new GameDriver();
  const brann = driver.addHero();
  const second = driver.game.create("attribute", {
    characterid: brann.character.id,
    name: "hp",
    current: 30,
    max: 30,
  });
  brann.token.props.bar1_link = second.id;
  await driver.start();
  await driver.runAndSettle(() => driver.game.edit(second, { current: 20 }));
  await brann.sendAsGm("!hk damage 3");
  await expect(brann).toHaveState({ hp: 17, bar: 17 });
  expect(second.props.current).toBe(17);
});

test("a bar linked to an attribute that does not exist yet works", async () => {
  const driver = new GameDriver();
  const character = driver.game.addCharacter({ name: "Brann", controlledby: driver.ann.id });
  const brann = driver.addToken(
    { character },
    { bar1_link: "sheetattr_hp", bar1_value: 9, bar1_max: 9 },
  );
  await driver.start();
  await brann.typeInBar("-11");
  await expect(brann).toHaveState({ bar: 0, markers: ["sleepy"] });
});

test("a bar on another page that updates late, with no event, is also corrected", async () => {
  const { driver, game, brann } = await createTestGame({
    quirks: { eventsOnEveryPage: false, barEventDelay: 50 },
  });
  const otherToken = driver.addToken(brann, {
    ...game.getLinkedTokenProps(brann.character),
    _pageid: "-PageTwo",
  });
  await driver.wait();
  await brann.typeInBar("-33");
  expect([brann.bar, otherToken.bar]).toEqual([0, 0]);
});

describe.each(GAME_CONFIGS)("under %s", (_, environment) => {
  test("a bar linked to another character's hp does not modify that character, and !hk check reports it", async () => {
    const driver = new GameDriver(environment);
    const sable = driver.addHero({ name: "Sable", sheet: 2014, hp: 12, player: driver.bo });
    const bar1_link = driver.game.findAttribute(sable.character.id, "hp").id;
    const brann = driver.addHero({ token: { bar1_link, bar1_value: 12 } });
    await driver.start(environment.settings);
    await brann.sendAsGm("!hk damage 4");
    await expect(sable).toHaveState({ hp: 12, sheetHp: 12 });
    await expect(brann).toHaveState({ sheetHp: 26 });
    const output = await driver.sendChat(driver.gm, "!hk check");
    expect(output.text).toMatch("The token Brann has bar 1 linked to another character");
    await output.click("Link bar 1");
    await brann.typeInBar("-1");
    await expect(brann).toHaveState({ hp: 25, bar: 25, sheetHp: 25 });
    await expect(sable).toHaveState({ hp: 12, sheetHp: 12 });
  });

  test.each([
    ["a hero", {}],
    ["a monster", { npc: 1, player: null }],
  ])("a bar linked to the AC of %s is not HP", async (_, creatureOptions) => {
    const driver = new GameDriver(environment);
    const linkedCreature = driver.addHero({ ...creatureOptions, ac: 15, token: null });
    const brann = driver.addToken(linkedCreature, {
      ...driver.game.getLinkedTokenProps(linkedCreature.character, 1, "ac"),
      bar1_max: 20,
    });
    await driver.start(environment.settings);
    expect(await brann.typeInBar("0")).toHaveNoMessages();
    await brann.sendAsGm("!hk damage 4");
    await expect(brann).toHaveState({ bar: 0, markers: [] });
  });
});

test("an attribute that is renamed is no longer the HP", async () => {
  const { driver, game, brann } = await createTestGame({ token: null });
  const { id } = brann.character;
  const originalAttribute = game.findAttribute(id, "hp");
  await driver.runAndSettle(() => game.edit(originalAttribute, { name: "old_hp" }));
  await driver.runAndSettle(() =>
    game.create("attribute", { _characterid: id, name: "hp", current: 30, max: 30 }),
  );
  await brann.editSheet("hp", 0);
  await expect(brann).toHaveState({ condition: "dying" });
  expect(Number(originalAttribute.props.current)).toBe(30);
});
