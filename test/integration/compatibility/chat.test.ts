import { describe, expect, test } from "vitest";
import { createTestGame, GameDriver } from "../../../simulator/driver/game-driver.ts";
import { QUIRK_PROFILES } from "../../support/game-configs.ts";

const getMaxMessageLength = ({ messages }) => Math.max(...messages.map(({ html }) => html.length));

describe.each(QUIRK_PROFILES)("names are escaped, with %s", (_, quirks) => {
  const NAMES = [
    'Brann "the Wall" O\'Neil',
    "<b>x</b><a href='!hk reset'>y</a>",
    "[[1d20]] @{Brann|hp} %{Brann|x} ?{Q|a} &{template:x}",
    "**bold** ``code`` [link](http://x.y) #macro",
    "first\n/desc second",
    "\u30d6\u30e9\u30f3 \ud83d\udee1 &amp;",
    "gm",
    "Player Two",
  ];

  test.each(NAMES)("a character called %j gets whispers and working buttons", async (name) => {
    const { driver, game, ann, bo, brann } = await createTestGame({
      name,
      quirks,
      shield: "Shield",
    });
    driver.addHero({ name, player: bo });
    const offer = await brann.typeInBar("-15");
    expect(offer.buttonLabels).toEqual(["Shield block"]);
    expect(offer.getTextFor(bo)).toBe("");
    expect(game.chat.undelivered).toEqual([]);
    const blocked = await offer.click("Shield block", ann);
    expect(blocked.publicText).toContain(`${name.replace("\n", " ")} 5`);
    expect(blocked.messages).toHaveLength(1);
    expect(brann.bar).toBe(25);
  });

  test.each(NAMES)(
    "a player called %j still gets their whispers, and nobody else does",
    async (name) => {
      const driver = new GameDriver({ quirks });
      driver.ann.props._displayname = name;
      const brann = driver.addHero({ shield: "Shield" });
      await driver.start();
      const offer = await brann.typeInBar("-15");
      expect(offer.getTextFor(driver.ann)).toMatch("hit for 15");
      expect(offer.getTextFor(driver.bo)).toBe("");
    },
  );

  test("whispers to a renamed player use the new name", async () => {
    const { driver, game, ann } = await createTestGame({ quirks });
    await driver.sendChat(ann, "!hk");
    await driver.runAndSettle(() => game.edit(ann, { _displayname: "Renamed" }));
    expect((await driver.sendChat(ann, "!hk")).getTextFor(ann)).toMatch("Death save");
  });

  test("a player's input is echoed as plain text", async () => {
    const { brann } = await createTestGame({ quirks });
    expect((await brann.sendAsPlayer("!hk init @{x|y}<i>%{a|b}")).text).toContain(
      "@{x|y}<i>%{a|b}",
    );
  });
});

test.each([
  "!deathsave kill",
  "!hk status",
  "!hk init",
  "!hk damage 500",
  "!shieldblock 5",
  "!shieldblock equip wood",
  "!hk rest short",
  "!hk turn",
])("%s for 250 targets sends no message over 20,000 characters", async (command) => {
  const driver = new GameDriver();
  const creatures = Array.from({ length: 250 }, (_, index) => {
    const name = `${index} ${"{[&]}".repeat(30)}`;
    return index % 2
      ? driver.addMonster({ name })
      : driver.addHero({ name, hp: index % 4 ? 30 : 0 });
  });
  const welcome = await driver.start();
  const output = await driver.sendChat(driver.gm, command, ...creatures);
  for (const chatOutput of [welcome, output, await driver.sendChat(driver.gm, "!hk undo")]) {
    expect(getMaxMessageLength(chatOutput)).toBeLessThanOrEqual(20_000);
    expect(chatOutput.messages.length).toBeLessThanOrEqual(6);
  }
});
