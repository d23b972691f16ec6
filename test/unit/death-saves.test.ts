import { describe, expect, test } from "vitest";
import { createHero } from "./reducer-driver.ts";

const HOUR_SECONDS = 3600;

describe.each(["standard", "additional"])("death saves under %s", (rule) => {
  const createDyingHero = (fields) => createHero(rule, fields).takeDamage(35);

  test("HP stops at 0, and the hero is dying", () => {
    expect(createDyingHero().status).toMatchObject({
      hp: 0,
      condition: "dying",
      failures: 0,
      rollDue: false,
    });
  });

  test("damage beyond 0 kills when it reaches the maximum, and not one point sooner", () => {
    expect(createHero(rule).takeDamage(59).condition).toBe("dying");
    expect(createHero(rule).takeDamage(60).condition).toBe("dead");
  });

  test("a hero with no maximum is not killed outright", () => {
    expect(createHero(rule, { maxHp: 0 }).takeDamage(500).takeDamage(500).status).toMatchObject({
      condition: "dying",
      failures: 1,
    });
  });

  test("a save becomes due at the start of the turn", () => {
    expect(createDyingHero().apply("start-turn").status.rollDue).toBe(true);
  });

  test.each([
    [9, 0, 0, 1],
    [10, 0, 1, 0],
    [8, 2, 1, 0],
    [19, -10, 0, 1],
    [1, 15, 0, 2],
  ])(
    "a d20 of %i with a bonus of %i gives %i successes and %i failures",
    (natural, bonus, successes, failures) => {
      expect(createDyingHero().roll(natural, bonus).status).toMatchObject({ successes, failures });
    },
  );

  test("a natural 20 restores 1 HP, and a total of 20 does not", () => {
    expect(createDyingHero().roll(20, -15).status).toMatchObject({ hp: 1, condition: "up" });
    expect(createDyingHero().roll(18, 2).condition).toBe("dying");
  });

  test("three failures kill; three successes make the hero stable and clear the counts", () => {
    expect(createDyingHero().roll(2).roll(1).condition).toBe("dead");
    expect(createDyingHero().roll(2).roll(10).roll(10).roll(10, 0, 4).status).toMatchObject({
      condition: "stable",
      successes: 0,
      failures: 0,
    });
  });

  test("damage at 0 HP is one failure, two if critical, and death if it reaches the maximum", () => {
    expect(createDyingHero().takeDamage(29).status.failures).toBe(1);
    expect(createDyingHero().takeCriticalHit(1).status.failures).toBe(2);
    expect(createDyingHero().takeDamage(30).condition).toBe("dead");
  });

  test("damage ends stability", () => {
    expect(createDyingHero().apply("stabilize", 2).takeDamage(1).status).toMatchObject({
      condition: "dying",
      failures: 1,
    });
  });

  test("damage that temporary HP absorbs whole is no failure", () => {
    const createHeroWithTempHp = () =>
      createHero(rule, { ...createDyingHero().creature, tempHp: 5 });
    expect(createHeroWithTempHp().takeDamage(5).status.failures).toBe(0);
    expect(createHeroWithTempHp().takeDamage(6).status.failures).toBe(1);
  });

  test("Medicine stabilizes on a 10, and the hero has 1 HP after 1d4 hours", () => {
    expect(createDyingHero().receiveMedicine(9).condition).toBe("dying");
    const stable = createDyingHero()
      .receiveMedicine(10, 3)
      .passTime(3 * HOUR_SECONDS - 1);
    expect(stable.condition).toBe("stable");
    expect(stable.passTime(1).status).toMatchObject({ condition: "up", hp: 1 });
  });

  test("healing clears the rolled counts, and leaves the hero prone", () => {
    const healed = createDyingHero().roll(5).roll(15).heal(4);
    expect(healed.status).toMatchObject({ hp: 4, successes: 0, failures: 0 });
    expect(healed.creature.prone).toBe(true);
  });

  test("an unrolled save stays due through hits and turns, and saves do not accumulate", () => {
    const hero = createDyingHero().takeTurn().takeDamage(1).takeTurn();
    expect(hero.status).toMatchObject({ successes: 0, failures: 1, rollDue: true });
  });

  test("healing or stabilizing cancels the current turn's save", () => {
    expect(createDyingHero().apply("start-turn").heal(1).status.rollDue).toBe(false);
    expect(createDyingHero().apply("start-turn").apply("stabilize", 1).status.rollDue).toBe(false);
  });

  test("with rolls auto, the save is rolled at the start of the turn", () => {
    expect(
      createDyingHero({ settings: { rolls: "auto" } }).apply("start-turn", 4).status,
    ).toMatchObject({
      failures: 1,
      rollDue: false,
    });
  });

  test("the dead are not healed, but can be resurrected", () => {
    expect(createHero(rule).takeDamage(60).heal(5).status).toMatchObject({
      hp: 0,
      condition: "dead",
    });
    expect(createHero(rule).takeDamage(60).resurrect(99).status).toMatchObject({
      hp: 30,
      condition: "up",
    });
  });
});

