import { expect, test } from "vitest";
import { createTestGame } from "../../simulator/driver/game-driver.ts";

test.each([
  ["Automatic", 12],
  ["Advantage", 17],
  ["Disadvantage", 12],
])("the 2024 sheet's roll mode %s applies to its d20 buttons", async (mode, expectedTotal) => {
  const { game, brann } = await createTestGame({ sheet: 2024, scripts: [] });
  brann.sheet2024.updateStore(({ settings }) => (settings.rolls.mode = mode));
  await brann.clickSheet("perception", {}, 12, 17);
  expect(game.chat.log.at(-1).text).toMatch(`: ${expectedTotal}`);
  expect(game.dice.history).toHaveLength(mode === "Automatic" ? 1 : 2);
});

test("a 2024 character reads its used spell slots", async () => {
  const { brann } = await createTestGame({ sheet: 2024, scripts: [], slots: { 1: [1, 4] } });
  expect(brann.readField("lvl1_slots_expended")).toBe("3");
});

test("a character that a script creates has no sheet name", async () => {
  const { game } = await createTestGame({ scripts: [] });
  expect(game.evaluate(`createObj("character", { name: "Imp" }).get("charactersheetname")`)).toBe(
    "",
  );
});
