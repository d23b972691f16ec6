import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import {
  createGameWithShield,
  createGameWithShieldInCombat,
  openShieldCard,
} from "../../support/game-setups.ts";

test("a creature that the GM gives a shield is proficient with it, regardless of earlier settings", async () => {
  const { brann } = await createGameWithShieldInCombat();
  await brann.sendAsGm("!hk set proficient no");
  expect((await brann.sendAsPlayer("!shieldblock 12")).text).toMatch("not proficient");
  await brann.sendAsGm("!shieldblock equip wood");
  await brann.sendAsPlayer("!shieldblock 12");
  await expect(brann).toHaveState({ hp: 25, shield: { hp: 8 } });
});

test("a monster that the GM equips is offered the block, and a shield given after the hit counts", async () => {
  const { gm, wolf } = await createTestGame();
  await wolf.typeInBar("-9");
  await (await wolf.sendAsGm("!shieldblock")).click("Give a wood shield");
  await wolf.sendAsGm("!shieldblock");
  await expect(wolf).toHaveState({ hp: 8, shield: { hp: 9 } });
  await wolf.sendAsGm(
    "!shieldblock equip other --dr 1 --hp 4 --tool \u201cleatherworker\u2019s tools\u201d",
  );
  expect((await wolf.typeInBar("-1")).getTextFor(gm)).toMatch("[Shield block]");
  await expect(wolf).toHaveState({ shield: { hp: 4, maxHp: 4, dr: 1 } });
});

test("the GM can remove a shield that is on the sheet", async () => {
  const { brann } = await createGameWithShieldInCombat();
  await brann.sendAsGm("!shieldblock unequip");
  expect((await brann.sendAsPlayer("!shieldblock 4")).text).toMatch("not wielding");
});

test("shield-bar shows the shield's HP, accepts edits, and cannot be the HP bar", async () => {
  const { driver, gm, brann } = await createGameWithShieldInCombat({
    settings: { "shield-bar": 2 },
  });
  await brann.sendAsPlayer("!shieldblock 12");
  expect(brann.token.props).toMatchObject({ bar2_value: 8, bar2_max: 12 });
  await brann.typeInBar("+9", 2);
  await expect(brann).toHaveState({ shield: { hp: 12 } });
  expect(brann.token.props.bar2_value).toBe(12);
  expect((await driver.sendChat(gm, "!hk config shield-bar 1")).text).toMatch("cannot hold both");
  await driver.sendChat(gm, "!hk config shield-bar none");
  expect(brann.token.props).toMatchObject({ bar2_value: "", bar2_max: "" });
});

test("shield-bar does not modify a linked bar", async () => {
  const { brann } = await createGameWithShieldInCombat({
    settings: { "shield-bar": 2 },
    token: { bar2_link: "sheetattr_ac", bar2_value: 18 },
  });
  await brann.sendAsPlayer("!shieldblock 12");
  expect(brann.token.props.bar2_value).toBe(18);
});

test("block offers and the whole rule can each be disabled", async () => {
  const { driver, gm, brann } = await createGameWithShieldInCombat({
    settings: { "block-offers": "off" },
  });
  expect(await brann.typeInBar("-12")).toHaveNoMessages();
  await driver.sendChat(gm, "!hk config shield-block off");
  expect((await brann.sendAsPlayer("!shieldblock")).text).toMatch("That rule is off");
});

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  const setEquipped = ({ driver, sheet2024, game, character }, equipped) =>
    driver.runAndSettle(() =>
      sheet2024
        ? sheet2024.updateStore(
            ({ integrants }) => (integrants.integrants.item.equipData = { equipped }),
          )
        : game.editSheet(character, "repeating_inventory_-Row_1_equipped", equipped ? "1" : "0"),
    );

  test("the GM can set a shield's stats, and give a shield to a creature that has none", async () => {
    const { gm, brann, goblin } = await createGameWithShield(environment);
    await (await openShieldCard(brann, gm)).click("Set numbers", gm, { answer: "7" });
    await (await openShieldCard(brann, gm)).click("Set HP", gm, { answer: "2" });
    await expect(brann).toHaveState({ shield: { dr: 7, hp: 2, maxHp: 7 } });
    await (await openShieldCard(brann, gm)).click("New shield", gm, { answer: "wood" });
    await (await openShieldCard(goblin, gm)).click("Give a wood shield");
    for (const creature of [brann, goblin])
      await expect(creature).toHaveState({ shield: { dr: 3, hp: 12 } });
  });

  test("equip sets the stats of the equipped shield, which stays in sync with the Equipped box", async () => {
    const { brann } = await createTestGame({ ...environment, shield: "Shield" });
    await brann.sendAsGm("!shieldblock equip wood");
    await expect(brann).toHaveState({ shield: { dr: 3, hp: 12 } });
    await setEquipped(brann, false);
    await expect(brann).toHaveState({ shield: null });
    await setEquipped(brann, true);
    await expect(brann).toHaveState({ shield: { dr: 3, hp: 12 } });
  });
});
