import { describe, expect, test } from "vitest";
import { getLastStandTurnsLeft } from "../../src/rules/creature.ts";
import { rollD20ForCreature } from "../../src/rules/last-stand/last-stand.ts";
import { createHero } from "./reducer-driver.ts";

const HOUR_SECONDS = 3600;
const createUnhurtHero = (fields) => createHero("last-stand", fields);
const createConsciousHero = (fields) => createUnhurtHero(fields).takeDamage(39).roll(12);
const createUnconsciousHero = (fields) => createUnhurtHero(fields).takeDamage(39).roll(11);
const createHeroInLastStand = (fields) => createUnconsciousHero({ savesLost: 3, ...fields });
const createSpentHero = () => createHeroInLastStand().takeTurn().takeTurn();

describe("the pool of Death Saves", () => {
  test.each([0, 1, 3, 6])("starts at the saves setting of %i", (saves) => {
    expect(createUnhurtHero({ settings: { saves: String(saves) } }).status.saves).toBe(saves);
  });

  test("is not refilled by any rest", () => {
    expect(
      createUnconsciousHero().heal(20).takeLongRest().takeShortRest({ hitDice: true }).status.saves,
    ).toBe(2);
  });

  test("keeps what was lost when the setting changes", () => {
    const { creature } = createUnconsciousHero();
    const getSavesLeft = (saves) =>
      createUnhurtHero({ ...creature, settings: { saves } }).status.saves;
    expect(getSavesLeft("6")).toBe(5);
    expect(getSavesLeft("1")).toBe(0);
    expect(getSavesLeft("0")).toBe(0);
  });
});

describe("going down", () => {
  test("HP goes negative, and at minus the maximum the hero dies", () => {
    expect(createConsciousHero().takeDamage(20).status).toMatchObject({
      hp: -29,
      condition: "downed",
    });
    expect(createConsciousHero().takeDamage(99).status).toMatchObject({
      hp: -30,
      condition: "dead",
      saves: 3,
    });
  });

  test("exactly 0 is Downed, and calls for a Constitution check", () => {
    expect(createUnhurtHero().takeDamage(30).status).toMatchObject({
      hp: 0,
      condition: "downed",
      rollDue: true,
    });
  });

  test("the DC is 12, with nothing special about a 1 or a 20", () => {
    const getConditionAfterCheck = (natural, bonus) =>
      createUnhurtHero().takeDamage(30).roll(natural, bonus).condition;
    expect(getConditionAfterCheck(12, 0)).toBe("downed");
    expect(getConditionAfterCheck(11, 0)).toBe("dying");
    expect(getConditionAfterCheck(1, 11)).toBe("downed");
    expect(getConditionAfterCheck(20, -9)).toBe("dying");
  });

  test("a success keeps the hero conscious: no save lost, no bleeding, no new check", () => {
    expect(createConsciousHero().takeTurn().takeDamage(2).status).toMatchObject({
      hp: -11,
      saves: 3,
      condition: "downed",
      rollDue: false,
    });
  });

  test("a failure knocks the hero out and costs one Death Save", () => {
    expect(createUnconsciousHero().status).toMatchObject({ condition: "dying", saves: 2 });
  });

  test("damage straight to minus the maximum fails without a roll: a save is lost and the hero dies", () => {
    expect(createUnhurtHero().takeDamage(60).status).toMatchObject({
      condition: "dead",
      saves: 2,
      hp: -30,
    });
  });

  test("healing and turns apply while the check is due, and spend no Death Save", () => {
    expect(createUnhurtHero().takeDamage(39).heal(20).status).toMatchObject({
      condition: "up",
      saves: 3,
      hp: 11,
    });
    expect(createUnhurtHero().takeDamage(39).apply("start-turn").status).toMatchObject({
      condition: "downed",
      rollDue: true,
      saves: 3,
      hp: -9,
    });
  });
});

describe("getting back up", () => {
  test("an unconscious hero bleeds 1d4 at the start of each turn, to death", () => {
    expect(createUnconsciousHero().takeTurn(4).takeTurn(1).status.hp).toBe(-14);
    expect(createUnconsciousHero().takeDamage(19).takeTurn(2).condition).toBe("dead");
  });

  test("DC 10 Medicine stops the bleeding, and the hero is up with 1 HP after 1d6 hours", () => {
    expect(createUnconsciousHero().receiveMedicine(9).condition).toBe("dying");
    const stable = createUnconsciousHero()
      .receiveMedicine(10, 6)
      .takeTurn()
      .passTime(5 * HOUR_SECONDS);
    expect(stable.status).toMatchObject({ condition: "stable", hp: -9 });
    expect(stable.passTime(HOUR_SECONDS).status).toMatchObject({ condition: "up", hp: 1 });
  });

  test("damage ends stability, and healing that stays at 0 or less does not stabilize", () => {
    expect(createUnconsciousHero().apply("stabilize", 1).takeDamage(1).condition).toBe("dying");
    expect(createUnconsciousHero().heal(9).status).toMatchObject({ hp: 0, condition: "dying" });
  });

  test("a short rest brings a conscious hero to 1 HP, and Hit Dice add to that", () => {
    expect(createConsciousHero().takeShortRest().heal(7).status).toMatchObject({
      hp: 8,
      condition: "up",
    });
  });

  test("healing counts up from the negative, or from 0 with from-zero", () => {
    expect(createConsciousHero().heal(7).status).toMatchObject({ hp: -2, condition: "downed" });
    expect(
      createConsciousHero({ settings: { healing: "from-zero" } }).heal(7).status,
    ).toMatchObject({
      hp: 7,
      condition: "up",
    });
  });

  test("above 0 a conscious hero is up at once, and prone", () => {
    expect(createConsciousHero().heal(10).creature).toMatchObject({
      condition: { kind: "up" },
      prone: true,
    });
  });

  test("an unconscious hero spends their next turn waking, not the current one", () => {
    const healed = createUnconsciousHero().heal(10).apply("end-turn").apply("start-turn");
    expect(healed.condition).toBe("waking");
    expect(healed.creature.prone).toBe(true);
    expect(healed.apply("end-turn").condition).toBe("up");
  });

  test("time, a rest or an emptied tracker ends waking", () => {
    const createWakingHero = () => createUnconsciousHero().heal(10);
    const heroes = [
      createWakingHero().passTime(1),
      createWakingHero().takeShortRest(),
      createWakingHero().apply("end-combat"),
    ];
    for (const { condition } of heroes) expect(condition).toBe("up");
  });

  test("resurrection goes straight to up, and costs a Death Save if one is left", () => {
    expect(createUnhurtHero().apply("kill").resurrect(5).status).toMatchObject({
      condition: "up",
      hp: 5,
      saves: 2,
    });
    expect(createUnhurtHero({ savesLost: 3 }).apply("kill").resurrect().status).toMatchObject({
      condition: "up",
      saves: 0,
    });
  });
});

