import { describe, expect, test } from "vitest";
import { createTestGame } from "../../../simulator/driver/game-driver.ts";
import { GAME_CONFIGS } from "../../support/game-configs.ts";
import { startDying } from "../../support/game-setups.ts";

describe.each(GAME_CONFIGS)("the first Next under %s", (_, environment) => {
  test("names a dying hero whose old row was removed, and Roll for them restores her turns", async () => {
    const { driver, gm, brann, goblin, wolf } = await createTestGame(environment);
    await driver.openTracker(goblin, wolf, brann);
    await driver.clickNext();
    await startDying(environment, brann);
    const initiativeCall = await driver.sendChat(gm, "!hk init call");
    await goblin.sendAsGm("!hk init --roll 15");
    await wolf.sendAsGm("!hk init --roll 10");
    await initiativeCall.click("Remove old rows");
    const output = await driver.clickNext();
    expect(output).toBeVisibleOnlyTo(gm);
    expect(output.text).toMatch("no turns: Brann.");
    await output.click("Roll for them");
    expect(driver.turnOrder).toEqual(["Wolf 10", "Brann 3", "Goblin 15"]);
    expect((await driver.clickNext()).text).toMatch("Brann");
  });

  test("says nothing of heroes who have a row, are dead or are on another page", async () => {
    const { driver, bo, brann, goblin } = await createTestGame(environment);
    driver.addHero({ name: "Far", player: bo, token: { _pageid: "-Cellar" } });
    driver.addHero({ name: "Spare", player: bo, token: null });
    const sable = driver.addHero({ name: "Sable", player: bo });
    await driver.wait();
    await sable.typeInBar("-200");
    await expect(sable).toHaveState({ condition: "dead" });
    await driver.openTracker(goblin, brann);
    expect(await driver.clickNext()).toHaveNoMessages();
  });

  test("names and rolls for only party heroes in view, and no later Next repeats it", async () => {
    const { driver, game, gm, bo, goblin, wolf } = await createTestGame(environment);
    driver.addHero({ name: "Villain", player: null, token: { layer: "gmlayer" } });
    driver.addHero({ name: "Rival", player: null });
    driver.addHero({ name: "Spare", player: bo, token: { layer: "gmlayer" } });
    const cora = driver.addHero({ name: "Cora", player: null });
    await driver.runAndSettle(() => game.edit(cora.character, { inParty: true }));
    await driver.restart();
    await driver.openTracker(goblin, wolf);
    const output = await driver.clickNext();
    expect(output).toBeVisibleOnlyTo(gm);
    expect(output.text).toMatch("no turns: Brann, Cora.");
    expect(await driver.clickNext(2)).toHaveNoMessages();
    driver.queueDice(5, 4);
    await output.click("Roll for them");
    expect(driver.turnOrder).toEqual(["Wolf 19", "Brann 5", "Cora 4", "Goblin 20"]);
  });

  test("has a button that keeps a roll made since, and rolls for a deleted row", async () => {
    const { driver, game, bo, brann, goblin, wolf } = await createTestGame(environment);
    const sable = driver.addHero({ name: "Sable", player: bo });
    await driver.openTracker(goblin, wolf, sable);
    await driver.runAndSettle(() => (game.tracker.rows = game.tracker.rows.slice(0, 2)));
    const output = await driver.clickNext();
    await brann.sendAsPlayer("!hk init", 7);
    driver.queueDice(5);
    await output.click("Roll for them");
    expect(driver.turnOrder).toEqual(["Wolf 19", "Brann 7", "Sable 5", "Goblin 20"]);
  });

  test("does not silence a later Remove old rows", async () => {
    const { driver, gm, brann, goblin, wolf } = await createTestGame(environment);
    await driver.openTracker(goblin, wolf, brann);
    await driver.clickNext();
    const initiativeCall = await driver.sendChat(gm, "!hk init call");
    for (const monster of [goblin, wolf]) await monster.sendAsGm("!hk init", 20);
    await driver.clickNext();
    expect((await initiativeCall.click("Remove old rows")).buttonLabels).toEqual(["Roll for them"]);
  });
});

test("with initiative off, the first Next names the heroes and offers no Perception roll", async () => {
  const { driver, goblin, wolf } = await createTestGame({ settings: { initiative: "off" } });
  await driver.openTracker(goblin, wolf);
  const output = await driver.clickNext();
  expect(output.text).toMatch("no turns: Brann.");
  expect(output.buttonLabels).toEqual([]);
});