describe("additional death saves", () => {
  const createHeroAfterKnockDowns = (count, fields) => {
    const hero = createHero("additional", { hp: 1, ...fields });
    for (let index = 0; index < count; index++) {
      hero.takeDamage(1).heal(1);
    }
    return hero;
  };

  test.each([
    [1, 0, false, 1],
    [2, 1, false, 2],
    [3, 2, false, 2],
    [4, 2, true, 2],
    [5, 2, true, 2],
  ])(
    "knock-down %i starts with %i failures (immediate save: %s) and leaves %i carried",
    (knockDownNumber, failures, rollDue, carried) => {
      expect(createHeroAfterKnockDowns(knockDownNumber - 1).takeDamage(1).status).toMatchObject({
        failures,
        rollDue,
      });
      expect(createHeroAfterKnockDowns(knockDownNumber).status).toMatchObject({
        carried,
        failures: 0,
      });
    },
  );

  test("nothing is carried under the standard rule", () => {
    expect(createHero("standard").takeDamage(30).heal(1).takeDamage(1).status).toMatchObject({
      carried: 0,
      failures: 0,
    });
  });

  test("a natural 20, waking and resurrection each carry a failure, and further healing does not", () => {
    const createDyingHero = () => createHero("additional").takeDamage(30);
    const recoveredHeroes = [
      createDyingHero().roll(20),
      createDyingHero().apply("stabilize", 1).passTime(HOUR_SECONDS),
      createDyingHero().takeDamage(30).resurrect(),
      createDyingHero().heal(1).heal(1),
    ];
    for (const { status } of recoveredHeroes) expect(status.carried).toBe(1);
  });

  test("carried failures survive becoming stable", () => {
    const stable = createHeroAfterKnockDowns(1).takeDamage(1).roll(4).apply("stabilize", 1);
    expect(stable.status.failures).toBe(1);
    expect(stable.takeDamage(1).status.failures).toBe(2);
  });

  test("immediate-save 3 asks for the save from the third knock-down", () => {
    const settings = { "immediate-save": "3" };
    expect(createHeroAfterKnockDowns(1, { settings }).takeDamage(1).status.rollDue).toBe(false);
    expect(createHeroAfterKnockDowns(2, { settings }).takeDamage(1).status.rollDue).toBe(true);
  });

  test("a failed immediate save kills; after a success, saves continue each turn until three", () => {
    expect(createHeroAfterKnockDowns(3).takeDamage(1).roll(9).condition).toBe("dead");
    const alive = createHeroAfterKnockDowns(3).takeDamage(1).roll(10).apply("start-turn");
    expect(alive.status).toMatchObject({ successes: 1, rollDue: true });
    expect(alive.roll(10).apply("start-turn").roll(10, 0, 1).condition).toBe("stable");
  });

  test("no action rolls an immediate save that is due", () => {
    const createHeroWithSaveDue = () => createHeroAfterKnockDowns(3).takeDamage(1);
    expect(createHeroWithSaveDue().heal(5).status).toMatchObject({ hp: 5, rollDue: false });
    expect(createHeroWithSaveDue().apply("stabilize", 2).condition).toBe("stable");
    expect(createHeroWithSaveDue().apply("start-turn").status).toMatchObject({
      successes: 0,
      failures: 2,
      rollDue: true,
    });
  });

  test("a long rest, or a short one with Hit Dice, clears the failures and the count of knock-downs", () => {
    for (const rested of [
      createHeroAfterKnockDowns(3).takeLongRest(),
      createHeroAfterKnockDowns(3).takeShortRest({ hitDice: true }),
    ]) {
      expect(rested.takeDamage(30).status).toMatchObject({ failures: 0, rollDue: false });
    }
  });

  test("a short rest without Hit Dice clears nothing", () => {
    expect(createHeroAfterKnockDowns(3).takeShortRest().takeDamage(1).status).toMatchObject({
      failures: 2,
      rollDue: true,
    });
  });

  test("Hit Dice count after the rest is called, until the next hit or turn", () => {
    const createRestingHero = () => createHeroAfterKnockDowns(1).heal(5).takeShortRest();
    expect(createRestingHero().heal(3).apply("hit-dice").status.carried).toBe(0);
    expect(() => createRestingHero().takeDamage(1).apply("hit-dice")).toThrow(
      "no-hit-dice-to-spend",
    );
    expect(() => createRestingHero().takeTurn().apply("hit-dice")).toThrow("no-hit-dice-to-spend");
  });
});

describe("rests", () => {
  test("a long rest restores all HP and ends temporary HP; a short one does neither", () => {
    expect(createHero("standard", { hp: 4, tempHp: 3 }).takeLongRest().creature).toMatchObject({
      hp: 30,
      tempHp: 0,
    });
    expect(
      createHero("standard", { hp: 4, tempHp: 3 }).takeShortRest({ hitDice: true }).creature,
    ).toMatchObject({
      hp: 4,
      tempHp: 3,
    });
  });

  test("time and rests skip a dying hero", () => {
    const skipped = createHero("additional")
      .takeDamage(30)
      .takeLongRest()
      .passTime(9 * HOUR_SECONDS);
    expect(skipped.condition).toBe("dying");
    expect(skipped.events).toEqual([{ type: "still-dying" }]);
  });

  test("a short rest passes an hour for a stable hero with no benefits; a long rest wakes and benefits them", () => {
    const createStableHero = () => createHero("additional").takeDamage(30).apply("stabilize", 2);
    expect(createStableHero().takeShortRest({ hitDice: true }).condition).toBe("stable");
    expect(
      createStableHero().takeShortRest({ hitDice: true }).takeShortRest({ hitDice: true }).status,
    ).toMatchObject({ hp: 1, carried: 1 });
    expect(createStableHero().takeLongRest().status).toMatchObject({ hp: 30, carried: 0 });
  });

  test("each of a creature's own turns is 6 seconds", () => {
    const hero = createHero("standard")
      .takeDamage(30)
      .apply("stabilize", 1)
      .passTime(HOUR_SECONDS - 12);
    expect(hero.takeTurn().condition).toBe("stable");
    expect(hero.takeTurn().condition).toBe("up");
  });
});
