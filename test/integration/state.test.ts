import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createTestGame } from "../../simulator/driver/game-driver.ts";
import { createFixtureGame, runFixtureScenario } from "../support/fixture-game.ts";

const EXPECTED_STATUSES = [
  { hp: 30, condition: "last-stand", saves: 0, shield: { hp: 7 }, reaction: false },
  { hp: -7, condition: "dying", saves: 2 },
  { hp: 0, condition: "dead" },
];
const getStatuses = async ({ brann, sable, goblin }) => [
  await brann.getStatus(),
  await sable.getStatus(),
  await goblin.getStatus(),
];
const findBackup = (game, name = "HardKnocks backup") =>
  game.getAll("handout").find(({ props }) => props.name === name);
const MANUAL_BACKUP_NAME = "HardKnocks backup (manual)";

async function createPlayedGame() {
  const testGame = createFixtureGame();
  await runFixtureScenario(testGame);
  return testGame;
}

/** Simulates a game copy, which keeps the Roll20 objects and drops `state`. */
function copyGame({ driver, game }) {
  game.stop();
  game.savedState = "{}";
  return driver.restart();
}

// Each fixture is the data that its version stored, and must never be regenerated.
describe.each([
  [1, "1.0.0"],
  [2, "1.1.0"],
  [3, "1.2.0"],
  [4, "1.3.0"],
  [5, "1.4.0"],
])("format %i, as %s stored it", (format) => {
  // In 1.2.0 the goblin's death ended the combat, which restored Brann's reaction.
  const stored = EXPECTED_STATUSES.with(0, { ...EXPECTED_STATUSES[0], reaction: format === 3 });
  const fixture = JSON.parse(
    readFileSync(new URL(`../fixtures/format-${format}.json`, import.meta.url), "utf8"),
  );

  function loadFixture(state) {
    const testGame = createFixtureGame();
    for (const props of fixture.objects.toSorted((a, b) =>
      a._id.slice(3).localeCompare(b._id.slice(3)),
    )) {
      const object =
        testGame.game.find(props._type, props._id) ?? testGame.game.create(props._type, props);
      object.props = structuredClone(props);
    }
    Object.assign(testGame.game.campaign.props, fixture.campaign);
    testGame.game.savedState = JSON.stringify(state);
    return testGame;
  }

  test("the state loads completely, including history", async () => {
    const testGame = loadFixture(fixture.state);
    expect(await testGame.driver.restart()).toHaveNoMessages();
    expect(await getStatuses(testGame)).toMatchObject(stored);
    // In format 3, the end of the combat is the latest undo group.
    if (format === 3) await testGame.brann.sendAsGm("!hk undo");
    await testGame.brann.sendAsGm("!hk undo");
    await expect(testGame.brann).toHaveState({ hp: -4, spellDc: 13 });
  });

  test.each([
    ["state", fixture.state],
    ["backup", {}],
  ])("the combat resumes from the %s", async (_, state) => {
    const { driver, brann, sable } = loadFixture(state);
    await driver.restart();
    driver.queueDice(1);
    await driver.clickNext(4);
    await expect(sable).toHaveState({ hp: -8 });
    await driver.clickNext();
    await expect(brann).toHaveState({ condition: "spent", ac: 0, spellDc: 13 });
  });

  if (format === 1)
    test("a hero stored with ticked boxes and no sheet overrides can go down again", async () => {
      const state = structuredClone(fixture.state);
      const { driver, brann } = loadFixture(state);
      const { creatures } = state.HardKnocks;
      creatures[brann.character.id] = {
        creature: { rule: "last-stand", hp: 30, maxHp: 30 },
        history: [],
        boxes: { successes: 0, failures: 3 },
      };
      driver.game.savedState = JSON.stringify(state);
      await driver.restart();
      await brann.typeInBar("-32");
      await expect(brann).toHaveState({ hp: -2, rollDue: true });
    });

  test("a corrupt section does not cause an older backup to be loaded", async () => {
    const state = structuredClone(fixture.state);
    state.HardKnocks.settings.saves = "5";
    Object.assign(state.HardKnocks, { notes: "oops", edition: 99 });
    const { driver, sable } = loadFixture(state);
    await driver.restart();
    await expect(sable).toHaveState({ saves: 4 });
  });

  test("the backup loads completely", async () => {
    const testGame = loadFixture({});
    await testGame.driver.restart();
    expect(await getStatuses(testGame)).toMatchObject(stored);
  });
});

