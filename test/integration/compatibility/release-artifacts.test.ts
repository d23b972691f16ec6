import { readFileSync } from "node:fs";
import { transform } from "esbuild";
import { describe, expect, test } from "vitest";
import { createTestGame } from "../../../simulator/driver/game-driver.ts";
import { BUILT_SCRIPT, nodeHost } from "../../../simulator/driver/node-host.ts";

const readJson = (path) =>
  JSON.parse(readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8"));

describe("the built script", () => {
  test("is ASCII, and starts with a comment that gives name, version, date, commands and settings", () => {
    expect(BUILT_SCRIPT).toMatch(/^[\t\n -~]*$/);
    const [comment] = /^(\/\/.*\n)+/.exec(BUILT_SCRIPT);
    expect(comment).toMatch(
      new RegExp(
        `HardKnocks ${readJson("package.json").version}[^]*Last updated: \\d{4}-\\d\\d-\\d\\d[^]*!deathsave[^]*!shieldblock[^]*!hk init[^]*death-rule`,
      ),
    );
  });

  test("is ES2020", async () => {
    const [es2020Output, esnextOutput] = await Promise.all(
      ["es2020", "esnext"].map((target) => transform(BUILT_SCRIPT, { target })),
    );
    expect(es2020Output.code).toBe(esnextOutput.code);
  });

  test("declares only HardKnocks and API_Meta at the top level, and records its line offset", () => {
    const evaluate = nodeHost.load(`\n\n${BUILT_SCRIPT}`, { on() {} });
    expect(evaluate("Object.keys(globalThis).sort().join()")).toBe("API_Meta,HardKnocks,on");
    expect(evaluate("API_Meta.HardKnocks")).toMatchObject({
      offset: 2,
      lineCount: BUILT_SCRIPT.trimEnd().split("\n").length,
    });
  });

  test.each([
    ["var before = () => 1", "(() => { sloppy = 1; })()"],
    ['"use strict"; var API_Meta = API_Meta || {}; // no newline', "[1].map(String)"],
    ["", "sloppy = 1"],
  ])("works when concatenated after %j and before %j", async (before, after) => {
    const { game, brann } = await createTestGame({ scripts: [before, BUILT_SCRIPT, after] });
    await brann.typeInBar("0");
    expect(brann.markers).toEqual(["sleepy"]);
    expect(Object.keys(game.state)).toEqual(["HardKnocks"]);
  });
});

describe("script.json", () => {
  const manifest = readJson("script.json");

  test("has the package's version and what Roll20's library requires", () => {
    expect(manifest).toMatchObject({
      name: "HardKnocks",
      script: "HardKnocks.js",
      version: readJson("package.json").version,
    });
    // Roll20's script library accepts one name or id, or a list of them.
    for (const key of ["authors", "roll20userid"])
      expect(manifest[key], key).toBeOneOf([expect.any(String), expect.any(Array)]);
  });

  test("lists each property that the script writes during combat", async () => {
    const { driver, game, gm, brann } = await createTestGame({
      shield: "Shield",
      settings: { "shield-bar": 2 },
    });
    const writtenProperties = new Set();
    const originalWrite = game.applyScriptWrite.bind(game);
    game.applyScriptWrite = (object, values, ...rest) => {
      for (const name of Object.keys(values))
        writtenProperties.add(`${object.props._type}.${name}`);
      originalWrite(object, values, ...rest);
    };
    for (const command of ["!hk init", "!shieldblock 60", "!hk fix max 50", "!hk backup"])
      await driver.sendChat(gm, command, brann);
    expect(writtenProperties.size).toBeGreaterThan(10);
    for (const name of writtenProperties) expect(manifest.modifies[name], name).toMatch("write");
  });
});

test("the version is logged at start-up", async () => {
  const { game } = await createTestGame();
  expect(game.console.join()).toMatch(/HardKnocks v\d+\.\d+\.\d+/);
});
