import * as fc from "fast-check";
import { expect, test } from "vitest";
import {
  arbitraryD20,
  arbitraryEnvironment,
  arbitraryHeroName,
  arbitraryIndex,
  arbitraryKnockDowns,
  arbitraryOneOf,
  arbitraryOperations,
  CaseCounter,
  checkInvariant,
  FAST_CHECK_PARAMETERS,
  HEROES,
  LATE_ROLL_TEXT,
  PropertyGame,
} from "./game.ts";
import { OVERTAKEN_ROLL_METHODS, ROLL_OPERATIONS } from "./operations/rolls.ts";

const environments = arbitraryEnvironment({
  "death-rule": arbitraryOneOf("additional", "additional", "standard", "last-stand", "last-stand"),
  "immediate-save": arbitraryOneOf(3, 4),
  healing: arbitraryOneOf("add", "add", "from-zero"),
  rolls: arbitraryOneOf("ask"),
});

/** Operations that take a hero down and up three times, so that the next knock-down has a save. */
const createRecoveries = (creatureName) =>
  Array(3)
    .fill(["0", "9"].map((entry) => ({ type: "bar", creatureName, entry })))
    .flat();

/** Returns "check", "immediate save" or "turn's save" for the roll that is due, if one is. */
function getDueRollKind(propertyGame, creatureName) {
  const { condition } = propertyGame.getStoredRecord(creatureName)?.creature ?? {};
  if (condition?.checkDue) return "check";
  return { "at-once": "immediate save", "this-turn": "turn's save" }[condition?.due];
}
const ROLL_KINDS = ["check", "immediate save", "turn's save"];

/** The most d20s that `operation` asks the script for, or that it rolls itself. */
function getRequestedD20Count({ type, text, button }) {
  if (type === "sheet") return ["hit die", "short rest", "damage"].includes(button) ? 0 : 2;
  return ["roll", "click"].includes(type) || text === "!hk init" ? 1 : 0;
}

test("under rolls ask, no save or check is rolled unless someone asks for it", async () => {
  const caseCounter = new CaseCounter();
  const arbitraryOpening = fc.oneof(fc.constant([]), fc.constant(HEROES.flatMap(createRecoveries)));
  await checkInvariant(
    [environments, arbitraryOpening, arbitraryKnockDowns, arbitraryOperations(undefined, 60)],
    async (environment, ...operationLists) => {
      const propertyGame = await PropertyGame.create(environment);
      const { dice } = propertyGame.game;
      for (const operation of operationLists.flat()) {
        const rollKind = operation.creatureName
          ? getDueRollKind(propertyGame, operation.creatureName)
          : HEROES.map((name) => getDueRollKind(propertyGame, name)).find(Boolean);
        dice.history.length = 0;
        const { text } = await propertyGame.applyOperation(operation);
        const d20s = dice.history.filter(([sides]) => sides === 20);
        const requestedCount = getRequestedD20Count(operation);
        expect(d20s.length, text).toBeLessThanOrEqual(requestedCount);
        if (rollKind && !requestedCount) caseCounter.increment(`${rollKind} due`);
        if (text.includes(LATE_ROLL_TEXT)) caseCounter.increment("late roll");
      }
    },
  );
  caseCounter.expectCoverage(
    [...ROLL_KINDS.map((kind) => `${kind} due`), "late roll"],
    FAST_CHECK_PARAMETERS.numRuns / 6,
  );
});

const createEventArbitrary = (weight, type, amounts = [0]) => ({
  weight,
  arbitrary: fc.record({ type: fc.constant(type), amount: arbitraryOneOf(...amounts) }),
});

/** What happens between the moment that a roll falls due and the moment that it is made. */
const arbitraryEvents = fc.array(
  fc.noBias(
    fc.oneof(
      createEventArbitrary(3, "typed hit", [2, 5, 9, 20]),
      createEventArbitrary(2, "hit", [1, 4, 13]),
      createEventArbitrary(1, "critical hit", [3]),
      createEventArbitrary(2, "healing", [1, 2, 6, 30]),
      createEventArbitrary(2, "typed healing", [2, 6, 30]),
      createEventArbitrary(7, "turns", [1, 1, 2, 5]),
      createEventArbitrary(1, "temporary HP"),
      ...["stabilize", "time", "rest", "close", "restart", "reverted turn", "undone hit"].map(
        (type) => createEventArbitrary(1, type),
      ),
    ),
  ),
  { minLength: 1, maxLength: 5 },
);