describe("stored state", () => {
  async function restartWithCorruptState(corrupt) {
    const testGame = await createPlayedGame();
    testGame.game.stop();
    const state = JSON.parse(testGame.game.savedState);
    corrupt(state, testGame);
    testGame.game.savedState = JSON.stringify(state);
    return {
      ...testGame,
      output: await testGame.driver.restart(),
      stored: testGame.game.state.HardKnocks,
    };
  }

  test("a corrupt creature record is quarantined and reported once, and no other is affected", async () => {
    const { driver, output, stored, sable } = await restartWithCorruptState((state, { brann }) => {
      state.HardKnocks.creatures[brann.character.id].creature.condition = { kind: "sulking" };
    });
    expect(output.messages).toHaveLength(1);
    expect(output.text).toMatch("kept aside");
    expect(JSON.stringify(stored.quarantined)).toMatch("sulking");
    expect(await sable.getStatus()).toMatchObject(EXPECTED_STATUSES[1]);
    expect(await driver.restart()).toHaveNoMessages();
    expect(driver.game.state.HardKnocks.quarantined).toHaveLength(1);
  });

  test.each([
    ["a newer version", (state) => ({ ...state, version: 99 })],
    ["text", () => "oops"],
    ["null", () => null],
    ["a list", () => [1]],
  ])("%s is quarantined entirely, and the script still works", async (_, replace) => {
    let replaced;
    const { output, stored, goblin } = await restartWithCorruptState(
      (state) => (state.HardKnocks = replaced = replace(state.HardKnocks)),
    );
    expect(output.text).toMatch("kept aside");
    expect(stored.quarantined[0].data).toEqual(replaced);
    await goblin.sendAsGm("!hk set hp 3");
    expect(goblin.bar).toBe(3);
  });

  test.each([
    "latestId",
    "settings",
    "creatures",
    "tokenDisplays",
    "sheets",
    "tracker",
    "metadata",
    "quarantined",
  ])("a corrupt %s is quarantined", async (key) => {
    const { stored } = await restartWithCorruptState((state) => (state.HardKnocks[key] = "oops"));
    expect(stored.quarantined).toMatchObject([{ data: "oops" }]);
  });

  test.each(["settings", "creatures"])(
    "%s stored as an array are restored from the backup",
    async (key) => {
      const { stored, sable } = await restartWithCorruptState(
        (state) => (state.HardKnocks[key] = []),
      );
      expect(stored.quarantined).toMatchObject([{ data: [] }]);
      expect(await sable.getStatus()).toMatchObject(EXPECTED_STATUSES[1]);
    },
  );

  test("nothing is stored for an unmodified monster, and records of deleted creatures are removed", async () => {
    const { driver, game, brann, goblin, wolf } = await createTestGame();
    const getStoredIds = () =>
      Object.keys({ ...game.state.HardKnocks.creatures, ...game.state.HardKnocks.tokenDisplays });
    await goblin.sendAsGm("!hk init");
    await driver.clickNext();
    expect(getStoredIds()).toEqual([brann.character.id]);
    await goblin.typeInBar("0");
    await wolf.typeInBar("0");
    await driver.runAndSettle(() =>
      [goblin.token, brann.character].forEach((object) => game.destroy(object)),
    );
    expect(getStoredIds()).toEqual([wolf.id]);
    game.destroy(wolf.token, { raisesEvent: false });
    await driver.restart();
    expect(getStoredIds()).toEqual([]);
  });

  test("a character deleted attribute by attribute has no attribute restored", async () => {
    const { driver, game, brann } = await createTestGame();
    await brann.sendAsGm("!hk set carried 2");
    const output = await driver.runAndSettle(() =>
      [...game.getAttributes(brann.character.id), brann.character].forEach((object) =>
        game.destroy(object),
      ),
    );
    expect(output).toHaveNoMessages();
    expect(game.getAttributes(brann.character.id)).toEqual([]);
  });

  test("history size is bounded, regardless of campaign length", async () => {
    const { driver, game, gm, brann, goblin } = await createTestGame({ hp: 9000, max: 9000 });
    const sizes = [];
    for (let round = 0; round < 4; round++) {
      const horde = Array.from({ length: 200 }, () =>
        driver.addToken(goblin, { bar1_value: 7, bar1_max: 7 }),
      );
      await driver.wait();
      await driver.sendChat(gm, "!hk damage 1", ...horde);
      for (let hit = 0; hit < 20; hit++) await brann.typeInBar("-1");
      const { creatures } = game.state.HardKnocks;
      sizes.push({
        creatures: Object.keys(creatures).length,
        undoGroups: creatures[brann.character.id].history.length,
      });
    }
    for (const size of sizes.slice(1)) expect(size).toEqual({ creatures: 201, undoGroups: 15 });
  });
});

