import type { CreatureDriver } from "../../simulator/driver/creature-driver.ts";
import { GameDriver } from "../../simulator/driver/game-driver.ts";
import type { PropertyValues } from "../../simulator/roll20/objects.ts";

/** After a run that exceeds this, longer inputs are skipped, since they could take minutes. */
const MAX_DURATION_MS = 500;
/** Fractions of the shorter length that run first, to detect a slow case early. */
const RAMP_FRACTIONS = [1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2];

/** Builds an input of `length` characters, and returns a function that sends it to the script. */
type InputFactory = (hero: CreatureDriver, length: number) => () => void;

const repeatToLength = (unit: string, length: number) => "".padEnd(length, unit);

/** Inputs that cause excessive backtracking in a naive regular expression. */
const BACKTRACKING_INPUTS: Record<string, (length: number) => string> = {
  digits: (length) => repeatToLength("1", length),
  "{{": (length) => repeatToLength("{{", length),
  "{{a=": (length) => repeatToLength("{{a=", length),
  "<": (length) => repeatToLength("<", length),
  "charname= and spaces": (length) => `${"charname=".padEnd(length - 1)}x`,
  'class="': (length) => repeatToLength('class="', length),
  "class names": (length) =>
    `<a class="${repeatToLength("header__title die__total--preferred ", length)}`,
  "a title and spaces": (length) => '<div class="header__title">'.padEnd(length),
};

/** Fires the event directly, so that the simulator's chat parsing is not measured. */
function createChatInput(
  createEvent: (length: number) => PropertyValues,
  sender: "gm" | "ann" = "ann",
): InputFactory {
  return ({ driver, game, character }, length) => {
    const senderFields = {
      who: "Someone",
      playerid: driver[sender].id,
      rolledByCharacterId: character.id,
    };
    const event = { ...senderFields, ...createEvent(length) };
    return () => game.fire("chat:message", event);
  };
}

function createBarInput(suffix: string): InputFactory {
  return ({ game, character }, length) => {
    const current = repeatToLength("1", length - 1) + suffix;
    return () => game.editAttribute(character.id, "hp", { current });
  };
}

function createCases(): [title: string, lengths: number[], createInput: InputFactory][] {
  const longLengths = [40_000, 80_000];
  const createTimeCommand = (length: number) => ({
    type: "api",
    content: `!hk time ${repeatToLength("1", length)}`,
  });
  return [
    ["!hk time with digits", [2000, 7900], createChatInput(createTimeCommand, "gm")],
    ["A bar of digits", longLengths, createBarInput("1")],
    ["A bar of digits and a letter", longLengths, createBarInput("x")],
    ...Object.entries(BACKTRACKING_INPUTS).flatMap(
      ([inputName, createText]): ReturnType<typeof createCases> => [
        [
          `A template of ${inputName}`,
          longLengths,
          createChatInput((length) => ({
            type: "general",
            rolltemplate: "simple",
            content: createText(length),
          })),
        ],
        [
          `A 2024 card of ${inputName}`,
          longLengths,
          createChatInput((length) => ({
            type: "advancedroll",
            rolls: {},
            content: createText(length),
          })),
        ],
      ],
    ),
  ];
}

async function measureDuration(createInput: InputFactory, length: number): Promise<number> {
  const driver = new GameDriver();
  const brann = driver.addHero();
  await driver.start({ "death-rule": "last-stand" });
  // The script must parse every roll of a hero in a Last Stand.
  await brann.sendAsGm("!hk set saves 0");
  await brann.typeInBar("-32");
  await brann.sendAsPlayer("!deathsave", 2);

  const { game } = driver;
  game.chat.sendFromScript = () => {};
  const sendInput = createInput(brann, length);
  const startTime = performance.now();
  sendInput();
  await game.wait(3000);
  return Math.round(performance.now() - startTime);
}

async function measureCase(createInput: InputFactory, lengths: number[]): Promise<PropertyValues> {
  const [shorterLength = 0, longerLength] = lengths;
  const row: PropertyValues = {};
  for (const length of [
    ...RAMP_FRACTIONS.map((fraction) => Math.round(shorterLength * fraction)),
    ...lengths,
  ]) {
    const durationMs = await measureDuration(createInput, length);
    if (length === shorterLength) row["shorter, ms"] = durationMs;
    if (length === longerLength) row["longer, ms"] = durationMs;
    else if (durationMs > MAX_DURATION_MS)
      return { ...row, "given up": `${durationMs} ms at ${length}` };
  }
  return row;
}

/** Returns the script's processing time for each case, at a shorter and a longer length. */
export async function measureLongInputs(): Promise<Record<string, PropertyValues>> {
  const rows: Record<string, PropertyValues> = {};
  for (const [title, lengths, createInput] of createCases())
    rows[`${title}: ${lengths.join(" and ")}`] = await measureCase(createInput, lengths);
  return rows;
}
