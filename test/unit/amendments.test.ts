import { describe, expect, test } from "vitest";
import { createShield, GM_SHIELD_ITEM_ID } from "../../src/rules/shield-block/shield.ts";
import { createRecordDriver } from "./record-driver.ts";

const AURA = { bonus: { label: "bonus", flat: 3 } };
const METAL_SHIELD = createShield(GM_SHIELD_ITEM_ID, "metal");

describe.each(["additional", "standard", "last-stand"])("Amendments under %s", (rule) => {
  test("stay-up restores the state before the hit, at 1 HP, whatever the hit caused", () => {
    const hero = createRecordDriver(rule);
    const before = hero.creature;
    hero.typeHp(-5).roll(2).amend("stay-up");
    expect(hero.creature).toEqual({ ...before, hp: 1 });
  });

  test("stay-up still consumes the temporary HP", () => {
    const hero = createRecordDriver(rule, { tempHp: 4 }).takeDamage(40).amend("stay-up");
    expect(hero.creature).toMatchObject({ hp: 1, tempHp: 0 });
  });

  test("stay-up and knock-out are rejected for a hit that caused no knock-down", () => {
    for (const amendmentId of ["stay-up", "knock-out"])
      expect(() => createRecordDriver(rule).takeDamage(29).propose(amendmentId)).toThrow(
        "no-recent-knock-down",
      );
  });

  test("knock-out leaves the hero stable at 0 HP, and can be amended to stay-up", () => {
    const hero = createRecordDriver(rule).takeDamage(90).amend("knock-out");
    expect(hero.status).toMatchObject({ hp: 0, condition: "stable", rollDue: false });
    expect(() => hero.propose("knock-out")).toThrow("already-knocked-out");
    expect(hero.amend("stay-up").status).toMatchObject({
      hp: 1,
      condition: "up",
    });
  });

  test("an entry needs GM approval to amend once the hero's next turn has ended", () => {
    const hero = createRecordDriver(rule).takeDamage(12).apply({ type: "start-turn", turnId: 9 });
    expect(hero.propose("half").gmApprovalReason).toBeUndefined();
    expect(hero.apply({ type: "end-turn" }).propose("half").gmApprovalReason).toMatch("turn-since");
  });

  test("an entry from before a rest cannot be amended", () => {
    const hero = createRecordDriver(rule)
      .takeDamage(5)
      .apply({ type: "rest", long: true, hitDice: false, sources: ["gm"] });
    expect(() => hero.propose("wrong-number", { damage: 3 })).toThrow("no-recent-hit");
  });

  test("wrong-number keeps the block, and makes an expired hit amendable again", () => {
    const hero = createRecordDriver(rule, { shield: METAL_SHIELD }).takeDamage(25).amend("block");
    hero.advanceTurn().amend("wrong-number", { damage: 9 });
    expect(hero.status).toMatchObject({ hp: 28, reaction: false, shield: { hp: 18 } });
    expect(hero.historyWindow.findExpiryReason(hero.historyWindow.hits[0])).toBeUndefined();
    hero.amend("wrong-number", { damage: 0 });
    expect(hero.status).toMatchObject({ hp: 30, reaction: true, shield: { hp: 20 } });
  });

  test("wrong-number keeps real healing, and drops an edit that typed the correct HP", () => {
    const hero = createRecordDriver(rule)
      .typeHp(-90)
      .typeHp(18)
      .amend("wrong-number", { damage: 12 });
    expect(hero.status.hp).toBe(18);
    expect(
      createRecordDriver(rule).takeDamage(20).heal(6).amend("wrong-number", { damage: 12 }).status
        .hp,
    ).toBe(24);
  });

  test("half rounds down, applies only once, and applies after a block", () => {
    const rogue = createRecordDriver(rule, { hp: 15 }).takeDamage(21).amend("half");
    expect(rogue.status).toMatchObject({ hp: 5, condition: "up" });
    expect(() => rogue.propose("half")).toThrow("already-halved");
    // DR 5 leaves 16, of which the shield takes 8 and the wielder half of 8.
    const blocked = createRecordDriver(rule, { shield: METAL_SHIELD })
      .takeDamage(21)
      .amend("half")
      .amend("block");
    expect(blocked.status).toMatchObject({ hp: 26, shield: { hp: 12 } });
  });

  test("same-attack gives the result of a single hit of the summed damage", () => {
    for (const [first, second] of [
      [30, 4],
      [10, 25],
      [35, 28],
      [3, 4],
    ]) {
      const hero = createRecordDriver(rule)
        .takeDamage(first)
        .takeDamage(second)
        .amend("same-attack");
      const rollEntry = hero.historyWindow.entries.find(({ action }) => action.type === "roll");
      const singleHitHero = createRecordDriver(rule).takeDamage(first + second);
      expect(hero.creature).toEqual((rollEntry ? singleHitHero.roll(20) : singleHitHero).creature);
    }
  });

  test("a halved part of an attack stays halved", () => {
    expect(
      createRecordDriver(rule).takeDamage(8).takeDamage(7).amend("half").amend("same-attack").status
        .hp,
    ).toBe(19);
  });

  test.each([
    ["a new turn", (hero) => hero.advanceTurn()],
    ["healing", (hero) => hero.heal(1)],
  ])("same-attack is rejected for hits separated by %s", (_, applyBetweenHits) => {
    expect(() =>
      applyBetweenHits(createRecordDriver(rule).takeDamage(5)).takeDamage(4).propose("same-attack"),
    ).toThrow("no-consecutive-hits");
  });

  test("a bonus added afterwards gives the result of a roll that included it", () => {
    const hero = createRecordDriver(rule).takeDamage(30).roll(9).amend("bonus", AURA);
    expect(hero.creature).toEqual(createRecordDriver(rule).takeDamage(30).roll(12).creature);
    expect(() => hero.propose("bonus", AURA)).toThrow("no-failed-roll");
  });

  test("a bonus applies to a helper's Medicine check only if its entry id is passed", () => {
    const hero = createRecordDriver(rule).takeDamage(30).roll(2).receiveMedicine(7);
    const [, save, medicine] = hero.historyWindow.entries;
    expect(hero.propose("bonus", AURA).entry).toEqual(save);
    hero.amend("bonus", AURA, medicine.id);
    expect(hero.status.condition).toBe("stable");
  });
});