const TEMP_HP = 4;

const EVENT_HANDLERS = {
  "typed hit": ({ creature, amount }) => creature.typeInBar(`-${amount}`),
  hit: ({ creature, amount }) => creature.sendAsGm(`!hk damage ${amount}`),
  "critical hit": ({ creature, amount }) => creature.sendAsGm(`!hk damage ${amount} --crit`),
  healing: ({ creature, amount }) => creature.sendAsGm(`!hk heal ${amount}`),
  // A number typed above the maximum stands only at the HP that it was typed over, `typedOverHp`.
  async "typed healing"({ propertyGame, creature, amount, typedOverHp }) {
    const { hp } = await creature.getStatus();
    const isCapped = propertyGame.settings.overheal === "on" && hp !== (typedOverHp ?? hp);
    return isCapped ? creature.sendAsGm(`!hk heal ${amount}`) : creature.typeInBar(`+${amount}`);
  },
  turns: ({ propertyGame, amount }) =>
    propertyGame.applyOperations(Array(amount).fill({ type: "next" })),
  "temporary HP": ({ creature }) => creature.editSheet("hp_temp", TEMP_HP),
  stabilize: ({ creature }) => creature.sendAsGm("!deathsave stabilize"),
  time: ({ creature }) => creature.sendAsGm("!hk time 2h"),
  rest: ({ creature }) => creature.sendAsGm("!hk rest short --party"),
  close: ({ propertyGame }) =>
    propertyGame.applyOperation({ type: "tracker", trackerAction: "close" }),
  restart: ({ propertyGame }) => propertyGame.driver.restart(),
  "reverted turn": ({ propertyGame }) =>
    propertyGame.applyOperations([{ type: "next" }, { type: "back" }]),
  async "undone hit"({ propertyGame, creature }) {
    const previousEntryId = propertyGame.latestEntryId;
    await creature.sendAsGm("!hk damage 1");
    if (propertyGame.latestEntryId !== previousEntryId) await creature.sendAsGm("!hk undo");
  },
};

const applyEvent = (propertyGame, creatureName, event) =>
  EVENT_HANDLERS[event.type]({ ...event, propertyGame, creature: propertyGame[creatureName] });

/** Creates a game in which the hero has just had a roll fall due. */
async function createGameWithRollDue(environment, d20, { creatureName, hasRecovered, excess }) {
  const propertyGame = (await PropertyGame.create(environment)).fixDice(d20);
  const { driver, [creatureName]: creature } = propertyGame;
  await driver.clickNext();
  if (hasRecovered) await propertyGame.applyOperations(createRecoveries(creatureName));
  await creature.typeInBar(`-${creature.bar + excess}`);
  while (!getDueRollKind(propertyGame, creatureName)) await driver.clickNext();
  return propertyGame;
}

function isOutsideInvariant({ type }, { condition, isOvertaken, tempHp }) {
  // Fix does not reach past a rest or passed time. A secret death has overtaken the roll before any
  // card says so.
  if (["time", "rest"].includes(type)) return isOvertaken || condition === "dead";
  // Typing the value that a field already has is no edit, and raises no event.
  if (type === "temporary HP") return tempHp === TEMP_HP;
  // On the dead, healing is rejected, a hit has no Undo, and Stabilize is refused.
  const needsLife = type.endsWith("healing") || ["undone hit", "stabilize"].includes(type);
  return needsLife && condition === "dead";
}

/**
 * Applies `events` until the first roll is overtaken, and then those after which Roll it now still
 * makes that roll as on time. Returns the events that were applied.
 */
