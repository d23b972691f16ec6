import { describe, expect, test } from "vitest";
import { createShield, GM_SHIELD_ITEM_ID } from "../../src/rules/shield-block/shield.ts";
import { createRecordDriver } from "./record-driver.ts";

/** DR 5 and 20 HP. */
const METAL_SHIELD = createShield(GM_SHIELD_ITEM_ID, "metal");
const createBonusArguments = (flat) => ({ bonus: { label: "bonus", flat } });
const createDamageAction = (amount, fields) => ({ type: "damage", amount, ...fields });

describe.each(["additional", "last-stand"])("Under %s", (rule) => {
  describe("Wrong number", () => {
    test("replays a later hit, even one that ended on the corrected HP", () => {
      const hero = createRecordDriver(rule).typeHp(25).typeHp(18);
      hero.amend("wrong-number", { damage: 12 }, hero.historyWindow.hits[0].id);
      expect(hero.status.hp).toBe(30 - 12 - 7);
    });

    test("clears isLowerBound on a hit that stopped at 0", () => {
      const hero = createRecordDriver(rule).apply(createDamageAction(30, { isLowerBound: true }));
      hero.amend("wrong-number", { damage: 30 });
      expect(hero.historyWindow.hits[0].action.isLowerBound).toBeFalsy();
    });

    test("restores healing that was rejected only because of an earlier amendment", () => {
      const hero = createRecordDriver(rule)
        .takeDamage(20)
        .heal(5)
        .amend("wrong-number", { damage: 120 });
      expect(hero.status.condition).toBe("dead");
      expect(hero.amend("wrong-number", { damage: 12 }).status.hp).toBe(30 - 12 + 5);
    });
  });

  describe("Same attack", () => {
    test("keeps the first part halved", () => {
      expect(
        createRecordDriver(rule).takeDamage(8).amend("half").takeDamage(7).amend("same-attack")
          .status.hp,
      ).toBe(19);
    });

    test.each([
      ["first", (hero) => hero.takeDamage(9).amend("block").takeDamage(6)],
      ["second", (hero) => hero.takeDamage(9).takeDamage(6).amend("block")],
    ])("blocks the whole if the %s part was blocked", (_, applyHits) => {
      const hero = applyHits(createRecordDriver(rule, { shield: METAL_SHIELD })).amend(
        "same-attack",
      );
      // DR 5 leaves 10 of the 15 to share.
      expect(hero.status).toMatchObject({ hp: 25, shield: { hp: 15 } });
    });

    test.each([
      ["first", (hero) => hero.takeDamage(32).amend("stay-up").takeDamage(4)],
      ["second", (hero) => hero.takeDamage(4).takeDamage(32).amend("stay-up")],
    ])("leaves the hero at 1 HP if the %s part did", (_, applyHits) => {
      const hero = applyHits(createRecordDriver(rule)).amend("same-attack");
      expect(hero.status).toMatchObject({ hp: 1, condition: "up" });
    });

    test("is a lower bound if its second part stopped at 0", () => {
      const hero = createRecordDriver(rule).takeDamage(20);
      hero.apply(createDamageAction(10, { isLowerBound: true })).amend("same-attack");
      expect(hero.events).toContainEqual({ type: "damage-is-lower-bound" });
    });
  });

  describe("Shield block", () => {
    const findViolationReason = (hero, hitIndex) =>
      hero.propose("block", {}, hero.historyWindow.hits[hitIndex].id).overridableViolation?.reason;

    test.each([
      ["an earlier", 1, 0],
      ["a later", 0, 1],
    ])("has no reaction left for %s hit", (_, blockedIndex, otherIndex) => {
      const hero = createRecordDriver(rule, { shield: METAL_SHIELD }).takeDamage(9).takeDamage(7);
      expect(findViolationReason(hero, otherIndex)).toBeUndefined();
      hero.amend("block", {}, hero.historyWindow.hits[blockedIndex].id);
      expect(findViolationReason(hero, otherIndex)).toMatch("no-reaction");
    });

    test("cannot use a reaction that came back after the hit", () => {
      const hero = createRecordDriver(rule, { shield: METAL_SHIELD })
        .takeDamage(9)
        .amend("block")
        .takeDamage(7);
      hero.apply({ type: "start-turn", turnId: 99 });
      expect(hero.status.reaction).toBe(true);
      expect(findViolationReason(hero, 1)).toMatch("no-reaction");
    });

    test("that was resisted cannot be halved again", () => {
      const hero = createRecordDriver(rule, { shield: METAL_SHIELD })
        .takeDamage(10)
        .amend("resisted", { damage: 21 });
      expect(() => hero.propose("half")).toThrow("already-halved");
    });
  });

  describe("Never went down", () => {
    test("replays a later blocked hit separately", () => {
      const hero = createRecordDriver(rule, { shield: METAL_SHIELD })
        .typeHp(0)
        .typeHp(20)
        .typeHp(11)
        .amend("block");
      hero.amendNeverWentDown();
      // DR 5 leaves 4 of the 9 to share.
      expect(hero.status).toMatchObject({ hp: 18, shield: { hp: 18 } });
    });

    test("keeps a second knock-down", () => {
      const hero = createRecordDriver(rule).typeHp(0).typeHp(10).typeHp(0);
      hero.amendNeverWentDown(hero.historyWindow.hits[0]);
      expect(hero.status).toMatchObject({ hp: 0, carried: 0 });
      expect(hero.historyWindow.hits.map(({ action }) => action.amount)).toEqual([20, 10]);
    });
  });

  describe("Add a bonus", () => {
    const createHeroWithFailedRoll = () => createRecordDriver(rule).takeDamage(30).roll(2);

    test("needs GM approval above 12", () => {
      expect(
        createHeroWithFailedRoll().propose("bonus", createBonusArguments(12)).gmApprovalReason,
      ).toBeUndefined();
      expect(
        createHeroWithFailedRoll().propose("bonus", createBonusArguments(13)).gmApprovalReason,
      ).toMatch("bonus-above-limit");
    });

    test("counts earlier bonuses towards the limit of 12", () => {
      const hero = createHeroWithFailedRoll().amend("bonus", createBonusArguments(7));
      expect(hero.propose("bonus", createBonusArguments(5)).gmApprovalReason).toBeUndefined();
      expect(hero.propose("bonus", createBonusArguments(6)).gmApprovalReason).toMatch(
        "bonus-above-limit",
      );
    });

    test("applies to a natural 1 on Medicine, which is a check", () => {
      const hero = createHeroWithFailedRoll().receiveMedicine(1);
      hero.amend("bonus", createBonusArguments(9), hero.historyWindow.entries.at(-1).id);
      expect(hero.status.condition).toBe("stable");
    });
  });

  test("Already subtracted is rejected for a hit that already includes the temporary HP", () => {
    const hero = createRecordDriver(rule, { tempHp: 5 }).typeHp(22).amend("subtracted");
    expect(hero.creature).toMatchObject({ hp: 22, tempHp: 0 });
    expect(() => hero.propose("subtracted")).toThrow("no-absorbed-hit");
  });

  test("Up at 1 HP is rejected for a hero who was up during the rest", () => {
    const hero = createRecordDriver(rule)
      .takeDamage(20)
      .apply({ type: "rest", long: true, hitDice: true, sources: ["sheet"] });
    expect(() => hero.propose("up-at-one")).toThrow("no-sheet-rest-while-downed");
  });

  test("a long rest leaves a hero at the maximum, also from above it", () => {
    const hero = createRecordDriver(rule)
      .typeHp(35)
      .apply({ type: "rest", long: true, hitDice: false, sources: ["gm"] });
    expect(hero.status.hp).toBe(30);
  });
});

test.each([
  ["first", 0],
  ["second", 1],
])("one attack at 0 HP is two failures if its %s part was critical", (_, criticalIndex) => {
  const hero = createRecordDriver("additional").takeDamage(30);
  for (const [index, amount] of [2, 3].entries())
    hero.apply(createDamageAction(amount, { critical: index === criticalIndex }));
  expect(hero.amend("same-attack").status).toMatchObject({ condition: "dying", failures: 2 });
});

test("Had rested makes a fourth knock-down the first, with no immediate save", () => {
  const hero = createRecordDriver("additional", {
    carriedFailures: 2,
    knockDownCount: 3,
  }).takeDamage(30);
  expect(hero.status.rollDue).toBe(true);
  expect(hero.amend("had-rested").status).toMatchObject({ failures: 0, rollDue: false });
});

test("a knock-out does not end a Last Stand", () => {
  const hero = createRecordDriver("last-stand", { savesLost: 3 })
    .takeDamage(30)
    .roll(2)
    .takeDamage(30);
  expect(() => hero.propose("knock-out")).toThrow("knock-out-in-last-stand");
});
