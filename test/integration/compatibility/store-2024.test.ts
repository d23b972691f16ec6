import { describe, expect, test } from "vitest";
import { createTestGame, GameDriver } from "../../../simulator/driver/game-driver.ts";
import { BUILT_SCRIPT } from "../../../simulator/driver/node-host.ts";
import {
  GAME_CONFIGS_2024,
  QUIRK_PROFILES,
  selectByDeathRule,
} from "../../support/game-configs.ts";

const areBoxesOpen = ({ sheet2024 }) => !!sheet2024.store.hitpoints.deathSaves?.open;

describe.each(GAME_CONFIGS_2024)("under %s", (_, environment) => {
  const zeroHpCondition = selectByDeathRule(environment, "dying", "downed");

  test("damage by command, a natural 20 and a late block are all written to the sheet, with no manual task", async () => {
    const { driver, game, ann, brann } = await createTestGame({ ...environment, shield: "Shield" });
    await brann.sendAsGm("!hk damage 10");
    await expect(brann).toHaveState({ hp: 20, bar: 20, sheetHp: 20 });
    await (await brann.typeInBar("-9")).click("Shield block", ann);
    await expect(brann).toHaveState({ hp: 18, bar: 18, sheetHp: 18 });
    await brann.typeInBar("0");
    await brann.sendAsPlayer("!deathsave", 20);
    const hp = selectByDeathRule(environment, 1, 0);
    await expect(brann).toHaveState({ hp, bar: hp, sheetHp: hp });
    await driver.wait(30_000);
    expect(game.chat.log.map(({ text }) => text).join()).not.toMatch("by hand");
  });

  test("the boxes open at 0 HP and close on getting up, and nothing else in the store changes", async () => {
    const { brann } = await createTestGame({
      ...environment,
      shield: "Shield",
      slots: { 1: [1, 2] },
    });
    brann.sheet2024.updateStore((store) => (store.unknown = { kept: [1] }));
    const getStoreWithoutHp = () => ({
      ...structuredClone(brann.sheet2024.store),
      hitpoints: null,
    });
    const before = getStoreWithoutHp();
    await brann.typeInBar("0");
    expect(areBoxesOpen(brann)).toBe(true);
    await brann.sendAsGm("!hk heal 5");
    expect(areBoxesOpen(brann)).toBe(false);
    expect(getStoreWithoutHp()).toEqual(before);
  });

  test.each([0, 300, 500, 600, 700, 900, 1200])(
    "a sheet change %i ms after a failed save preserves both changes",
    async (intervalMs) => {
      const { driver, game, ann, brann } = await createTestGame(environment);
      await brann.typeInBar("0");
      driver.queueDice(3);
      await driver.runAndSettle(() => game.chat.sendFromPlayer(ann, "!deathsave"), intervalMs);
      const output = await driver.runAndSettle(
        () => game.editSheet(brann.character, "ac", 15),
        10_000,
      );
      const boxes = selectByDeathRule(
        environment,
        { successes: 0, failures: 1 },
        { successes: 1, failures: 3 },
      );
      await expect(brann).toHaveState({ deathSaveBoxes: boxes, ac: 15 });
      expect(output).toHaveNoMessages();
    },
  );

  test("a negative HP that a sheet change resends to the bar is not a second hit", async () => {
    const quirks = { ...environment.quirks, negativeHpReturns: true };
    const { driver, brann } = await createTestGame({ ...environment, quirks, hp: 10 });
    await brann.typeInBar("-15");
    await brann.editSheet(...selectByDeathRule(environment, ["deathsave_succ1", "on"], ["ac", 12]));
    await driver.wait();
    await expect(brann).toHaveState({
      hp: selectByDeathRule(environment, 0, -5),
      bar: 0,
      failures: 0,
      condition: zeroHpCondition,
    });
  });

  test("six hung sheets do not delay another hero's knock-down", async () => {
    const driver = new GameDriver(environment);
    const hungHeroes = [1, 2, 3, 4, 5, 6].map((number) =>
      driver.addHero({ name: `Hung ${number}` }),
    );
    const brann = driver.addHero();
    for (const { sheet2024 } of hungHeroes) sheet2024.hangs = { reads: true, writes: true };
    await driver.start(environment.settings);
    const party = [...hungHeroes, brann];
    await driver.runAndSettle(
      () => party.forEach(({ token }) => driver.game.typeInBar(token, "-31")),
      500,
    );
    for (const hero of party)
      expect(hero.markers).toContain(selectByDeathRule(environment, "sleepy", "pummeled"));
  });
});