async function applyEventsWhileUnrolled(lateGame, creatureName, events) {
  const { [creatureName]: creature, driver } = lateGame;
  const findRollItNow = () =>
    lateGame.findLatestButton(creature, driver.gm, { labels: ["Roll it now"] });
  const appliedEvents = [];
  let isOvertaken = false;
  for (const event of events) {
    const { condition, rollDue, hp } = await creature.getStatus();
    if (isOutsideInvariant(event, { condition, isOvertaken, tempHp: creature.tempHp })) continue;
    // Overtaking a second roll would make Roll it now about that one.
    if (isOvertaken && rollDue) break;
    const previousButton = findRollItNow();
    await applyEvent(lateGame, creatureName, event);
    appliedEvents.push({ ...event, typedOverHp: hp });
    const isReverted = ["reverted turn", "undone hit"].includes(event.type);
    isOvertaken ||= !isReverted && findRollItNow()?.command !== previousButton?.command;
  }
  return { appliedEvents, isOvertaken };
}

/** Rolls `die` by the one of `inputMethods` that `methodIndex` selects, and returns its name. */
async function rollByMethod(propertyGame, inputMethods, { creatureName, die, methodIndex }) {
  const creature = propertyGame[creatureName];
  const context = {
    ...propertyGame,
    propertyGame,
    creature,
    creatureName,
    die,
    ...(await creature.getSnapshot()),
  };
  const candidates = Object.entries(inputMethods).filter(([, createInput]) => createInput(context));
  const [methodName, createInput] = candidates[methodIndex % candidates.length];
  await createInput(context)();
  return methodName;
}

test("a late roll gives the game that the same die gives on time", async () => {
  const caseCounter = new CaseCounter();
  const arbitraryRoll = fc.noBias(
    fc.record({
      creatureName: arbitraryHeroName,
      hasRecovered: fc.boolean(),
      excess: arbitraryOneOf(0, 2, 5),
      die: arbitraryOneOf(1, 3, 5, 7, 15, 18, 20),
      methodIndex: arbitraryIndex,
    }),
  );
  const dueRollMethods = ROLL_OPERATIONS.roll.inputMethods;
  const numRuns = 4 * FAST_CHECK_PARAMETERS.numRuns;
  await checkInvariant(
    [environments, arbitraryD20, arbitraryRoll, arbitraryEvents],
    async (environment, d20, roll, events) => {
      const { creatureName, die } = roll;
      const lateGame = await createGameWithRollDue(environment, d20, roll);
      const rollKind = getDueRollKind(lateGame, creatureName);
      const { appliedEvents, isOvertaken } = await applyEventsWhileUnrolled(
        lateGame,
        creatureName,
        events,
      );
      const inputMethods = isOvertaken ? OVERTAKEN_ROLL_METHODS : dueRollMethods;
      const methodName = await rollByMethod(lateGame, inputMethods, roll);

      const timelyGame = await createGameWithRollDue(environment, d20, roll);
      await timelyGame[creatureName].sendAsPlayer(`!deathsave --roll ${die}`);
      for (const event of appliedEvents) await applyEvent(timelyGame, creatureName, event);
      expect(await lateGame.getHeroSnapshots(), methodName).toEqual(
        await timelyGame.getHeroSnapshots(),
      );
      // State that no snapshot shows, such as an open turn, has its effect in the next round.
      for (const propertyGame of [lateGame, timelyGame])
        await propertyGame.applyOperations(Array(5).fill({ type: "next" }));
      expect(await lateGame.getHeroSnapshots(), methodName).toEqual(
        await timelyGame.getHeroSnapshots(),
      );
      const rollState = isOvertaken ? "overtaken" : "due";
      caseCounter.increment(
        `${rollState}: ${rollKind}`,
        `${rollState}: ${methodName}`,
        ...new Set(appliedEvents.map(({ type }) => `after ${type}`)),
      );
    },
    numRuns,
  );
  caseCounter.expectCoverage([
    ...[...ROLL_KINDS, ...Object.keys(dueRollMethods)].map((name) => `due: ${name}`),
    ...[...ROLL_KINDS, ...Object.keys(OVERTAKEN_ROLL_METHODS)].map((name) => `overtaken: ${name}`),
    ...Object.keys(EVENT_HANDLERS).map((type) => `after ${type}`),
  ]);
});
