type RollDie = (sides: number) => number;

/** In Roll20's format: `v` is a face or a group member's total, and `d` marks it as dropped. */
interface DieResult {
  v: number;
  d?: true;
}

type Modifiers = Record<string, unknown>;

/** A term in Roll20's format: math, label, comment, dice roll or group. */
type Term =
  | { type: "M"; expr: number | string }
  | { type: "L" | "C"; text: string }
  | { type: "R"; dice: number; sides: number; mods: Modifiers; results: DieResult[] }
  | { type: "G"; rolls: Term[][]; mods: Modifiers; results: DieResult[] };

export interface RollResult {
  type: "V";
  rolls: Term[];
  resultType: "sum";
  total: number;
}

export interface InlineRoll {
  expression: string;
  results: RollResult;
}

interface RerollRule {
  comp: string;
  point: number;
  maxrerolls?: number;
}

/** Rolls `queuedFaces` first, and then a pseudorandom sequence from `seed`. */
export class Dice {
  queuedFaces: number[] = [];
  history: [sides: number, face: number][] = [];
  seed: number;

  constructor(seed = 1) {
    this.seed = seed;
  }

  roll: RollDie = (sides) => {
    this.seed = (Math.imul(this.seed, 1664525) + 1013904223) >>> 0;
    const face = this.queuedFaces.shift() ?? 1 + Math.floor((this.seed / 2 ** 32) * sides);
    if (!(face >= 1 && face <= sides)) throw new Error(`A d${sides} cannot show ${face}.`);
    this.history.push([sides, face]);
    return face;
  };
}

/** Marks the `results` that a keep or drop modifier in `modifierText` discards. */
function applyKeepOrDrop(results: DieResult[], modifierText: string, mods: Modifiers): void {
  const [, operator, end, count] = /([kd])([hl]?)(\d+)/.exec(modifierText) ?? [];
  if (!operator) return;
  const isKeep = operator === "k";
  const rule = { end: end || (isKeep ? "h" : "l"), count: Number(count) };
  mods[isKeep ? "keep" : "drop"] = rule;
  const sorted = results
    .filter(({ d }) => !d)
    .sort((a, b) => (rule.end === "h" ? b.v - a.v : a.v - b.v));
  const dropped = isKeep ? sorted.slice(rule.count) : sorted.slice(0, rule.count);
  for (const result of dropped) result.d = true;
}

function parseRerollRule(modifierText: string): RerollRule | undefined {
  const [, once, comparator, point] = /r(o?)(<?)(\d+)/.exec(modifierText) ?? [];
  if (!point) return undefined;
  return { comp: `${comparator || "="}=`, point: Number(point), ...(once && { maxrerolls: 1 }) };
}

function parseCriticalRanges(modifierText: string): Modifiers {
  const mods: Modifiers = {};
  for (const [, kind, comparator, point] of modifierText.matchAll(/c([sf])([<>]?)(\d+)/g)) {
    const name = kind === "s" ? "customCrit" : "customFumble";
    mods[name] = [{ comp: `${comparator || "="}=`, point: Number(point) }];
  }
  return mods;
}

function shouldReroll(
  { comp, point, maxrerolls = Infinity }: RerollRule,
  face: number,
  rerollCount: number,
): boolean {
  return rerollCount < maxrerolls && (comp === "<=" ? face <= point : face === point);
}

function rollDice(count: number, sides: number, modifierText: string, rollDie: RollDie): Term {
  const isExploding = modifierText.includes("!");
  const rerollRule = parseRerollRule(modifierText);
  const mods: Modifiers = {
    ...(isExploding && { exploding: "" }),
    ...(rerollRule && { reroll: [rerollRule] }),
    ...parseCriticalRanges(modifierText),
  };
  const results: DieResult[] = [];
  for (let index = 0; index < count; index++) {
    let face = sides ? rollDie(sides) : 0;
    for (let rerolls = 0; rerollRule && shouldReroll(rerollRule, face, rerolls); rerolls++) {
      results.push({ v: face, d: true });
      face = rollDie(sides);
    }
    results.push({ v: face });
    while (isExploding && sides && face === sides) {
      face = rollDie(sides);
      results.push({ v: face });
    }
  }
  applyKeepOrDrop(results, modifierText, mods);
  return { type: "R", dice: count, sides, mods, results };
}

