// Compares the current build with the build of `COMMIT`, which must be in git's history:
//   COMMIT=bd86733 GAMES=500 SEED=1 npx vitest run test/upgrade/equivalence --testTimeout 0
// The games have consecutive seeds, starting at `SEED`.
// `BUILD_PATH` names a file to test in place of `dist/HardKnocks.js`.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { warmHost } from "../support/warm-host.ts";
import { RandomGame } from "./random-game.ts";

const { COMMIT = "HEAD", GAMES = "20", SEED = "1", BUILD_PATH } = process.env;
const OPERATIONS_PER_GAME = 100;
const CONTEXT_ENTRY_COUNT = 25;

const RECORDED_FUNCTIONS = [
  "sendChat",
  "createObj",
  "setSheetItem",
  "setComputed",
  "randomInteger",
];
const RECORDED_METHODS = ["set", "setWithWorker", "remove"];

/** Returns a host that appends each call of one of `RECORDED_FUNCTIONS` to `log`. */
function createRecordingHost(log) {
  const wrapFunction = (name, original) =>
    function (...args) {
      log.push(`${name} ${JSON.stringify(args)}`);
      return original(...args);
    };
  return {
    ...warmHost,
    load(source, globals) {
      const wrapped = RECORDED_FUNCTIONS.filter((name) => name in globals).map((name) => [
        name,
        wrapFunction(name, globals[name]),
      ]);
      return warmHost.load(source, { ...globals, ...Object.fromEntries(wrapped) });
    },
  };
}

/**
 * Appends each call of one of `RECORDED_METHODS` to `log`. Returns a function that stops recording.
 */
function recordObjectWrites(prototype, log) {
  const originals = Object.fromEntries(RECORDED_METHODS.map((name) => [name, prototype[name]]));
  for (const name of RECORDED_METHODS) {
    prototype[name] = function (...args) {
      const values = typeof args[0] === "string" ? { [args[0]]: args[1] } : { ...args[0] };
      // A backup's content depends on the stored format.
      if (values.gmnotes && this.props.name.startsWith("HardKnocks backup"))
        values.gmnotes = "omitted";
      log.push(`${name} ${this.id} (${this.props.name}) ${JSON.stringify(values)}`);
      return originals[name].apply(this, args);
    };
  }
  return () => Object.assign(prototype, originals);
}

/** Runs the game of `seed` on `build`, and returns its input and all output, in order. */
async function recordGame(build, seed) {
  const log = [];
  const randomGame = new RandomGame({
    seed,
    build,
    host: createRecordingHost(log),
    onOperation: (description) => log.push(`> ${description}`),
  });
  const { game } = randomGame;
  const stopRecording = recordObjectWrites(Object.getPrototypeOf(game.campaign), log);
  try {
    await randomGame.start();
    await randomGame.runOperations(OPERATIONS_PER_GAME);
  } catch (error) {
    throw new Error(`Game ${seed} threw after:\n${formatContext(log, log.length)}`, {
      cause: error,
    });
  } finally {
    stopRecording();
  }
  // `sendChat` has each message's HTML and addressee. These are the resolved recipients.
  return [...log, ...game.chat.log.map(({ recipients }) => `recipients ${recipients}`)];
}

function formatContext(log, endIndex) {
  return log
    .slice(Math.max(0, endIndex - CONTEXT_ENTRY_COUNT), endIndex)
    .map((entry) => entry.replace(/<[^<>]*>/g, " ").slice(0, 200))
    .join("\n");
}

test(`random games give the same chat, writes and dice as on ${COMMIT}`, async () => {
  const baselineBuild = execFileSync("git", ["show", `${COMMIT}:dist/HardKnocks.js`], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  const buildPath = BUILD_PATH ?? new URL("../../dist/HardKnocks.js", import.meta.url);
  const currentBuild = readFileSync(buildPath, "utf8");
  const callNames = new Set();
  for (let seed = Number(SEED); seed < Number(SEED) + Number(GAMES); seed++) {
    const expected = await recordGame(baselineBuild, seed);
    const actual = await recordGame(currentBuild, seed);
    const index = expected.findIndex((entry, entryIndex) => entry !== actual[entryIndex]);
    const summary = `The game of SEED=${seed} GAMES=1 differs`;
    if (index >= 0)
      expect(actual[index], `${summary} after:\n${formatContext(expected, index)}\n`).toBe(
        expected[index],
      );
    expect(actual.length, summary).toBe(expected.length);
    for (const entry of actual) callNames.add(entry.slice(0, entry.indexOf(" ")));
  }
  // Two empty logs would also be equal.
  expect([...callNames]).toEqual(expect.arrayContaining(["sendChat", "createObj", "set"]));
});
