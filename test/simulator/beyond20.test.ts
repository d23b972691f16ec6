import { expect, test } from "vitest";
import { createRecordingGame, parseTemplateFields } from "./recording-game.ts";

async function sendRoll(buttonName, options, ...dice) {
  const fields = { constitution_mod: 2, initiative_bonus: -1, medicine_bonus: 4 };
  const { game, player, character, token, collectEvents } = createRecordingGame({
    sheet: 2014,
    fields,
  });
  game.dice.queuedFaces.push(...dice);
  game.beyond20.roll(player, character, buttonName, { token, ...options });
  const [message] = await collectEvents();
  const expressions = message.inlinerolls.map(({ expression }) => expression);
  return { message, fields: parseTemplateFields(message), expressions, rows: game.tracker.rows };
}

test.each([
  ["death save", "Death Saving Throw", "", "8"],
  ["constitution check", "Constitution", " (+2)", "10"],
  ["constitution save", "Constitution Save", " (+2)", "10"],
  ["medicine", "Medicine", " (+4)", "12"],
  ["initiative", "Initiative", " (-1)", "7"],
])(
  "%s has a plain title, with Roll20's dice or digital dice",
  async (buttonName, rname, bonus, r1) => {
    const { message, fields } = await sendRoll(buttonName, { digital: false }, 8);
    expect(fields).toMatchObject({ charname: "Sable", rname, r1 });
    expect(message.rolledByCharacterId).toBeUndefined();
    expect((await sendRoll(buttonName, {}, 8)).fields).toMatchObject({ rname: rname + bonus, r1 });
  },
);

test.each([
  [{}, [8], " 10 [1d20 + 2] = (8) + 2"],
  [{}, [20], " 22 + 1d0cs>0cf>1 [1d20 + 2] = (20) + 2"],
  [{}, [1], " 3 + 1d0cs>1cf>0 [1d20 + 2] = (1) + 2"],
  [{ d20: "2d20kh1" }, [8, 15], " 17 [2d20kh1 + 2] = (~8~ + 15) + 2"],
  [{ d20: "2d20kh1" }, [15, 8], " 17 [2d20kh1 + 2] = (15~ + 8~) + 2"],
])(
  "digital dice (%j, %j) are a constant with the faces in its text",
  async (options, dice, text) => {
    const { expressions, fields } = await sendRoll("constitution check", options, ...dice);
    expect(expressions).toEqual([text]);
    expect(fields.r1).toBe(String(parseInt(text)));
  },
);

test.each([{ digital: false }, { digital: true }, { template: "default" }])(
  "initiative with advantage reaches the tracker: %j",
  async (options) => {
    const { rows } = await sendRoll("initiative", { mode: "advantage", ...options }, 5, 14);
    expect(rows).toMatchObject([{ pr: 13 }]);
  },
);

test("the default template has the title as a field, and the kept roll in braces", async () => {
  const options = { template: "default", mode: "advantage" };
  const { message, fields } = await sendRoll("death save", options, 5, 14);
  expect(message.rolltemplate).toBe("default");
  expect(fields).toEqual({ name: "Sable", "Death Saving Throw": "5 | {14}" });
});

test.each([
  [2014, ["hp", "bar 9", "hp_temp"], ""],
  [2024, ["store", "bar 9", "store"], "0"],
])(
  "HP is written before temporary HP on the %i sheet",
  async (sheet, expectedEvents, expectedTempHp) => {
    const environment = { sheet, fields: { hp_temp: 5 } };
    const { game, character, readField, collectEvents } = createRecordingGame(environment);
    game.beyond20.setHp(character, 9, 0);
    expect(await collectEvents()).toEqual(expectedEvents);
    expect(readField("hp_temp")).toBe(expectedTempHp);
  },
);