function rollGroup(group: string, modifierText: string, rollDie: RollDie): Term {
  const members = group.split(",").map((member) => rollExpression(member, rollDie));
  const results = members.map(({ total }) => ({ v: total }));
  const mods: Modifiers = {};
  applyKeepOrDrop(results, modifierText, mods);
  return { type: "G", rolls: members.map(({ rolls }) => rolls), mods, results };
}

/** Matches a `{group}`, dice such as `2d20kh1`, or a `[label]`. */
const TERM_PATTERN =
  /\{([^{}]*)\}([kd][hl]?\d+)?|(\d*)d(\d+)((?:!|ro?<?\d+|c[sf][<>]?\d+|[kd][hl]?\d+)*)|\[([^\]]*)\]/;
const MATH_PATTERN = /^(?:[\d\s+\-*/().]|floor|ceil|round|abs)*/;

/** `match` is a match of `TERM_PATTERN`. */
function rollTerm(match: RegExpExecArray, rollDie: RollDie): Term {
  const [, group, groupModifiers = "", count, sides, diceModifiers = "", label = ""] = match;
  if (sides) return rollDice(Number(count || 1), Number(sides), diceModifiers, rollDie);
  if (group) return rollGroup(group, groupModifiers, rollDie);
  return { type: "L", text: label };
}

const createMathTerm = (math: string): Term => ({
  type: "M",
  expr: /^\d+$/.test(math) ? Number(math) : math,
});

const sumKeptResults = (results: DieResult[]): number =>
  results.reduce((sum, { v, d }) => sum + (d ? 0 : v), 0);

function evaluateMath(formula: string): number {
  // Without a space, JavaScript would parse `--` and `++` as operators of their own.
  const source = formula.replace(/([+-])(?=[+-])/g, "$1 ");
  return new Function(`const { floor, ceil, round, abs } = Math; return ${source}`)();
}

/** Rolls `expression`, and returns the result in Roll20's format. */
export function rollExpression(expression: string, rollDie: RollDie): RollResult {
  const terms: Term[] = [];
  let formula = "";
  let remaining = expression;
  while (remaining) {
    const match = TERM_PATTERN.exec(remaining);
    const prefix = match ? remaining.slice(0, match.index) : remaining;
    const [math = ""] = MATH_PATTERN.exec(prefix) ?? [];
    if (math.trim()) terms.push(createMathTerm(math.trim()));
    formula += math;
    if (math !== prefix) {
      // Everything from the first character that is not roll syntax is a comment.
      terms.push({ type: "C", text: remaining.slice(math.length) });
      break;
    }
    if (!match) break;
    const term = rollTerm(match, rollDie);
    terms.push(term);
    if ("results" in term) formula += `(${sumKeptResults(term.results)})`;
    remaining = remaining.slice(match.index + match[0].length);
  }
  if (!/[\d)]\s*$/.test(formula)) throw new Error(`Cannot roll "${expression}".`);
  return { type: "V", rolls: terms, resultType: "sum", total: evaluateMath(formula) };
}

const INNERMOST_INLINE_ROLL = /\[\[((?:[^[\]]|\[[^[\]]*\])*)\]\]/;
/** Stands for a finished inline roll, by index. `$[[n]]` would match as another inline roll. */
const PLACEHOLDER = /\u2039(\d+)\u203a/g;

/** Rolls each `[[...]]` in `text`, innermost first, and replaces it with `$[[index]]`. */
export function rollInline(
  text: string,
  rollDie: RollDie,
): { content: string; inlinerolls?: InlineRoll[] } {
  const inlinerolls: InlineRoll[] = [];
  let content = text;
  for (let match; (match = INNERMOST_INLINE_ROLL.exec(content));) {
    const expression = match[0]
      .slice(2, -2)
      .replace(PLACEHOLDER, (_, index) => String(inlinerolls[index]?.results.total));
    const results = rollExpression(expression, rollDie);
    content = content.replace(match[0], `\u2039${inlinerolls.length}\u203a`);
    inlinerolls.push({ expression, results });
  }
  content = content.replace(PLACEHOLDER, (_, index) => `$[[${index}]]`);
  return inlinerolls.length ? { content, inlinerolls } : { content };
}
