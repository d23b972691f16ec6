import { describe, expect, test } from "vitest";
import { createTestGame } from "../../../simulator/driver/game-driver.ts";
import { DEFAULT_QUIRKS, INVERTED_QUIRKS, QUIRKS } from "../../../simulator/roll20/quirks.ts";

const SINGLE_QUIRK_PROFILES = Object.entries(QUIRKS).flatMap(
  ([name, [defaultValue, invertedValue]]) => [
    [`only ${name} reversed`, { ...DEFAULT_QUIRKS, [name]: invertedValue }],
    [`all but ${name} reversed`, { ...INVERTED_QUIRKS, [name]: defaultValue }],
  ],
);

describe.each(["additional", "last-stand"])("a party on both sheets, under %s", (rule) => {
  test.each(SINGLE_QUIRK_PROFILES)("gives the same combat results with %s", async (_, quirks) => {
    const { driver, gm, brann } = await createTestGame({
      quirks,
      settings: { "death-rule": rule },
      hp_temp: 3,
    });
    const sable = driver.addHero({ name: "Sable", sheet: 2024, hp_temp: 3 });
    const party = [brann, sable];
    party.forEach((hero) =>
      driver.addToken(hero, {
        ...driver.game.getLinkedTokenProps(hero.character),
        _pageid: "-PageTwo",
      }),
    );
    await driver.wait();
    for (const hero of party) {
      await hero.typeInBar("-8");
      await hero.editSheet("hp", 20);
      await hero.typeInBar("-26");
      await hero.clickSheet(rule === "additional" ? "death save" : "constitution check", {}, 4);
      await hero.typeInBar("-2");
      await hero.sendAsGm("!hk heal 10");
    }
    const expected =
      rule === "additional" ? { hp: 10, carried: 1 } : { hp: 2, saves: 2, condition: "up" };
    expect(await brann.getStatus()).toMatchObject(expected);
    expect(await sable.getStatus()).toEqual(await brann.getStatus());
    await expect(sable).toHaveState({
      bar: brann.bar,
      deathSaveBoxes: brann.deathSaveBoxes,
      markers: brann.markers,
    });
    await driver.sendChat(gm, "!hk rest long");
    for (const hero of party) expect(hero.sheetHp).toBe(30);
  });
});
