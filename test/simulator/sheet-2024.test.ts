import { describe, expect, test } from "vitest";
import { createRecordingGame } from "./recording-game.ts";

const formatHpWrite = (hp) => `setComputed({ characterId: id, property: "hp", args: [${hp}] })`;
const formatStoreWrite = (statement) => `{
  const attribute = findObjs({ type: "attribute", characterid: id, name: "store" })[0];
  const store = attribute.get("current");
  ${statement};
  attribute.set("current", store);
}`;
const WRITE_TWO_FAILURES = formatStoreWrite(
  "store.hitpoints.deathSaves = { successes: 0, failures: 2, open: false }",
);

describe("writing by name", () => {
  test("setSheetItem can hang on hp, where setComputed works", async () => {
    const { game, awaitResult, readField } = createRecordingGame({
      quirks: { setSheetItemHangsOnHp: true },
    });
    expect(await awaitResult(`setSheetItem(id, "hp", 5)`)).toBe("pending");
    expect(readField("hp")).toBe("12");
    expect(game.errors).toHaveLength(1);
    await awaitResult(formatHpWrite(5));
    expect(readField("hp")).toBe("5");
  });

  test.each([
    ["hp_temp", "tempWriteIsBroken"],
    ["deathsave_fail1", "boxWritesDoNothing"],
  ])("%s is written, unless %s", async (name, quirk) => {
    for (const isEnabled of [false, true]) {
      const { awaitResult, readField } = createRecordingGame({ quirks: { [quirk]: isEnabled } });
      await awaitResult(`setSheetItem(id, "${name}", 1)`);
      expect(readField(name)).toBe(isEnabled ? "0" : "1");
    }
  });

  test("ac is writable, and a bonus is not", async () => {
    const { game, awaitResult, readField } = createRecordingGame();
    await awaitResult(`setSheetItem(id, "ac", 19)`);
    expect(readField("ac")).toBe("19");
    await awaitResult(`setSheetItem(id, "pb", 9)`);
    expect(game.errors).toEqual(["Cannot set pb"]);
  });
});

describe("negative hp", () => {
  test("the store stops at 0, and the getter does not", async () => {
    const { game, token, sheet, character, awaitResult } = createRecordingGame();
    game.typeInBar(token, "-15");
    expect(await awaitResult(`getSheetItem(id, "hp")`)).toBe(-3);
    expect(sheet.store.hitpoints.currentHP).toBe(0);
    expect(JSON.parse(character.props.custom_meta1).hp.current).toBe(-3);
  });

  test.each([
    [false, ["store"]],
    [true, ["store", "bar -3"]],
  ])(
    "with negativeHpReturns %s, the next change raises %j",
    async (negativeHpReturns, expectedEvents) => {
      const { game, token, character, collectEvents } = createRecordingGame({
        quirks: { negativeHpReturns },
      });
      game.typeInBar(token, "-15");
      await collectEvents();
      game.editSheet(character, "deathsave_fail1", "on");
      expect(await collectEvents()).toEqual(expectedEvents);
    },
  );
});

describe("a script's write to the store", () => {
  test("updates the sheet and its bars", async () => {
    const { game, character, token, evaluate, awaitResult, addToken } = createRecordingGame();
    const tempHpToken = addToken(game.getLinkedTokenProps(character, 2, "hp_temp"));
    evaluate(formatStoreWrite("Object.assign(store.hitpoints, { currentHP: 4, tempHP: 3 })"));
    expect(await awaitResult(`getSheetItem(id, "hp")`)).toBe(4);
    expect(token.props.bar1_value).toBe(4);
    expect(tempHpToken.props.bar2_value).toBe(3);
  });

  describe.each([
    [false, 2],
    [true, 0],
  ])("with storeWritesCross %s, keeps %i of its 2 failures", (storeWritesCross, failures) => {
    const quirks = { storeWritesCross, sheetLatency: 300 };

    test("when a write by name is in flight", async () => {
      const { evaluate, sheet, collectEvents } = createRecordingGame({ quirks });
      evaluate(formatHpWrite(0));
      evaluate(WRITE_TWO_FAILURES);
      await collectEvents();
      expect(sheet.store.hitpoints.currentHP).toBe(0);
      expect(sheet.store.hitpoints.deathSaves?.failures ?? 0).toBe(failures);
    });

    test("when a user edits the sheet, which raises an event", async () => {
      const { game, character, evaluate, sheet, collectEvents } = createRecordingGame({ quirks });
      evaluate(WRITE_TWO_FAILURES);
      await game.wait(299);
      game.editSheet(character, "hp_temp", 5);
      expect(await collectEvents()).toEqual(["store"]);
      expect(sheet.store.hitpoints.tempHP).toBe(5);
      expect(sheet.store.hitpoints.deathSaves?.failures ?? 0).toBe(failures);
    });
  });

  test("survives a later edit once it has reached the sheet", async () => {
    const quirks = { storeWritesCross: true, sheetLatency: 300 };
    const { game, character, evaluate, readField } = createRecordingGame({ quirks });
    evaluate(WRITE_TWO_FAILURES);
    await game.wait(300);
    game.editSheet(character, "hp_temp", 5);
    expect(readField("deathsave_fail2")).toBe("1");
  });
});

