import { sum } from "../../util/number.ts";

const MATH_FUNCTIONS: Record<string, (value: number) => number> = {
  floor: Math.floor,
  ceil: Math.ceil,
  round: Math.round,
  abs: Math.abs,
};
const CLOSING_BRACKETS: Record<string, string> = { "(": ")", "[[": "]]" };

/**
 * Matches an inline roll's bracket, a [label], a number, a function, or an operator such as "kh".
 */
const TOKEN_PATTERN =
  /\[\[|\[[^[\]]*\]|\]\]|\d*\.?\d+|floor|ceil|round|abs|c[sf]|ro|[kd][hl]|\*\*|[<>]=|\S/g;

/** Far above any real roll, and low enough that nested brackets cannot overflow the stack. */
const MAX_TOKENS = 2000;
const MAX_DICE = 100;
const MAX_SIDES = 1000;
const MAX_REROLLS_PER_DIE = 100;

/** "kh3" or "dl1" in Roll20's result format. `end` is "h" (highest) or "l" (lowest). */
export type KeepDropModifier = Partial<Record<"keep" | "drop", { end: string; count: number }>>;

export function applyKeepDrop(values: number[], { keep, drop }: KeepDropModifier = {}): number[] {
  const descending = [...values].sort((a, b) => b - a);
  if (!keep && !drop) return descending;
  const count = keep?.count ?? Math.max(0, values.length - (drop?.count ?? 0));
  const keepsHighest = keep ? keep.end !== "l" : drop?.end !== "h";
  return (keepsHighest ? descending : descending.reverse()).slice(0, count);
}

/** In Roll20, "<2" and ">2" both include the 2. */
export const meetsComparePoint = (value: number, operator: string, point: number): boolean =>
  value === point ||
  (operator[0] === ">" && value > point) ||
  (operator[0] === "<" && value < point);

/** An "r" or "ro" modifier, such as "ro<2". */
interface RerollModifier {
  maxRerolls: number;
  operator: string;
  point: number;
}

const isIntegerUpTo = (value: number, maximum: number): boolean =>
  Number.isInteger(value) && value >= 0 && value <= maximum;

/** A recursive descent parser that evaluates as it parses. A syntax error evaluates to NaN. */
class ExpressionParser {
  private readonly tokens: string[];
  private readonly rollDie: (sides: number) => number;
  private index = 0;

  constructor(tokens: string[], rollDie: (sides: number) => number) {
    this.tokens = tokens;
    this.rollDie = rollDie;
  }

  parseExpression(): number {
    const value = this.parseSum();
    return this.index === this.tokens.length ? value : NaN;
  }

  private peekToken(): string | undefined {
    return this.tokens[this.index];
  }

  private readToken(): string | undefined {
    return this.tokens[this.index++];
  }

  /** Consumes the next token if it is `expected`, and returns whether it was. */
  private acceptToken(expected: string): boolean {
    if (this.peekToken() !== expected) return false;
    this.index++;
    return true;
  }

  /** Consumes and returns the next token if it matches `pattern`. Otherwise returns "". */
  private acceptPattern(pattern: RegExp): string {
    return pattern.test(this.peekToken() ?? "") ? this.readToken()! : "";
  }

  private parseSum(): number {
    let value = this.parseProduct();
    // `parseSignedTerm` consumes the operator as the sign of the next operand.
    while (this.peekToken() === "+" || this.peekToken() === "-") value += this.parseProduct();
    return value;
  }

  private parseProduct(): number {
    let value = this.parsePower();
    for (;;) {
      if (this.acceptToken("*")) value *= this.parsePower();
      else if (this.acceptToken("/")) value /= this.parsePower();
      else if (this.acceptToken("%")) value %= this.parsePower();
      else return value;
    }
  }

  private parsePower(): number {
    const base = this.parseSignedTerm();
    return this.acceptToken("**") ? base ** this.parsePower() : base;
  }

