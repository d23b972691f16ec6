import { describe, expect, test } from "vitest";
import { nodeHost } from "../../simulator/driver/node-host.ts";
import { rollExpression, rollInline } from "../../simulator/roll20/dice.ts";
import { Roll20 } from "../../simulator/roll20/roll20.ts";

function startGame(script, options) {
  const game = new Roll20(nodeHost, { scripts: [script], ...options });
  const gm = game.addPlayer("Game Master", { isGm: true });
  const player = game.addPlayer("Player One");
  const character = game.addCharacter({
    name: "Brann",
    controlledby: player.id,
    fields: { hp: [30, 30] },
  });
  const tokens = [1, 2].map(() => game.dropToken(game.getLinkedTokenProps(character)));
  game.start();
  return { game, gm, player, character, token: tokens[0], tokens };
}

const LOGGING_SCRIPT = `
  const bar = () => findObjs({ type: "graphic" })[0].get("bar1_value");
  on("ready", () => {
    on("add:attribute", (attribute, prev) => log(["add", attribute.get("name"), prev]));
    on("change:attribute", (attribute) => log(["attribute", attribute.get("current"), bar()]));
    on("change:graphic", (token, prev) => log(["graphic", token.get("bar1_value"), prev.bar1_value]));
  });`;
const parseLog = (game) => game.console.map((line) => JSON.parse(line));

describe("events", () => {
  test("an edit of a linked bar is a string, and reaches the attribute first and then each token", () => {
    const { game, token } = startGame(LOGGING_SCRIPT);
    game.typeInBar(token, "-5");
    expect(parseLog(game)).toEqual([
      ["attribute", "25", "30"],
      ["graphic", "25", "30"],
      ["graphic", "25", "30"],
    ]);
  });

  test("an attribute does not exist until it is written, and its first write raises an add event", () => {
    const { game, character } = startGame(LOGGING_SCRIPT);
    expect(
      game.evaluate(`[findObjs({ name: "pb" }).length, getAttrByName("${character.id}", "pb")]`),
    ).toEqual([0, "2"]);
    game.editSheet(character, "pb", 3);
    expect(parseLog(game)).toEqual([["add", "pb", null]]);
  });

  test("a script's write raises no event, and a linked bar propagates it to the attribute", async () => {
    const { game, character, tokens } = startGame(LOGGING_SCRIPT);
    game.evaluate(`getObj("graphic", "${tokens[0].id}").set("bar1_value", 4)`);
    await game.wait(100);
    expect([game.console, game.readField(character.id, "hp"), tokens[1].props.bar1_value]).toEqual([
      [],
      "4",
      4,
    ]);
  });

  test("with echoesScriptWrites, a script's write raises a delayed bar event whose prev has the new value", async () => {
    const { game } = startGame(LOGGING_SCRIPT, {
      quirks: { echoesScriptWrites: true, barFollowDelay: 50 },
    });
    game.evaluate(`findObjs({ name: "hp" })[0].set("current", 4)`);
    expect(parseLog(game)).toEqual([["attribute", 4, "30"]]);
    await game.wait(50);
    expect(parseLog(game)[1]).toEqual(["graphic", 4, 4]);
  });

  test("property handlers run before the general one, and add handlers bound before ready receive every object", () => {
    const { game, token } = startGame(
      `on("add:graphic", () => log("old")); on("change:graphic", () => log("any")); on("change:graphic:left", () => log("left"));`,
    );
    game.edit(token, { left: 70 });
    expect(game.console).toEqual(["old", "old", "left", "any"]);
  });

  test("a dropped token has no name at its add event, and gets its bar later", async () => {
    const { game } = startGame(
      `on("ready", () => on("add:graphic", (token) => log([token.get("name")])))`,
    );
    const token = game.dropToken({ name: "Goblin", bar1_value: 7 });
    await game.wait(500);
    expect([parseLog(game), token.props.bar1_value]).toEqual([[[""]], 7]);
  });
});

