import { expect, test } from "vitest";
import { insertRowMidRound, sortRowsByInitiative } from "../../src/rules/initiative/initiative.ts";
import { classifyTrackerMove, ROUND_MARKER_KEY } from "../../src/rules/time/tracker-moves.ts";

// Capitals are creatures, and A has the highest total. "c" is a counter, and "m" a round marker.
const isCreature = (key) => /[A-Z]/.test(key);
const parseRows = (text) => ({
  rowKeys: [...text].map((key) => (key === "m" ? ROUND_MARKER_KEY : key)),
  totals: [...text].map((key) => (isCreature(key) ? 20 - "ABCD".indexOf(key) : null)),
});

/** A turn script skips the round marker, and H, which is on the GM layer. */
const ROW_PREDICATES = { isCreature, isSkipped: (key) => key === ROUND_MARKER_KEY || key === "H" };

test.each([
  ["ABC", "BCA", "forward"],
  ["ABC", "BC", "forward"],
  ["ABCD", "CD", "forward"],
  ["AHBC", "BCAH", "forward"],
  ["AHmB", "BAHm", "forward"],
  ["AB", "BA", "forward"],
  ["AAB", "ABA", "forward"],
  ["ABC", "CAB", "back"],
  ["ABC", "BAC", "delay"],
  ["ABC", "", "other"],
  ["ABC", "ACB", "other"],
  ["ABC", "CBA", "other"],
  ["ABC", "AC", "other"],
  ["ABC", "DABC", "other"],
  ["", "AB", "other"],
  ["AcB", "cBA", "forward"],
  ["AcB", "BAc", "back"],
  ["AcBC", "BCAc", "forward"],
  ["AcBC", "BcCA", "forward"],
  ["AcBC", "cABC", "other"],
  ["BmA", "ABm", "forward"],
  ["ABm", "BAm", "delay"],
  ["CmBA", "ABCm", "forward"],
  ["CmBA", "ACBm", "delay"],
  ["CcmBA", "ABCcm", "forward"],
  ["CmAB", "ACBm", "delay"],
  ["ABCm", "CmAB", "back"],
])("during combat, a tracker change from %j to %j is %s", (before, after, expected) => {
  expect(classifyTrackerMove(parseRows(before), parseRows(after), "running", ROW_PREDICATES)).toBe(
    expected,
  );
});

test.each([
  ["CAB", "ABC", "other"],
  ["BAC", "ABC", "other"],
  ["AmBC", "ABCm", "other"],
  ["ABC", "BC", "other"],
  ["ABC", "BAC", "delay"],
  ["ABC", "BCA", "forward"],
])("before the first Next, %j to %j is %s", (before, after, expected) => {
  expect(classifyTrackerMove(parseRows(before), parseRows(after), "rolling", ROW_PREDICATES)).toBe(
    expected,
  );
});

test("ties go to the higher bonus, then to heroes; rows with no number go last", () => {
  const ranks = {
    none: undefined,
    orc: { total: 12, bonus: 2, hero: false },
    hero: { total: 12, bonus: 2, hero: true },
    scout: { total: 12, bonus: 5, hero: false },
    wolf: { total: 13, bonus: 0, hero: false },
  };
  expect(sortRowsByInitiative(Object.keys(ranks), (name) => ranks[name])).toEqual([
    "wolf",
    "scout",
    "hero",
    "orc",
    "none",
  ]);
});

test.each([
  [12, [15, 12, 10, 20]],
  [3, [15, 10, 3, 20]],
  [25, [15, 10, 25, 20]],
  [17, [15, 10, 20, 17]],
])(
  "a new row with %i is inserted in initiative order while 15 has the turn",
  (newTotal, expected) => {
    expect(
      insertRowMidRound([15, 10, 20], newTotal, (total) => ({ total, bonus: 0, hero: false })),
    ).toEqual(expected);
  },
);
