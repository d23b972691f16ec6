import { expect, test, vi } from "vitest";
import { createRecordingGame } from "./recording-game.ts";

test("a colon throws in a button's command, and is accepted in a query's answer", async () => {
  const { game, gm, collectEvents } = createRecordingGame();
  expect(() => game.chat.click(gm, "!go a:b")).toThrow("colon");
  game.chat.click(gm, "!go ?{When}", { answer: () => "1:30" });
  expect(await collectEvents()).toMatchObject([{ content: "!go 1:30" }]);
});

test("a query with one option has a default, and one with more has choices", async () => {
  const { game, gm, collectEvents } = createRecordingGame();
  const answer = vi.fn();
  game.chat.click(gm, "!go ?{Bonus|1, or 2} ?{Sure|Yes,y|No,n} ?{Bonus}", { answer });
  expect(answer.mock.calls).toEqual([
    ["Bonus", [], "1, or 2"],
    ["Sure", ["Yes", "No"], "Yes"],
  ]);
  expect(await collectEvents()).toMatchObject([{ content: "!go 1, or 2 y 1, or 2" }]);
});

test("a d0 adds nothing, and text after a roll is a comment", async () => {
  const { game, gm, collectEvents } = createRecordingGame();
  const expression = " 10 + 1d0cs>0cf>1 [1d20 + 2] = (8) + 2";
  game.chat.sendFromPlayer(gm, `[[${expression}]]`);
  const [{ inlinerolls }] = await collectEvents();
  expect(inlinerolls).toMatchObject([{ expression, results: { total: 10 } }]);
  expect(inlinerolls[0].results.rolls.at(-1)).toEqual({ type: "C", text: "= (8) + 2" });
  expect(game.dice.history).toEqual([]);
});
