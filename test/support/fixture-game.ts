import { GameDriver } from "../../simulator/driver/game-driver.ts";

/** Creates a deterministic game, ids included, so that a stored state or backup matches it. */
export function createFixtureGame() {
  // A fixture replaces the properties of `store`, which a store that changes in place would miss.
  const driver = new GameDriver({ quirks: { storeChangesInPlace: false } });
  const brann = driver.addHero({ shield: "Wooden Shield", ac: 18, spell_save_dc: 13 });
  const sable = driver.addHero({ name: "Sable", sheet: 2024, player: driver.bo });
  const goblin = driver.addMonster();
  return { driver, game: driver.game, gm: driver.gm, brann, sable, goblin };
}

/** Leaves Brann in a Last Stand, Sable dying at -7 and the goblin dead, and makes a backup. */
export async function runFixtureScenario({ driver, gm, brann, sable, goblin }) {
  await driver.start({ "death-rule": "last-stand", "odd-point": "shield" });
  await driver.openTracker(goblin, sable, brann);
  await brann.sendAsGm("!hk set saves 0");
  await brann.typeInBar("-12");
  await brann.sendAsPlayer("!shieldblock");
  await brann.typeInBar("-30");
  await brann.sendAsPlayer("!deathsave", 3);
  await sable.typeInBar("-35");
  await sable.sendAsPlayer("!deathsave", 3);
  driver.queueDice(2);
  await driver.clickNext();
  await goblin.typeInBar("-8");
  await driver.sendChat(gm, "!hk backup");
}
