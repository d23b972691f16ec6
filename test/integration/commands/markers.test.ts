import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import { GAME_CONFIGS } from "../../support/game-configs.ts";
import { startDying } from "../../support/game-setups.ts";

test("other markers keep their badges and order, and a pre-existing marker is kept", async () => {
  const { brann } = await createTestGame({
    token: { statusmarkers: "red@3,sleepy,skull@7,Custom::12" },
  });
  await brann.typeInBar("0");
  await brann.typeInBar("-1");
  expect(brann.markers).toEqual(["red@3", "sleepy", "skull@7", "Custom::12", "skull@1"]);
  await brann.sendAsGm("!hk reset");
  expect(brann.markers).toEqual(["red@3", "sleepy", "skull@7", "Custom::12"]);
});

test("a changed marker setting takes effect at once", async () => {
  const { driver, game, gm, brann, goblin } = await createTestGame();
  game.campaign.props._token_markers = JSON.stringify([{ name: "Out Cold", tag: "Out Cold::7" }]);
  await brann.typeInBar("0");
  await goblin.typeInBar("0");
  await driver.sendChat(gm, "!hk config marker-unconscious out cold");
  await driver.sendChat(gm, "!hk config mark-monsters off");
  expect(brann.markers).toEqual(["Out Cold::7"]);
  expect(goblin.markers).toEqual([]);
  await driver.sendChat(gm, "!hk config marker-unconscious none");
  expect(brann.markers).toEqual([]);
});

test("the script's markers are removed from a pasted copy along with the original", async () => {
  const { driver, game, brann } = await createTestGame({
    settings: { "death-rule": "standard", "marker-prone": "none" },
  });
  await brann.typeInBar("0");
  const copy = driver.addToken(brann, {
    ...game.getLinkedTokenProps(brann.character),
    statusmarkers: "sleepy",
  });
  await driver.wait();
  await brann.typeInBar("5");
  expect(copy.markers).toEqual([]);
});

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("a removed prone marker is not restored by hits or Undo", async () => {
    const { driver, game, brann } = await createTestGame({
      ...environment,
      settings: { "death-rule": "standard" },
    });
    const twin = driver.addToken(brann);
    await brann.typeInBar("0");
    await brann.typeInBar("+9");
    await brann.typeInBar("-1");
    expect(twin.markers).toEqual(["back-pain"]);
    await driver.runAndSettle(() => game.edit(brann.token, { statusmarkers: "" }));
    await brann.sendAsGm("!hk undo");
    await brann.typeInBar("-2");
    expect(brann.markers).toEqual([]);
    expect(twin.markers).toEqual([]);
    expect(brann.bar).toBe(7);
  });
});

describe.each(GAME_CONFIGS)("under %s", (_, environment) => {
  test("a token that is pasted after healing loses the dying markers, and keeps others", async () => {
    const { driver, brann } = await createTestGame(environment);
    await startDying(environment, brann);
    const statusmarkers = [...brann.markers, "red"].join();
    await brann.sendAsGm("!hk set hp 9");
    const pasted = driver.addToken(brann, {
      ...driver.game.getLinkedTokenProps(brann.character),
      statusmarkers,
    });
    await driver.wait();
    expect(pasted.markers).toEqual(["red"]);
  });
});