  private parseSignedTerm(): number {
    if (this.acceptToken("-")) return -this.parseSignedTerm();
    if (this.acceptToken("+")) return this.parseSignedTerm();
    const value = this.peekToken() === "d" ? 1 : this.parsePrimary();
    return this.acceptToken("d") ? this.parseDice(value) : value;
  }

  /** Parses a number, a function call, a group or a bracketed expression. */
  private parsePrimary(): number {
    const token = this.readToken();
    if (token === undefined) return NaN;
    if (token === "{") return this.parseGroup();
    const mathFunction = MATH_FUNCTIONS[token];
    if (mathFunction) return mathFunction(this.parsePrimary());
    const closingBracket = CLOSING_BRACKETS[token];
    if (!closingBracket) return Number(token);
    const value = this.parseSum();
    return this.acceptToken(closingBracket) ? value : NaN;
  }

  /** Parses what follows a "{". */
  private parseGroup(): number {
    const members = [this.parseSum()];
    while (this.acceptToken(",")) members.push(this.parseSum());
    if (!this.acceptToken("}") || members.some(Number.isNaN)) return NaN;
    const keepDrop = this.parseKeepDrop();
    // "{2d4+1d6}kh1" selects among individual dice, which have already been summed.
    return keepDrop && members.length === 1 ? NaN : sum(applyKeepDrop(members, keepDrop));
  }

  private parseKeepDrop(): KeepDropModifier | undefined {
    const token = this.acceptPattern(/^[kd][hl]?$/);
    if (!token) return undefined;
    const count = Number(this.acceptPattern(/^\d+$/) || 1);
    const selection = { end: token.slice(1), count };
    return token.startsWith("k") ? { keep: selection } : { drop: selection };
  }

  /** Parses the sides and modifiers that follow a "d", and rolls `count` dice. */
  private parseDice(count: number): number {
    const sides = this.parsePrimary();
    const rerolls: RerollModifier[] = [];
    let keepDrop = this.parseKeepDrop();
    for (;;) {
      // The critical ranges, "cs" and "cf", do not affect the total.
      const modifier = this.acceptPattern(/^(ro?|c[sf])$/);
      if (!modifier) break;
      const operator = this.acceptPattern(/^[<>=]/);
      const point = Number(this.readToken());
      if (Number.isNaN(point)) return NaN;
      if (modifier.startsWith("r"))
        rerolls.push({ maxRerolls: modifier === "ro" ? 1 : Infinity, operator, point });
      keepDrop ??= this.parseKeepDrop();
    }
    if (!isIntegerUpTo(count, MAX_DICE) || !isIntegerUpTo(sides, MAX_SIDES)) return NaN;
    const faces = Array.from({ length: count }, () => this.rollFace(sides, rerolls));
    return faces.some(Number.isNaN) ? NaN : sum(applyKeepDrop(faces, keepDrop));
  }

  private rollFace(sides: number, rerolls: RerollModifier[]): number {
    for (let rerollCount = 0; rerollCount <= MAX_REROLLS_PER_DIE; rerollCount++) {
      const face = sides === 0 ? 0 : this.rollDie(sides);
      const needsReroll = rerolls.some(
        ({ maxRerolls, operator, point }) =>
          rerollCount < maxRerolls && meetsComparePoint(face, operator, point),
      );
      if (!needsReroll) return face;
    }
    return NaN;
  }
}

const isLabel = (token: string): boolean => /^\[.*\]/.test(token);

/**
 * Evaluates `expression` as Roll20 would: arithmetic, labels, groups, and dice with keep, drop,
 * reroll and critical modifiers. Returns NaN unless the whole of `expression` can be parsed.
 */
export function evaluateDiceExpression(
  expression: string,
  rollDie: (sides: number) => number = () => NaN,
): number {
  const matches = expression.toLowerCase().match(TOKEN_PATTERN) ?? [];
  const tokens = matches.filter((token) => !isLabel(token));
  if (tokens.length > MAX_TOKENS) return NaN;
  return new ExpressionParser(tokens, rollDie).parseExpression();
}
