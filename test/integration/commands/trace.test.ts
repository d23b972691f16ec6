import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import { BUILT_SCRIPT } from "../../../simulator/driver/node-host.ts";
import { DAMAGE_SCRIPT_STUBS } from "../../support/script-stubs.ts";

async function captureTrace(game, action) {
  const startIndex = game.console.length;
  await action();
  return game.console.slice(startIndex).join("\n");
}

async function createTracedGame(options = {}) {
  const testGame = await createTestGame(options);
  await testGame.driver.sendChat(testGame.gm, "!hk trace on");
  return testGame;
}

describe("!hk trace", () => {
  test("is GM-only, requires on or off, and logs the versions first", async () => {
    const { driver, game, gm, ann } = await createTestGame({
      quirks: { sandboxHasOldLabel: false },
    });
    const rejectedTrace = await captureTrace(game, async () => {
      expect((await driver.sendChat(ann, "!hk trace on")).text).toMatch("Only the GM");
      expect((await driver.sendChat(gm, "!hk trace please")).text).toMatch("on, off");
    });
    expect(rejectedTrace).toBe("");
    expect(await captureTrace(game, () => driver.sendChat(gm, "!hk trace ON"))).toMatch(
      /started {"version":"\d+\.\d+\.\d+","sandboxVersion":"1.5"}/,
    );
  });

  test.each([
    [false, '"4"'],
    [true, "4"],
  ])(
    "logs an event's time, and distinguishes a string from a number (%s)",
    async (typedAsNumber, raw) => {
      const { game, goblin } = await createTracedGame({ quirks: { typedAsNumber } });
      game.startTimeMs = Date.parse("2027-03-05T19:30:01.250Z") - game.clock.now;
      expect(await captureTrace(game, () => goblin.typeInBar("-3"))).toMatch(
        new RegExp(
          `19:30:01.250 heard "change:graphic:bar1_value" .*"bar1_value":${raw},.*"bar1_value":7,`,
        ),
      );
    },
  );

  test.each(ENVIRONMENTS)(
    "logs each write and message of a combat on %s",
    async (_, environment) => {
      const { driver, game, gm, brann, goblin } = await createTracedGame({
        ...environment,
        shield: "Shield",
      });
      const writes = [];
      const originalWrite = game.applyScriptWrite.bind(game);
      game.applyScriptWrite = (object, ...rest) => {
        writes.push(object.id);
        originalWrite(object, ...rest);
      };
      const initialMessageCount = game.chat.log.filter(({ isFromScript }) => isFromScript).length;
      const trace = await captureTrace(game, async () => {
        await driver.sendChat(gm, "!hk init", brann, goblin);
        for (const command of ["!shieldblock 60 --new", "!deathsave", "!hk backup"])
          await brann.sendAsGm(command);
      });
      const loggedIds = [...trace.matchAll(/ set(?:WithWorker)? "([^"]+)"/g)].map(([, id]) => id);
      expect(loggedIds).toEqual(writes);
      expect(writes).toContain("root");
      const messageCount =
        game.chat.log.filter(({ isFromScript }) => isFromScript).length - initialMessageCount;
      expect(trace.match(/ sendChat /g)).toHaveLength(messageCount);
      expect(trace).toMatch('create "handout"');
    },
  );

  test("logs the 2024 sheet's latency and HP, but not its whole store", async () => {
    const integrants = { book: { type: "Item", name: "Book", description: "x".repeat(100_000) } };
    const { game, brann } = await createTracedGame({
      sheet: 2024,
      integrants,
      quirks: { sheetLatency: 300, writesResolveEarly: false },
    });
    game.startTimeMs = -game.clock.now;
    const trace = await captureTrace(game, () => brann.sendAsGm("!hk damage 4"));
    expect(trace).toMatch(/00:00:00.000 set(Computed|SheetItem) "\S+" "hp" 26/);
    expect(trace).toMatch(/00:00:00.300 set(Computed|SheetItem) gave "\S+" "hp" 26/);
    expect(trace).toMatch(/00:00:00.300 getSheetItem gave "\S+" "hp_max" "?30/);
    const editTrace = await captureTrace(game, () => brann.editSheet("hp", 21));
    expect(editTrace).toMatch(/heard "change:attribute".*"currentHP":21/);
    expect(editTrace.length).toBeLessThan(10_000);
  });

  test.each([
    "I distrust Sable",
    "/em distrusts Sable",
    "/w gm I distrust Sable",
    "/w gm &{template:default} {{name=I distrust Sable}}",
  ])("omits %s", async (text) => {
    const { driver, game, ann } = await createTracedGame();
    expect(await captureTrace(game, () => driver.sendChat(ann, text))).toBe("");
  });

  test("omits another script's whisper, and a player who speaks as HardKnocks", async () => {
    const { driver, game, ann } = await createTracedGame();
    const sendMessage = () => {
      game.chat.sendFromScript("Notes", "/w gm The butler did it");
      game.chat.sendFromPlayer(ann, "I distrust Sable", { as: "HardKnocks" });
    };
    expect(await captureTrace(game, () => driver.runAndSettle(sendMessage))).toBe("");
  });

  test("logs the dice of an inline roll, but not the surrounding text", async () => {
    const { driver, game, ann } = await createTracedGame();
    const trace = await captureTrace(game, () =>
      driver.sendChat(ann, "/w gm I rob Sable [[1d20+7]] quietly"),
    );
    expect(trace).toMatch(/"content":"\$\[\[0\]\]".*1d20\+7/);
    expect(trace).not.toMatch(/rob|quietly/);
  });

  test.each([2014, 2024])("logs commands, rolls and the script's responses (%i)", async (sheet) => {
    const { driver, game, ann, brann } = await createTracedGame({ sheet });
    expect(await captureTrace(game, () => driver.sendChat(ann, "!eot"))).toMatch(
      '"content":"!eot"',
    );
    expect(await captureTrace(game, () => driver.sendChat(ann, "/gmroll 2d6"))).toMatch(
      '"gmrollresult"',
    );
    expect(await captureTrace(game, () => brann.clickSheet("stealth"))).toMatch(/stealth/i);
    expect(await captureTrace(game, () => brann.sendAsPlayer("!hk status"))).toMatch(
      /"content":"!hk status"[^]*"who":"HardKnocks".*Brann/,
    );
  });

  test.each(Object.keys(DAMAGE_SCRIPT_STUBS))("logs the changes that %s reports", async (name) => {
    const { game, goblin } = await createTracedGame({
      scripts: [DAMAGE_SCRIPT_STUBS[name], BUILT_SCRIPT],
    });
    expect(await captureTrace(game, () => goblin.sendAsGm("!hurt 2"))).toMatch(
      /"script:token".*"bar1_value":5/,
    );
  });

  test.each([
    ["!hk trace off", ({ driver, gm }) => driver.sendChat(gm, "!hk trace off")],
    ["a restart", ({ driver }) => driver.restart()],
  ])("stops after %s", async (_, stopTrace) => {
    const testGame = await createTracedGame();
    await stopTrace(testGame);
    expect(await captureTrace(testGame.game, () => testGame.brann.typeInBar("-30"))).toBe("");
  });
});
