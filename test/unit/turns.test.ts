import { describe, expect, test } from "vitest";
import { DEFAULT_CREATURE, EMPTY_BOXES, packCreature } from "../../src/rules/creature.ts";
import { undoLatestGroup } from "../../src/rules/history/history.ts";
import { revertEntries } from "../../src/rules/history/revert-turn.ts";
import {
  canStartTurnLate,
  deferCurrentTurn,
  EMPTY_TURN_LOG,
  findUpcomingTurn,
  hasStartedOrSavedForTurn,
  withCurrentTurn,
} from "../../src/rules/time/turn-log.ts";
import { createRecordDriver, TEST_RULE_ENVIRONMENT } from "./record-driver.ts";

const createDyingCreature = (due = "no") => ({
  ...DEFAULT_CREATURE,
  condition: { kind: "dying", ...EMPTY_BOXES, due },
});
const createTurn = (rowKey, id, conditionAtStart = "dying") => ({
  rowKey,
  id,
  isStartPending: true,
  conditionAtStart,
  dice: [],
});
const createEntry = (id, type, before = createDyingCreature(), epochId = 1) => ({
  id,
  epochId,
  before: packCreature(before),
  action: { type },
});

/** Creates the record of a dying hero, with one undo group for each of `entries`. */
const createDyingRecord = (...entries) => ({
  creature: createDyingCreature(),
  history: entries.map((entry) => ({ id: entry.id, entries: [entry] })),
});

test.each([
  ["a save rolled before the prompt", createDyingRecord(createEntry(6, "roll")), true],
  ["a box ticked before the prompt", createDyingRecord(createEntry(6, "boxes")), true],
  [
    "latestTurn with the turn's id",
    { creature: { ...createDyingCreature(), latestTurn: { id: 5 } }, history: [] },
    true,
  ],
  ["a save from before the turn", createDyingRecord(createEntry(4, "roll")), false],
  [
    "an immediate save",
    createDyingRecord(createEntry(6, "roll", createDyingCreature("at-once"))),
    false,
  ],
  ["a hit", createDyingRecord(createEntry(6, "damage")), false],
])("hasHadTurn for a record with %s", (_, record, expected) => {
  expect(hasStartedOrSavedForTurn(record, createTurn("a", 5))).toBe(expected);
});

test.each([
  [
    "has been dying throughout the turn",
    createDyingRecord(createEntry(6, "damage")),
    "dying",
    true,
  ],
  ["went down during the turn", createDyingRecord(), "up", false],
  [
    "got up and went down again",
    createDyingRecord(createEntry(6, "heal"), createEntry(7, "damage", DEFAULT_CREATURE)),
    "dying",
    false,
  ],
  ["has rolled the turn's save", createDyingRecord(createEntry(6, "roll")), "dying", false],
])("canStartTurnLate for a hero who %s", (_, record, conditionAtStart, expected) => {
  expect(canStartTurnLate(record, createTurn("a", 5, conditionAtStart))).toBe(expected);
});

test("deferred turns are resumed by row, the earliest first", () => {
  const turnOfA = createTurn("a", 1);
  const firstTurnOfB = createTurn("b", 2);
  const secondTurnOfB = createTurn("b", 3);
  const turnLog = deferCurrentTurn(
    deferCurrentTurn({ passed: [turnOfA, firstTurnOfB, secondTurnOfB], upcoming: [] }),
  );
  expect(withCurrentTurn(turnLog, findUpcomingTurn(turnLog, "b"))).toEqual({
    passed: [turnOfA, firstTurnOfB],
    upcoming: [secondTurnOfB],
  });
});

test("only the last forty turns are kept", () => {
  const turns = Array.from({ length: 100 }, (_, id) => createTurn("a", id));
  expect(turns.reduce(withCurrentTurn, EMPTY_TURN_LOG).passed).toEqual(turns.slice(60));
});

describe("reverting a Next", () => {
  const NEXT_SCOPE = { epochId: 1, actionTypes: ["end-turn", "start-turn"], previousEpochId: 0 };
  const START_TURN = { type: "start-turn", turnId: 1 };
  const revertNext = (record) => revertEntries(record, NEXT_SCOPE, TEST_RULE_ENVIRONMENT);

  test("restores the previous record", () => {
    const hero = createRecordDriver("additional").takeDamage(30);
    const { creature, history } = hero;
    expect(revertNext(hero.advanceTurn().apply(START_TURN))).toEqual({ creature, history });
  });

  test("keeps a hit, and Undo of it, as if it had come first", () => {
    const reverted = revertNext(
      createRecordDriver("additional").takeDamage(30).advanceTurn().apply(START_TURN).takeDamage(3),
    );
    expect(reverted.creature.condition).toEqual({
      kind: "dying",
      successes: 0,
      failures: 1,
      due: "no",
    });
    expect(undoLatestGroup(reverted, TEST_RULE_ENVIRONMENT).creature.condition).toMatchObject({
      failures: 0,
      due: "no",
    });
  });

  test("keeps the turn's save, as one that was rolled early", () => {
    const { creature } = revertNext(
      createRecordDriver("additional").takeDamage(30).advanceTurn().apply(START_TURN).roll(12),
    );
    expect(creature).toMatchObject({ latestTurn: null, condition: { successes: 1, due: "no" } });
  });

  test("keeps an amendment of an earlier hit, whose Undo does not restore the turn", () => {
    const reverted = revertNext(
      createRecordDriver("additional").takeDamage(30).advanceTurn().apply(START_TURN).amend("half"),
    );
    expect(reverted.creature).toMatchObject({ hp: 15, latestTurn: null });
    expect(undoLatestGroup(reverted, TEST_RULE_ENVIRONMENT).creature).toMatchObject({
      hp: 0,
      condition: { due: "no" },
    });
  });
});
