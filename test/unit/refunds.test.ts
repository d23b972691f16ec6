import { expect, test } from "vitest";
import { hasLossesSince } from "../../src/rules/creature-fields.ts";
import { DEFAULT_CREATURE } from "../../src/rules/creature.ts";
import { createShield, GM_SHIELD_ITEM_ID } from "../../src/rules/shield-block/shield.ts";

const METAL_SHIELD = createShield(GM_SHIELD_ITEM_ID, "metal");
const DAMAGED_SHIELD = { ...METAL_SHIELD, hp: 19 };
const createDyingFields = (failures) => ({
  condition: { kind: "dying", successes: 0, failures, due: "no" },
});
const createLastStandFields = (kind) => ({ hadLastStand: true, condition: { kind } });

test.each([
  ["a carried failure", {}, { carriedFailures: 1 }],
  [
    "a knock-down",
    { carriedFailures: 2, knockDownCount: 2 },
    { carriedFailures: 2, knockDownCount: 3 },
  ],
  ["a Death Save", {}, { savesLost: 1 }],
  ["a failed death save", createDyingFields(1), createDyingFields(2)],
  ["the Last Stand", {}, createLastStandFields("last-stand")],
  ["the end of a Last Stand", createLastStandFields("last-stand"), createLastStandFields("spent")],
  ["the death of a fading hero", createLastStandFields("fading"), createLastStandFields("dead")],
  ["damage to the wielded shield", { shield: METAL_SHIELD }, { shield: DAMAGED_SHIELD }],
  [
    "damage to a stowed shield",
    { stowedShields: [METAL_SHIELD] },
    { stowedShields: [DAMAGED_SHIELD] },
  ],
])("hasLossesSince is true after %s, and false in the reverse direction", (_, before, after) => {
  const [earlier, later] = [before, after].map((fields) => ({ ...DEFAULT_CREATURE, ...fields }));
  expect([hasLossesSince(later, earlier), hasLossesSince(earlier, later)]).toEqual([true, false]);
});
