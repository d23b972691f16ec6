import { describe, expect, test } from "vitest";
import { findBlockViolation } from "../../src/rules/shield-block/block.ts";
import {
  createShield,
  GM_SHIELD_ITEM_ID,
  withSheetShield,
} from "../../src/rules/shield-block/shield.ts";
import { createHero } from "./reducer-driver.ts";

const createWielder = (fields) =>
  createHero("standard", {
    shield: createShield(GM_SHIELD_ITEM_ID, "wood", { hp: 10 }),
    ...fields,
  });
const blockHit = (hero, amount, blockOptions) =>
  hero.apply({ type: "damage", amount, block: { spendsReaction: true, ...blockOptions } });

describe("a block with DR 3 and a shield of 10 HP", () => {
  test.each([
    [3, 0, 0],
    [4, 0, 1],
    [12, 4, 5],
    [13, 5, 5],
    [23, 10, 10],
    [30, 10, 17],
  ])(
    "of a hit of %i, the shield loses %i and the wielder takes %i",
    (amount, shieldDamage, wielderDamage) => {
      const { status, events } = blockHit(createWielder(), amount);
      expect(status).toMatchObject({
        hp: 30 - wielderDamage,
        shield: { hp: 10 - shieldDamage },
        reaction: false,
      });
      expect(events.some(({ type }) => type === "shield-destroyed")).toBe(shieldDamage === 10);
    },
  );

  test("odd-point shield gives the odd point to the shield", () => {
    expect(
      blockHit(createWielder({ settings: { "odd-point": "shield" } }), 12).status,
    ).toMatchObject({
      hp: 26,
      shield: { hp: 5 },
    });
  });

  test("resistance, then temporary HP, apply to the wielder's part", () => {
    expect(blockHit(createWielder({ tempHp: 1 }), 12, { resist: true }).creature).toMatchObject({
      hp: 29,
      tempHp: 0,
      shield: { hp: 6 },
    });
  });

  test("the reaction returns at the start of the next turn, or when combat ends", () => {
    const hasReactionAfter = (actionType) =>
      blockHit(createWielder(), 1).apply(actionType).status.reaction;
    expect(hasReactionAfter("end-turn")).toBe(false);
    expect(hasReactionAfter("start-turn")).toBe(true);
    expect(hasReactionAfter("end-combat")).toBe(true);
  });
});

describe("who can block", () => {
  const gear = { shields: [], proficient: false, tools: [] };
  const findViolationReason = (hero, { requiresReaction = true } = {}) =>
    findBlockViolation(hero.creature, gear, { requiresReaction })?.reason;

  test("anyone whom the GM equips, even with a broken shield", () => {
    expect(findViolationReason(blockHit(createWielder(), 12).takeTurn())).toBeUndefined();
  });

  test("each violation has its reason code", () => {
    expect(findViolationReason(createWielder({ shield: null }))).toMatch("not-wielding-shield");
    expect(findViolationReason(blockHit(createWielder(), 23))).toMatch("shield-destroyed");
    expect(findViolationReason(createWielder({ shield: createShield("row", "metal") }))).toMatch(
      "no-shield-proficiency",
    );
    expect(findViolationReason(createWielder({ hasShieldProficiency: false }))).toMatch(
      "no-shield-proficiency",
    );
    expect(findViolationReason(createWielder().takeDamage(30))).toMatch("incapacitated");
    expect(findViolationReason(blockHit(createWielder(), 1))).toMatch("no-reaction");
  });

  test("without requiresReaction, a spent reaction is no violation", () => {
    expect(
      findViolationReason(blockHit(createWielder(), 1), { requiresReaction: false }),
    ).toBeUndefined();
  });
});

describe("a shield on the sheet", () => {
  const createGear = (...shields) => ({
    shields: shields.map(([itemId, name, wielded = true]) => ({
      itemId,
      wooden: /wood/i.test(name),
      plus: 0,
      wielded,
    })),
  });

  test("is metal unless its name says wood", () => {
    const shields = ["Shield", "Wooden shield"].map(
      (name) => withSheetShield(createHero("standard").creature, createGear(["a", name])).shield,
    );
    expect(shields).toMatchObject([
      { dr: 5, hp: 20 },
      { dr: 3, hp: 12 },
    ]);
  });

  test("is not repaired by swapping it for another and back", () => {
    const damaged = blockHit(createWielder({ shield: createShield("a", "metal") }), 15).creature;
    const swapped = withSheetShield(damaged, createGear(["a", "Shield", false], ["b", "Shield"]));
    expect(swapped.shield.hp).toBe(20);
    expect(
      withSheetShield(swapped, createGear(["a", "Shield"], ["b", "Shield", false])).shield.hp,
    ).toBe(15);
  });
});

describe("repair, with a proficiency bonus of 3", () => {
  const createHeroWithDamagedShield = (material, tools, { hp = 1, tool, ...fields } = {}) =>
    createHero("standard", {
      shield: { ...createShield(GM_SHIELD_ITEM_ID, material, { tool }), hp },
      gear: { tools },
      ...fields,
    });

  test.each([
    ["metal", "Smith\u2019s Tools", 7],
    ["metal", "Woodcarver's tools", 1],
    ["wood", "woodcarvers tools", 7],
    ["wood", "Smith's Tools", 1],
    ["other", "Smith's Tools", 1],
  ])("a %s shield at 1 HP, with %s, has %i after a short rest", (material, tool, hp) => {
    expect(createHeroWithDamagedShield(material, [tool]).takeShortRest().status.shield.hp).toBe(hp);
  });

  test("a shield of another material needs the tool that the GM names, or hasToolProficiency", () => {
    expect(
      createHeroWithDamagedShield("other", ["Leatherworker's Tools"], {
        tool: "leatherworker",
      }).takeShortRest().status.shield.hp,
    ).toBe(7);
    expect(
      createHeroWithDamagedShield("other", [], { hasToolProficiency: true }).takeShortRest().status
        .shield.hp,
    ).toBe(7);
  });

  test("a long rest repairs too, up to the maximum", () => {
    expect(
      createHeroWithDamagedShield("metal", ["Smith's Tools"], { hp: 18 }).takeLongRest().status
        .shield.hp,
    ).toBe(20);
  });

  test("the event names the violation that prevents a repair", () => {
    const getLastRestEvent = (...args) =>
      createHeroWithDamagedShield(...args)
        .takeShortRest()
        .events.at(-1);
    expect(getLastRestEvent("metal", [])).toMatchObject({
      violation: "no-tool-proficiency",
      tool: "smith's tools",
    });
    expect(
      getLastRestEvent("metal", ["Smith's Tools"], { hasShieldProficiency: false }).violation,
    ).toBe("no-shield-proficiency");
    expect(getLastRestEvent("metal", ["Smith's Tools"], { hp: 0 }).violation).toBe("destroyed");
  });
});
