import { spawnSync } from "node:child_process";
import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseReportedQuirks } from "../../scripts/self-test-report.ts";
import { ENVIRONMENTS, GameDriver } from "../../simulator/driver/game-driver.ts";
import { findHandouts } from "../support/restarts.ts";
import {
  createSelfTestGame,
  performPromptedAction,
  REPORT_NAME,
  runSelfTest,
  skipPrompt,
} from "../support/self-test-game.ts";

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("the report has the raw death save, and nobody's chat or name", async () => {
    const setup = await createSelfTestGame(environment);
    const { game, gm, ann, bo, brann, sable } = setup;
    function chatAndPerform(_setup, card) {
      for (const player of [gm, ann]) {
        for (const line of ["Brann PRIVATE", "/w gm Brann PRIVATE [[1d4]]", "/r 1d4[PRIVATE]"])
          game.chat.sendFromPlayer(player, line);
      }
      game.clickSheet(ann, brann.character, "attack", { name: "PRIVATE" });
      game.clickSheet(bo, sable.character, "attack", { name: "PRIVATE" });
      game.clickSheet(gm, sable.character, "attack", { name: "PRIVATE" });
      return performPromptedAction(setup, card);
    }
    const { text, failed } = await runSelfTest(setup, chatAndPerform);
    expect(failed).toEqual({});
    expect(text).toMatch(environment.sheet === 2024 ? /"advancedroll"/ : /death-save-u/);
    expect(text).not.toMatch(/PRIVATE|Player One|Game Master|Sable/);
  });

  test("a hero's name stays text", async () => {
    const name = '<i>[[1d4]]</i> @{x} ?{y} "z"';
    const setup = await createSelfTestGame({ ...environment, name, hit_dice: 0 });
    const { skipped } = await runSelfTest(setup, skipPrompt);
    expect(skipped["A short rest on the sheet"]).toBe(`${name} has no Hit Die to spend.`);
    expect(setup.game.chat.log.filter(({ html }) => html.includes("<i>["))).toEqual([]);
  });
});

test("the report records what the 2024 sheet makes of 0 and of negative HP", async () => {
  const { text } = await runSelfTest(await createSelfTestGame({ sheet: 2024 }), skipPrompt);
  expect(text).toContain('"afterWriting 0 HP":{"sheetHp":0,"hpByName":0,"bar":0');
  expect(text).toContain('"afterWriting -2 HP":{"sheetHp":0,"hpByName":-2,"bar":0');
});

test("a second run replaces the report, and hides it from the players again", async () => {
  const setup = await createSelfTestGame();
  await runSelfTest(setup, skipPrompt);
  const [handout] = findHandouts(setup.game, REPORT_NAME);
  expect(handout.props.inplayerjournals).toBe("");
  setup.game.edit(handout, { inplayerjournals: "all", controlledby: "all" });
  expect((await runSelfTest(setup)).skipped).toEqual({});
  expect(findHandouts(setup.game, REPORT_NAME)).toEqual([handout]);
  expect(handout.props).toMatchObject({ inplayerjournals: "", controlledby: "" });
});

describe("the replay", () => {
  test("reads quirks that a mail program has wrapped and given curly quotes", () => {
    const report =
      "Quirks\r\n{\u201cquirks\u201d:{\u201csheetLat\r\nency\u201d:120,\u00a0\u201cgone\u201d:true}}";
    expect(parseReportedQuirks(report)).toEqual({
      quirks: { sheetLatency: 120 },
      unknownNames: ["gone"],
    });
  });

  test.each([
    ["27 PASS", /no line/],
    ['{"quirks":{"sheetLatency":true}}', /sheetLatency cannot be true/],
    ['{"quirks":{"sheetLatency":-1}}', /sheetLatency cannot be -1/],
  ])("rejects %s", (report, errorPattern) => {
    expect(() => parseReportedQuirks(report)).toThrow(errorPattern);
  });

  test.runIf(process.env.REPORTED_QUIRKS)("gives every game the reported latency", () => {
    for (const options of [{}, ...ENVIRONMENTS.map(([, environment]) => environment)])
      expect(new GameDriver(options).game.quirks.sheetLatency).toBe(123);
  });

  test.each([
    [123, 0],
    [124, 1],
  ])("of a run with a latency of %i ms exits with %i", async (sheetLatency, exitCode) => {
    const setup = await createSelfTestGame({ sheet: 2024, quirks: { sheetLatency } });
    using directory = mkdtempDisposableSync(join(tmpdir(), "hardknocks-replay-"));
    const reportPath = join(directory.path, "report.txt");
    writeFileSync(reportPath, (await runSelfTest(setup, skipPrompt)).text);
    const vitestArguments = [import.meta.filename, "-t", "gives every game the reported latency"];
    const { status } = spawnSync("node", [
      "scripts/replay-report.ts",
      reportPath,
      ...vitestArguments,
    ]);
    expect(status).toBe(exitCode);
  });
});
