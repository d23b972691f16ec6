import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../../simulator/driver/game-driver.ts";
import { createGameInCombat } from "../../../support/combat-setups.ts";
import { COMBAT_CONFIGS } from "../../../support/game-configs.ts";

test("messages about a token on the GM layer go only to the GM", async () => {
  const { driver, ann, gm, brann, goblin } = await createTestGame({
    shield: "Shield",
    token: { layer: "gmlayer" },
  });
  const output = [
    await brann.sendAsGm("!hk init", 5),
    await brann.typeInBar("-30"),
    await driver.openTracker(goblin, brann),
    await driver.clickNext(),
    await driver.sendChat(ann, "!hk status"),
  ];
  expect(output.map((chatOutput) => chatOutput.getTextFor(ann)).join()).not.toMatch("Brann");
  expect(output[3].getTextFor(gm)).toMatch("Roll death save");
});

test("messages about a player's wolf go to the GM and that player, and about an uncontrolled hero to the GM", async () => {
  const { driver, gm, bo, brann } = await createTestGame({ player: null });
  const pet = driver.addMonster({ name: "Pet", sheet: null, token: { controlledby: bo.id } });
  await driver.wait();
  expect(await pet.sendAsGm("!deathsave kill")).toBeVisibleOnlyTo(gm, bo);
  expect(await brann.typeInBar("0")).toBeVisibleOnlyTo(gm);
});

test("a hidden helper is not named on the patient's card", async () => {
  const { ann, brann, goblin } = await createTestGame({ hp: 0 });
  expect((await goblin.sendAsGm(`!deathsave medicine ${brann.id}`, 15, 1)).getTextFor(ann)).toMatch(
    "Someone tries Medicine",
  );
});

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  test("a token named Tom is announced as Tom", async () => {
    const { brann, sable, bo } = await createGameInCombat({
      ...config,
      name: "Prince Aldric",
      token: { name: "Tom" },
    });
    const hit = await brann.typeInBar("0");
    const output = [
      hit,
      await hit.applyFix("Knocked out", bo),
      await sable.sendAsPlayer("!hk status"),
      await brann.sendAsPlayer("!hk init"),
      await brann.driver.sendChat(bo, "!hk status"),
    ];
    expect(hit.publicText).toMatch("Tom");
    expect(output.map(({ text }) => text).join()).not.toMatch("Aldric");
  });

  test("a hero on the GM layer is hidden, regardless of tokens on old pages", async () => {
    const { driver, game, brann, gm } = await createGameInCombat({
      ...config,
      token: { layer: "gmlayer" },
    });
    const page = game.create("page", { name: "Old" });
    driver.addToken(brann, { ...game.getLinkedTokenProps(brann.character), _pageid: page.id });
    await driver.wait();
    expect(await brann.typeInBar("0")).toBeVisibleOnlyTo(gm);
  });

  test("a visible hero is not hidden by a token on an old page's GM layer", async () => {
    const { driver, game, brann } = await createGameInCombat(config);
    const page = game.create("page", { name: "Old" });
    driver.addToken(brann, {
      ...game.getLinkedTokenProps(brann.character),
      _pageid: page.id,
      layer: "gmlayer",
    });
    await driver.wait();
    expect((await brann.typeInBar("0")).publicText).toMatch("goes down");
  });

  test("Undo does not reveal a hidden helper's Medicine", async () => {
    const { driver, game, gm, brann, goblin } = await createGameInCombat(config);
    await driver.runAndSettle(() => game.edit(goblin.token, { layer: "gmlayer" }));
    await brann.typeInBar("0");
    await brann.sendAsGm("!deathsave", 4);
    await goblin.sendAsGm(`!deathsave medicine ${brann.id}`, 2);
    expect(await brann.sendAsGm("!hk undo")).toBeVisibleOnlyTo(gm);
    await goblin.sendAsGm(`!deathsave medicine ${brann.id}`, 18);
    expect((await brann.sendAsGm("!hk undo")).publicText).toMatch("Undone: the stabilizing");
  });
});

describe.each(COMBAT_CONFIGS)("a button on an old Fix card under %s", (_, config) => {
  test("does not name a hero who has been hidden since", async () => {
    const { driver, game, brann, bo } = await createGameInCombat(config);
    const fix = await (await brann.typeInBar("0")).click("Fix", bo);
    await driver.runAndSettle(() => game.edit(brann.token, { layer: "gmlayer" }));
    const output = await fix.click("Half damage", bo);
    expect(output).toBeVisibleOnlyTo(bo);
    expect(output.text).not.toMatch("Brann");
  });

  test("sends the GM no request about a knock-down that has become secret", async () => {
    const { driver, gm, brann, bo } = await createGameInCombat(config);
    const fix = await (await brann.typeInBar("0")).click("Fix", bo);
    await driver.sendChat(gm, "!hk config secret-saves on");
    expect((await fix.click("Half damage", bo)).getTextFor(bo)).not.toMatch("hit of 30");
  });
});

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("damage absorbed by temporary HP is reported only to the controller", async () => {
    const { ann, brann } = await createTestGame({ ...environment, hp_temp: 5 });
    expect(await brann.typeInBar("-8")).toBeVisibleOnlyTo(ann);
  });

  test("a player's group is counted without its hidden member", async () => {
    const { driver, game, gm, ann, wolf } = await createTestGame(environment);
    await driver.runAndSettle(() => game.edit(wolf.character, { controlledby: ann.id }));
    const hiddenToken = driver.addToken(wolf, {
      name: "Wolf",
      bar1_value: 11,
      bar1_max: 11,
      layer: "gmlayer",
    });
    await driver.wait();
    const output = await driver.sendChat(gm, "!hk init --group", hiddenToken, wolf);
    expect(output.getTextFor(ann)).toMatch("Wolf, Perception");
  });
});