describe("the Last Stand", () => {
  test("starts on a failed check with no save left: full HP, no temporary HP, on their feet", () => {
    expect(createHeroInLastStand({ prone: true }).creature).toMatchObject({
      hp: 30,
      tempHp: 0,
      prone: false,
      condition: { kind: "last-stand" },
    });
  });

  test("starts even after lethal damage", () => {
    expect(createUnhurtHero({ savesLost: 3 }).takeDamage(500).status).toMatchObject({
      hp: 30,
      condition: "last-stand",
    });
  });

  test("does not start on losing the last save, on a success, or at minus the maximum while Downed", () => {
    expect(createUnconsciousHero({ savesLost: 2 }).status).toMatchObject({
      condition: "dying",
      saves: 0,
    });
    expect(createConsciousHero({ savesLost: 3 }).condition).toBe("downed");
    expect(createConsciousHero({ savesLost: 3 }).takeDamage(21).condition).toBe("dead");
  });

  test("lasts the next two turns, excluding the current one", () => {
    const hero = createHeroInLastStand().apply("end-turn");
    const turnsLeft = ["start-turn", "end-turn", "start-turn", "end-turn"].map((actionType) =>
      getLastStandTurnsLeft(hero.apply(actionType).creature),
    );
    expect(turnsLeft).toEqual([2, 1, 1, 0]);
    expect(hero.condition).toBe("spent");
  });

  test("maximizes the script's rolls, extra dice and typed faces too", () => {
    const roll = rollD20ForCreature(
      createHeroInLastStand().creature,
      () => 1,
      { flat: 2, dice: "1d6-1d4" },
      { disadvantage: true, die: { face: 3 } },
    );
    expect(roll).toMatchObject({ natural: 20, bonus: 4 });
  });

  test("continues at 0 or less with no check; healing works; minus the maximum kills", () => {
    expect(createHeroInLastStand().takeDamage(35).takeTurn().status).toMatchObject({
      condition: "last-stand",
      hp: -5,
      rollDue: false,
    });
    expect(createHeroInLastStand().takeDamage(35).heal(8).status).toMatchObject({
      condition: "last-stand",
      hp: 3,
    });
    expect(createHeroInLastStand().takeDamage(60).condition).toBe("dead");
  });

  test("goes straight to fading if it ends at 0 or less", () => {
    expect(createHeroInLastStand().takeDamage(30).takeTurn().takeTurn().condition).toBe("fading");
  });

  test("happens at most once per hero", () => {
    const revived = createHeroInLastStand()
      .apply("kill")
      .apply({ type: "set", field: "hp", value: 5 });
    expect(revived.takeDamage(5).roll(2).condition).toBe("dying");
  });

  test("once spent, the hero is not healed and may pass away; before, they may not", () => {
    expect(createHeroInLastStand().takeDamage(10).takeTurn().takeTurn().heal(5).status.hp).toBe(20);
    expect(createSpentHero().apply("pass-away").condition).toBe("dead");
    expect(() => createHeroInLastStand().apply("pass-away")).toThrow("not-spent");
  });

  test("the next turn or any damage starts the fading: at most 0 HP, no check, no bleeding", () => {
    expect(createSpentHero().takeTurn().takeTurn().status).toMatchObject({
      condition: "fading",
      hp: 0,
      rollDue: false,
    });
    expect(createSpentHero().takeDamage(1).status).toMatchObject({ condition: "fading", hp: 0 });
    expect(createSpentHero().takeDamage(1).takeDamage(30).condition).toBe("dead");
  });

  test("the hero dies five minutes after it wears off", () => {
    expect(createSpentHero().passTime(299).condition).toBe("fading");
    expect(createSpentHero().passTime(300).condition).toBe("dead");
    expect(createSpentHero().passTime(294).takeTurn().condition).toBe("dead");
  });

  test("time uses up its turns first", () => {
    expect(createHeroInLastStand().passTime(6).condition).toBe("last-stand");
    expect(createHeroInLastStand().passTime(12).condition).toBe("spent");
    expect(createHeroInLastStand().passTime(311).condition).toBe("fading");
    expect(createHeroInLastStand().passTime(312).condition).toBe("dead");
  });

  test("prevents a later resurrection", () => {
    expect(() => createSpentHero().apply("pass-away").resurrect()).toThrow(
      "resurrection-after-last-stand",
    );
    expect(() => createHeroInLastStand().takeDamage(60).resurrect()).toThrow(
      "resurrection-after-last-stand",
    );
  });
});