describe("the sandbox", () => {
  test("has none of Node's globals", () => {
    const { game } = startGame("");
    expect(
      game.evaluate(
        "[typeof console, typeof require, typeof process, typeof structuredClone].join()",
      ),
    ).toBe("undefined,undefined,undefined,undefined");
  });

  test("a restart serializes state as JSON and cancels timers", async () => {
    const { game } = startGame(
      `if (!state.x) { state.x = { n: NaN, f() {}, s: new Set([1]) }; setTimeout(() => log("late"), 10); }`,
    );
    game.start();
    await game.wait(100);
    expect([game.state, game.console]).toEqual([{ x: { n: null, s: {} } }, []]);
  });

  test("time is virtual", async () => {
    const { game } = startGame(`setTimeout(() => log("an hour"), 3600000)`);
    await game.wait(3_599_999);
    expect(game.console).toEqual([]);
    await game.wait(1);
    expect(game.console).toEqual(["an hour"]);
  });

  test.each([
    `throw new Error("x")`,
    `setTimeout(() => null.x, 5)`,
    `return Promise.reject(new Error("x"))`,
    `try { Campaign().set("turnorder", NaN) } catch {}`,
    `try { createObj("attribute", { current: undefined }) } catch {}`,
    `sendChat("x", "a [[b")`,
    `sendChat("x", "@{Brann|hp}")`,
    `sendChat("x", "%{Brann|x}")`,
  ])("crashes on %s", async (code) => {
    const { game } = startGame(`on("ready", () => { ${code} })`);
    await expect(game.wait(10)).rejects.toThrow("crashed");
  });
});

describe("chat", () => {
  test("records each message's recipients, and a newline ends a whisper", () => {
    const { game, gm, player } = startGame(
      String.raw`on("ready", () => ['/w gm a', '/w "Player One" b', '/w Brann c\nd', '/w Nobody e'].forEach((line) => sendChat("x", line)))`,
    );
    expect(game.chat.log.map(({ text, recipients }) => [text, recipients])).toEqual([
      ["a", [gm.id]],
      ["b", [player.id]],
      ["c", [player.id]],
      ["d", "everyone"],
    ]);
    expect(game.chat.undelivered).toHaveLength(1);
  });

  test("a command carries its selection and inline rolls", () => {
    const { game, gm, token } = startGame(`on("chat:message", (message) => log(message))`);
    game.dice.queuedFaces.push(3);
    game.chat.sendFromPlayer(gm, "!x [[1d6+1]]", { selected: [token] });
    expect(parseLog(game)[0]).toMatchObject({
      type: "api",
      who: "Game Master (GM)",
      content: "!x $[[0]]",
      selected: [{ _id: token.id }],
      inlinerolls: [{ results: { total: 4 } }],
    });
  });

  test("dice are kept, dropped, exploded and nested as in Roll20", () => {
    const createRollDie =
      (...faces) =>
      () =>
        faces.shift();
    expect(rollExpression("4d6dl1+2[STR]", createRollDie(3, 1, 5, 2)).total).toBe(12);
    expect(rollExpression("{1d20,1d20}kl1", createRollDie(15, 4)).total).toBe(4);
    expect(rollExpression("1d6!-1d4", createRollDie(6, 2, 3)).total).toBe(5);
    expect(rollInline("[[1]] [[1d8+[[2]]]]", createRollDie(5)).content).toBe("$[[0]] $[[2]]");
  });
});

describe("the 2024 sheet", () => {
  function startGame2024(options) {
    const { game } = startGame("", options);
    const { id } = game.addCharacter({
      name: "Sable",
      sheet: 2024,
      fields: { hp: 12, hp_max: 20 },
    });
    const logSheetItem = (name) => game.evaluate(`getSheetItem("${id}", "${name}").then(log)`);
    return { game, id, logSheetItem };
  }

  test("completes reads and writes after sheetLatency", async () => {
    const { game, id, logSheetItem } = startGame2024({ quirks: { sheetLatency: 300 } });
    game.evaluate(`setSheetItem("${id}", "hp", 4)`);
    logSheetItem("hp");
    await game.wait(299);
    expect([game.console, game.readField(id, "hp")]).toEqual([[], "12"]);
    await game.wait(1);
    expect(game.console).toEqual(["4"]);
  });

  test("reads 0 for hp on sandbox 1.0, and logs an unknown name", async () => {
    const { game, logSheetItem } = startGame2024({ sandboxVersion: "1.0" });
    logSheetItem("hp");
    await game.wait(1);
    expect([game.console, game.errors]).toEqual([["0"], []]);
    logSheetItem("initmod");
    expect(game.errors).toHaveLength(1);
  });
});