describe("backup", () => {
  test("preserves a campaign across a game copy, and is visible only to the GM", async () => {
    const testGame = await createPlayedGame();
    const { driver, game, gm, brann, sable } = testGame;
    const snapshotCreatures = async () => ({
      statuses: await getStatuses(testGame),
      heroes: [brann, sable].map(({ markers, deathSaveBoxes }) => ({ markers, deathSaveBoxes })),
    });
    const before = await snapshotCreatures();
    expect(findBackup(game).props.inplayerjournals).toBe("");
    await copyGame(testGame);
    await driver.sendChat(gm, "!hk restore");
    expect(await snapshotCreatures()).toEqual(before);
    await driver.sendChat(gm, "!hk time 10m");
    await expect(brann).toHaveState({ markers: ["broken-shield", "dead"], spellDc: 13 });
  });

  test("matches a character by name when the ids differ", async () => {
    const originalGame = await createPlayedGame();
    const { driver, game, gm } = await createTestGame({ name: "Someone Else" });
    const sable = driver.addHero({ name: "Sable" });
    const { gmnotes } = findBackup(originalGame.game).props;
    game.create("handout", {
      name: "HardKnocks backup",
      gmnotes: `<p>${gmnotes.replaceAll("-O", "-X").replaceAll('"', "&quot;")}</p>`,
    });
    await driver.wait();
    expect((await driver.sendChat(gm, "!hk restore")).text).toMatch(
      "Not found in this game: Brann",
    );
    await expect(sable).toHaveState({ saves: 2, hp: 30, condition: "up" });
  });

  test.each(['Brann "the Bold"', "a\\b\\", "<i>&quot;\u00e9\n"])(
    "preserves the name %j",
    async (name) => {
      const { driver, gm, brann } = await createTestGame({ name });
      await brann.sendAsGm("!hk set carried 2");
      await driver.sendChat(gm, "!hk backup");
      await brann.sendAsGm("!hk reset");
      await driver.sendChat(gm, "!hk restore");
      await expect(brann).toHaveState({ carried: 2 });
    },
  );

  test("a backup made accidentally in the copy loses no campaign data", async () => {
    const testGame = await createPlayedGame();
    const before = await getStatuses(testGame);
    await copyGame(testGame);
    await testGame.driver.sendChat(testGame.gm, "!hk backup");
    await testGame.driver.sendChat(testGame.gm, "!hk restore");
    expect(await getStatuses(testGame)).toEqual(before);
  });

  test.each([
    ["truncated", (text) => text.slice(0, -9), "damaged"],
    ["empty", () => "", "damaged"],
    [
      "holding an invalid value",
      (text) => text.replace('"savesLost":1', '"savesLost":"x"'),
      "damaged",
    ],
    ["holding an invalid setting", (text) => text.replace('"shield"', '"wall"'), "damaged"],
    ["from a newer version", (text) => text.replace(/"version":\d+/, '"version":99'), "newer"],
  ])("that is %s changes nothing", async (_, corrupt, cause) => {
    const { driver, game, gm } = await createPlayedGame();
    const { props } = findBackup(game, MANUAL_BACKUP_NAME);
    props.gmnotes = corrupt(props.gmnotes);
    const before = JSON.stringify(game.state);
    expect((await driver.sendChat(gm, "!hk restore")).text).toMatch(cause);
    expect(JSON.stringify(game.state)).toBe(before);
  });
});

describe("an unhandled error during an action", () => {
  test.each(["the dice", "a write"])(
    "in %s is logged and whispered, leaves the creature unchanged, and the next action works",
    async (errorSource) => {
      const { driver, gm, brann } = await createTestGame({ hp: 0 });
      const before = await brann.getSnapshot();
      driver.expectsErrors = true;
      if (errorSource === "the dice") driver.queueDice(99);
      else {
        brann.token.set = () => {
          delete brann.token.set;
          throw new Error("Simulated Roll20 API error");
        };
      }
      const output = await brann.sendAsPlayer(
        `!deathsave ${errorSource === "the dice" ? "" : "--roll 1"}`,
      );
      expect(output.messages).toHaveLength(1);
      expect(output).toBeVisibleOnlyTo(gm);
      expect(output.text).toMatch("fault");
      expect(driver.errors).toHaveLength(1);
      expect(await brann.getSnapshot()).toEqual(before);
      await brann.sendAsPlayer("!deathsave", 2);
      expect(brann.markers).toEqual(["sleepy", "skull@1"]);
    },
  );

  test("does not lose a hit that raised no event and was first detected by that action", async () => {
    const { driver, game, brann } = await createTestGame();
    await driver.runAndSettle(() =>
      game.editAttribute(brann.character.id, "hp", { current: 0 }, { raisesEvent: false }),
    );
    driver.expectsErrors = true;
    expect((await brann.sendAsGm("!deathsave", 99)).text).toMatch("fault");
    await expect(brann).toHaveState({ condition: "dying", hp: 0, bar: 0, markers: ["sleepy"] });
  });
});

test("a knock-down makes as many calls among 300 characters as among 3, also after a rename", async () => {
  const costs = [];
  for (const extraCharacterCount of [0, 297]) {
    const { driver, game, ann, brann } = await createTestGame({
      settings: { "death-rule": "last-stand" },
    });
    await driver.runAndSettle(() => {
      for (let count = 0; count < extraCharacterCount; count++)
        game.addCharacter({ name: `Monster ${count}` });
      game.edit(ann, { _displayname: "Annika" });
    });
    Object.assign(game.cost, { calls: 0, scanned: 0 });
    const output = await brann.typeInBar("-30");
    expect(output.messages.map(({ recipients }) => recipients)).toContainEqual([ann.id]);
    costs.push(game.cost.calls + game.cost.scanned);
  }
  expect(costs[1]).toBe(costs[0]);
});
