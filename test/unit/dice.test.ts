import { expect, test } from "vitest";
import { rollExpression } from "../../simulator/roll20/dice.ts";
import { evaluateDiceExpression } from "../../src/rules/dice/arithmetic.ts";
import { parseFormula, rollD20, rollFormula } from "../../src/rules/dice/dice.ts";
import { getMaximizedTotal, getNaturalD20 } from "../../src/rules/dice/roll-results.ts";
import { toHp } from "../../src/util/number.ts";

const createDieRoller =
  (...faces) =>
  () =>
    faces.shift() ?? 1;

test.each([
  ["2d6+3", 15],
  ["2d20kh1+5[DEX]", 25],
  ["2d20kl1", 20],
  ["{1d20,1d20}kh1+2", 22],
  ["{1d8+2,1d6}kl1", 6],
  ["4d6dl1", 18],
  ["4d6dh3", 6],
  ["1d20-1d4", 16],
  ["1d20ro<1+-1", 19],
  ["floor((2d6+3)/2)*2", 14],
  ["0d20+3", undefined],
  ["7", undefined],
])("%s maximized is %s", (expression, expected) => {
  expect(getMaximizedTotal(rollExpression(expression, createDieRoller()))).toBe(expected);
});

test("an exploding die is maximized once", () => {
  expect(getMaximizedTotal(rollExpression("2d6!", createDieRoller(6, 6, 2, 3)))).toBe(12);
});

test("a count of successes counts every die", () => {
  const part = { type: "R", dice: 3, sides: 6, mods: { success: { comp: ">=", point: 5 } } };
  expect(getMaximizedTotal({ total: 1, rolls: [part] })).toBe(3);
});

test.each([
  ["2d20kh1", [4, 17], 17],
  ["{1d20,1d20}kl1+3", [17, 4], 4],
  ["1d20ro<1", [1, 9], 9],
  ["1d4+1d20", [2, 9], 9],
  ["{1d20, 0d0 + 10}kh1+7", [3], 10],
  ["{1d20, 0d0 + 10}kh1+7", [14], 14],
  ["{0d0+17, 1d20+7}k1", [3], 10],
])("the natural die of %s rolling %j is %i", (expression, faces, natural) => {
  expect(getNaturalD20(rollExpression(expression, createDieRoller(...faces)))).toBe(natural);
});

test("advantage and disadvantage cancel, and Halfling Luck rolls a 1 again, once", () => {
  expect(
    rollD20(createDieRoller(5, 18), { flat: 0, advantage: true }, { disadvantage: true }).faces,
  ).toEqual([5]);
  expect(rollD20(createDieRoller(1, 1, 18), { flat: 0, lucky: true }).natural).toBe(1);
  expect(rollD20(createDieRoller(1, 18), { flat: 0, lucky: true }).natural).toBe(18);
});

test("arithmetic follows precedence, and anything else is NaN", () => {
  expect(evaluateDiceExpression("2+3*4")).toBe(14);
  expect(evaluateDiceExpression("10-2-3")).toBe(5);
  expect(evaluateDiceExpression("2**3%5")).toBe(3);
  for (const text of ["1+", "(1", "x(1)"]) expect(evaluateDiceExpression(text), text).toBeNaN();
});

test("toHp accepts a number or numeric text, and returns undefined for anything else", () => {
  for (const value of [12, "12", " 12 ", "+12", "11.5"]) expect(toHp(value)).toBe(12);
  expect(toHp("\u22124")).toBe(-4);
  for (const value of ["", " ", "abc", "12hp", "0x10", null, NaN])
    expect(toHp(value)).toBeUndefined();
});

test.each([
  ["+5", [], 5],
  ["\u22122", [], -2],
  ["3+1d6cs0cf0", [4], 7],
  ["+d2", [2], 2],
  ["1d4cs>5cf<0", [2], 2],
  ["2d4kh1", [2, 3], 3],
  ["2d4kl", [2, 3], 2],
  ["3d4k2", [1, 2, 3], 5],
  ["4d6d1", [1, 2, 3, 4], 9],
  ["3d6dh1", [1, 6, 3], 4],
  ["2d4ro<2kh1", [2, 1, 3], 3],
  ["2d4kh1r1", [1, 1, 1, 2, 3], 3],
  ["1d4r1r2", [1, 2, 4], 4],
  ["-(1d4)", [2], -2],
  ["2--1D4", [2], 4],
  ["1d4[Bless 2] + 2[10 ft]", [3], 5],
  ["[[1+1]]d[[2*2]][x]", [4, 4], 8],
  ["{-1,1}kh1", [], 1],
  ["floor(5/2)+1d4/2", [3], 3],
])("%s rolling %j adds %i", (text, faces, value) => {
  const remainingFaces = [...faces];
  expect(rollFormula(() => remainingFaces.shift(), parseFormula(text))).toBe(value);
  expect(remainingFaces).toEqual([]);
});

test.each([
  ...["", "bless", "1d4 bless", "?{Aura|3}", "@{pb}", "1d4!", "3d6>4", "1dF", "1d4cs", "(1d4"],
  ...["1d4+", "1 2", "1/0", "1d4r<4", "101d4", "1.5d4", "{2d4}kh1", "{x,1}kh1", "1t[table]"],
])("parseFormula rejects %j", (text) => {
  expect(parseFormula(text)).toBeUndefined();
});
