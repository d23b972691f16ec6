// Reads roll totals, for the tests of each sheet's bonuses.
import { expect } from "vitest";
import { createCombatWithRollDue, createGameInCombat } from "./combat-setups.ts";

export const parseRollTotal = (output) =>
  Number(/(-?\d+)(?: \(.*\))? against DC/.exec(output.publicText)[1]);

/** Returns the totals of the script's roll and of the sheet button's roll, both with `dice`. */
export async function rollByScriptAndSheet(options, ...dice) {
  const button = options.rule === "last-stand" ? "constitution check" : "death save";
  const scriptSetup = await createCombatWithRollDue(options);
  const sheetSetup = await createCombatWithRollDue(options);
  const scriptOutput = await scriptSetup.brann.sendAsPlayer("!deathsave", ...dice);
  const sheetOutput = await sheetSetup.brann.clickSheet(button, {}, ...dice);
  for (const { game } of [scriptSetup, sheetSetup])
    expect(game.dice.history).toHaveLength(dice.length);
  return [scriptOutput, sheetOutput].map(parseRollTotal);
}

/** Returns the public text of Brann's Medicine check on Sable. */
export async function rollMedicineCheck(options, ...dice) {
  const { driver, sable, ann } = await createGameInCombat(options);
  await sable.typeInBar("0");
  driver.queueDice(...dice);
  return (await driver.sendChat(ann, `!deathsave medicine ${sable.id}`)).publicText;
}
