import { expect, test } from "vitest";
import { createRecordingGame } from "./recording-game.ts";

test("a bar linked to another character's attribute edits that attribute", () => {
  const { game, character, token, readField, addToken } = createRecordingGame({ sheet: 2014 });
  const twin = game.addCharacter({ name: "Twin", fields: { hp: [9, 9] } });
  const mislinkedToken = addToken({ ...game.getLinkedTokenProps(character), represents: twin.id });
  game.typeInBar(mislinkedToken, "-5");
  expect(readField("hp")).toBe("7");
  expect(game.readField(twin.id, "hp")).toBe("9");
  expect(mislinkedToken.props.bar1_value).toBe("7");
  expect(token.props.bar1_value).toBe("7");
});

test("a script can change and remove a macro", () => {
  const { game, evaluate } = createRecordingGame();
  evaluate(`createObj("macro", { name: "Go" }).set("action", "!go")`);
  expect(game.getAll("macro")[0].props.action).toBe("!go");
  evaluate(`findObjs({ type: "macro" })[0].remove()`);
  expect(game.getAll("macro")).toEqual([]);
});

test("a script can read playerspecificpages", () => {
  const { game, evaluate, player } = createRecordingGame();
  expect(evaluate(`Campaign().get("playerspecificpages")`)).toBe(false);
  game.edit(game.campaign, { playerspecificpages: { [player.id]: "-Cellar" } });
  expect(evaluate(`Campaign().get("playerspecificpages")`)).toEqual({ [player.id]: "-Cellar" });
});