describe("Amendments", () => {
  test("stay-up needs GM approval after a death save, but not after a Constitution check", () => {
    const needsGmApproval = (rule) =>
      !!createRecordDriver(rule).takeDamage(30).roll(15).propose("stay-up").gmApprovalReason;
    expect([needsGmApproval("additional"), needsGmApproval("last-stand")]).toEqual([true, false]);
  });

  test("a bonus is rejected for a natural 1 on a death save, but not on a check", () => {
    expect(() =>
      createRecordDriver("additional").takeDamage(30).roll(1).propose("bonus", AURA),
    ).toThrow("natural-one");
    expect(
      createRecordDriver("last-stand").takeDamage(30).roll(1).propose("bonus", AURA).entry.action
        .roll.natural,
    ).toBe(1);
  });

  test("critical adds one failure, only once, and only for a hit at 0 HP", () => {
    const hero = createRecordDriver("additional").takeDamage(30);
    expect(() => hero.propose("critical")).toThrow("no-hit-at-zero");
    expect(hero.takeDamage(2).amend("critical").status.failures).toBe(2);
    expect(() => hero.propose("critical")).toThrow("already-critical");
  });

  test("a critical hit of an earlier turn cannot kill a hero who has been healed since", () => {
    const createHealedHero = () =>
      createRecordDriver("additional").takeDamage(30).roll(2).takeDamage(2).heal(9);
    expect(createHealedHero().amend("critical").status.condition).toBe("dead");
    expect(() => createHealedHero().advanceTurn().propose("critical")).toThrow("no-hit-at-zero");
  });

  test("a knock-out counts as a knock-down, and carries a failure", () => {
    const hero = createRecordDriver("additional").takeDamage(30).amend("knock-out").heal(3);
    expect(hero.creature).toMatchObject({ carriedFailures: 1, knockDownCount: 1 });
  });

  test("set-role replays the hit as a hero only for a monster at 0 HP", () => {
    expect(
      createRecordDriver("monster").takeDamage(30).propose("set-role").initialCreature,
    ).toMatchObject({
      role: "hero",
      hp: 30,
    });
    expect(() => createRecordDriver("monster").takeDamage(3).propose("set-role")).toThrow(
      "no-monster-at-zero",
    );
    expect(() => createRecordDriver("additional").takeDamage(30).propose("set-role")).toThrow(
      "no-monster-at-zero",
    );
  });
});