describe("death saves", () => {
  test("are initially undefined, can exceed 3, and persist after healing", async () => {
    const { game, character, sheet, click } = createRecordingGame({ fields: { hp: 0 } });
    expect(sheet.store.hitpoints.deathSaves).toBeUndefined();
    await click("death save", {}, 1);
    await click("death save", {}, 1);
    game.editSheet(character, "hp", 5);
    expect(sheet.store.hitpoints.deathSaves.failures).toBe(4);
  });

  test("are opened by the Damage box, which spends temporary HP first, and not by a bar", async () => {
    const { game, token, sheet, click } = createRecordingGame({ fields: { hp_temp: 5 } });
    await click("damage box", { amount: 7 });
    expect(sheet.store.hitpoints).toMatchObject({ currentHP: 10, tempHP: 0 });
    game.typeInBar(token, "0");
    expect(sheet.store.hitpoints.deathSaves?.open).toBeFalsy();
    await click("damage box", { amount: 1 });
    expect(sheet.store.hitpoints.deathSaves.open).toBe(true);
  });

  test.each([false, true])(
    "are closed by Stabilize, and cleared if stabilizeClearsCounts (%s)",
    async (clearsCounts) => {
      const { sheet, click } = createRecordingGame({
        quirks: { stabilizeClearsCounts: clearsCounts },
      });
      await click("damage box", { amount: 12 });
      await click("death save", {}, 5);
      await click("stabilize");
      expect(sheet.store.hitpoints.deathSaves).toMatchObject({
        open: false,
        failures: clearsCounts ? 0 : 1,
      });
    },
  );

  test.each([false, true])(
    "a natural 20 sets 1 HP if naturalTwentyHeals (%s)",
    async (naturalTwentyHeals) => {
      const { readField, click } = createRecordingGame({
        quirks: { naturalTwentyHeals },
        fields: { hp: 0 },
      });
      await click("death save", {}, 20);
      expect(readField("hp")).toBe(naturalTwentyHeals ? "1" : "0");
    },
  );
});

test("a monster has the Stat Block layout, and its npc reads 0", () => {
  const { evaluate, sheet, readField } = createRecordingGame({ fields: { npc: 1 } });
  expect(evaluate(`getAttrByName(id, "appState")`)).toBe("npc");
  expect(sheet.store.settings.layoutState).toBe("Stat Block");
  expect(readField("npc")).toBe("0");
});

test("a hero has the Compact layout", () => {
  const { evaluate, sheet } = createRecordingGame();
  expect(evaluate(`getAttrByName(id, "appState")`)).toBe("sheet");
  expect(sheet.store.settings.layoutState).toBe("Compact");
});

test("a new maximum or bonus is a change to the store", async () => {
  const { game, character, token, readField, collectEvents } = createRecordingGame();
  game.editSheet(character, "hp_max", 25);
  game.editSheet(character, "medicine_bonus", 4);
  expect(await collectEvents()).toEqual(["store", "bar 12", "store"]);
  expect(token.props.bar1_max).toBe(25);
  expect(readField("medicine_bonus")).toBe("4");
});

test.each([
  [2014, true, "-3"],
  [2024, true, "0"],
  [2024, false, "-3"],
])(
  "a temporary HP bar on the %i sheet, tempStopsAtZero %s, ends at %s",
  (sheet, tempStopsAtZero, expected) => {
    const environment = { sheet, quirks: { tempStopsAtZero }, fields: { hp_temp: 5 } };
    const { game, character, readField, addToken } = createRecordingGame(environment);
    const token = addToken(game.getLinkedTokenProps(character, 2, "hp_temp"));
    game.typeInBar(token, "-8", 2);
    expect(readField("hp_temp")).toBe(expected);
    expect(String(token.props.bar2_value)).toBe(expected);
  },
);

test("tokens on other pages keep their old value", async () => {
  const { game, character, collectEvents, addToken } = createRecordingGame();
  const otherPageToken = addToken({ ...game.getLinkedTokenProps(character), _pageid: "-PageTwo" });
  game.editSheet(character, "hp", 3);
  expect(await collectEvents()).toEqual(["store", "bar 3"]);
  expect(otherPageToken.props.bar1_value).toBe(12);
});
