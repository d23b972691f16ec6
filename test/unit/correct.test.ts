import { describe, expect, test } from "vitest";
import { createShield, GM_SHIELD_ITEM_ID } from "../../src/rules/shield-block/shield.ts";
import { createRecordDriver } from "./record-driver.ts";

describe.each(["additional", "standard", "last-stand"])("HP typed over a hit under %s", (rule) => {
  test("merges a typo and every value typed over it into one hit", () => {
    const createHeroWithTypo = () => createRecordDriver(rule).typeHp(-90).typeHp(30).typeHp(18);
    for (const hero of [
      createHeroWithTypo().amendNeverWentDown(),
      createHeroWithTypo().amend("correct", { hp: 18 }),
    ]) {
      expect(hero.creature).toEqual(createRecordDriver(rule).takeDamage(12).creature);
      expect(hero.historyWindow.entries).toHaveLength(1);
    }
  });

  test("is kept, whatever temporary HP the typo consumed", () => {
    const hero = createRecordDriver(rule, { tempHp: 5 })
      .typeHp(-90)
      .typeHp(18)
      .amendNeverWentDown();
    expect(hero.creature).toMatchObject({ hp: 18, tempHp: 0 });
  });

  test("replays a real hit of a later turn separately", () => {
    const hero = createRecordDriver(rule).typeHp(-5).typeHp(18).advanceTurn().typeHp(16);
    expect(hero.amendNeverWentDown().historyWindow.hits.map(({ action }) => action.amount)).toEqual(
      [12, 2],
    );
  });

  test.each([
    ["Medicine", (hero) => hero.roll(2).receiveMedicine(3)],
    ["Stabilize", (hero) => hero.roll(2).apply({ type: "stabilize" })],
    ["healing by command", (hero) => hero.heal(2)],
  ])("merges nothing across %s", (_, applyActions) => {
    expect(applyActions(createRecordDriver(rule).typeHp(0)).typeHp(6).suggestedHp).toBeUndefined();
  });

  test("merges across a Constitution check, and not across a death save", () => {
    expect(createRecordDriver(rule).typeHp(0).roll(15).typeHp(6).suggestedHp).toBe(
      rule === "last-stand" ? 6 : undefined,
    );
  });

  test("merges nothing into a blocked hit", () => {
    const hero = createRecordDriver(rule, { shield: createShield(GM_SHIELD_ITEM_ID, "metal") })
      .typeHp(18)
      .amend("block")
      .typeHp(28);
    expect(hero.amend("correct", { hp: 29 }).status).toMatchObject({
      hp: 29,
      shield: { hp: 17 },
    });
  });

  test("treats a lower value as a separate hit, and amends only that hit", () => {
    const hero = createRecordDriver(rule).typeHp(20).typeHp(5).amend("correct", { hp: 15 });
    expect(hero.historyWindow.hits.map(({ action }) => action.amount)).toEqual([10, 5]);
  });

  test("can turn a hit into healing", () => {
    const hero = createRecordDriver(rule, { hp: 10 }).typeHp(4).amend("correct", { hp: 16 });
    expect(hero.historyWindow.entries.map(({ action }) => action)).toMatchObject([
      { type: "heal", amount: 6 },
    ]);
  });

  test("amends only the edit whose entry id is passed, although it was typed over a hit", () => {
    const hero = createRecordDriver(rule).typeHp(20).typeHp(25);
    hero.amend("correct", { hp: 22 }, hero.historyWindow.entries[1].id);
    expect(hero.historyWindow.entries.map(({ action }) => action.amount)).toEqual([10, 2]);
  });

  test("is rejected if there is no recent edit", () => {
    expect(() => createRecordDriver(rule).propose("correct", { hp: 5 })).toThrow("no-recent-edit");
  });
});