describe.each(QUIRK_PROFILES)("the 2024 sheet's buttons, with %s", (_, quirks) => {
  const environment = { sheet: 2024, quirks };

  test("Stabilize sends the GM a request, and keeps the counts while it is pending", async () => {
    const { brann } = await createTestGame(environment);
    await brann.typeInBar("0");
    await brann.sendAsPlayer("!deathsave", 3);
    const output = await brann.clickSheet("stabilize");
    expect(output.text).toMatch("clicked Stabilize");
    await expect(brann).toHaveState({
      condition: "dying",
      deathSaveBoxes: { successes: 0, failures: 1 },
    });
    expect(areBoxesOpen(brann)).toBe(true);
    await output.click(output.buttonLabels[0]);
    await expect(brann).toHaveState({ condition: "stable" });
  });

  test("healing that closes the boxes sends no request to stabilize", async () => {
    const { driver, brann } = await createTestGame(environment);
    await brann.clickSheet("damage box", { amount: 30 });
    const closeBoxes = ({ hitpoints }) => (hitpoints.deathSaves.open = false);
    const output = await driver.runAndSettle(() =>
      brann.sheet2024.editFields({ hp: 5 }, closeBoxes),
    );
    expect(output.text).not.toMatch("Stabilize");
    await expect(brann).toHaveState({ hp: 5, condition: "up" });
  });

  test("under last-stand, -11 set to the maximum is full HP", async () => {
    const { brann } = await createTestGame({
      ...environment,
      settings: { "death-rule": "last-stand" },
    });
    await brann.typeInBar("-41");
    await brann.editSheet("hp", 30);
    await expect(brann).toHaveState({ hp: 30, bar: 30, sheetHp: 30 });
  });

  test("the Damage box spends temporary HP once", async () => {
    const { brann } = await createTestGame({ ...environment, hp_temp: 5 });
    await brann.clickSheet("damage box", { amount: 2 });
    await expect(brann).toHaveState({ hp: 30, tempHp: 3 });
    await brann.clickSheet("damage box", { amount: 8 });
    await expect(brann).toHaveState({ hp: 25, bar: 25, tempHp: 0 });
  });
});

describe.each([false, true])("a store that is mutated in place: %s", (storeChangesInPlace) => {
  const environment = {
    sheet: 2024,
    quirks: { storeChangesInPlace },
    hit_dice_max: 4,
    hitDiceUsed: 2,
  };

  test.each([
    ["spent", 1],
    ["regained", 4],
  ])("shows Hit Dice that are %s", async (_, remaining) => {
    const { brann } = await createTestGame(environment);
    await brann.sendAsGm("!hk set carried 2");
    await brann.editSheet("hit_dice", remaining);
    await expect(brann).toHaveState({ carried: 0 });
  });
});

test.each(QUIRK_PROFILES)("a hit does not serialise a large store, with %s", async (_, quirks) => {
  const integrants = { lore: { type: "Features", description: "x".repeat(110_000) } };
  const scripts = ["var longest;", BUILT_SCRIPT];
  const { game, brann } = await createTestGame({
    sheet: 2024,
    quirks,
    scripts,
    integrants,
    hp_temp: 2,
  });
  game.evaluate(`longest = 0;
    { const { stringify } = JSON;
      JSON.stringify = (...given) => {
        const text = stringify(...given);
        longest = Math.max(longest, String(text).length);
        return text;
      };
    }`);
  await brann.typeInBar("-5");
  await brann.sendAsGm("!hk damage 3");
  await expect(brann).toHaveState({ hp: 24, tempHp: 0 });
  expect(game.evaluate("longest")).toBeGreaterThan(0);
  expect(game.evaluate("longest")).toBeLessThan(110_000);
});

test.each(GAME_CONFIGS_2024)(
  "under %s, a sheet that ignores a write of 0 HP is reported to the GM",
  async (_, environment) => {
    const { driver, game, brann } = await createTestGame(environment);
    brann.sheet2024.ignoresZeroHp = true;
    await brann.sendAsGm("!hk damage 32");
    await driver.wait(30_000);
    expect(game.chat.log.filter(({ text }) => text.includes("To do by hand"))).toHaveLength(1);
    await expect(brann).toHaveState({
      condition: selectByDeathRule(environment, "dying", "downed"),
      sheetHp: 30,
    });
  },
);
