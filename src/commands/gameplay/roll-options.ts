import type { InlineRoll } from "../../roll20/objects.ts";
import {
  parseFormula,
  type RollBonus,
  rollFormula,
  rollHighestFace,
  type RollOptions,
} from "../../rules/dice/dice.ts";
import { getMaximizedTotal } from "../../rules/dice/roll-results.ts";
import type { CommandContext } from "../core/command-context.ts";
import { UserInputError } from "../core/errors.ts";
import {
  type CommandFlag,
  type InlineRollReplacer,
  INPUT_LIMITS,
  parseCommand,
  type ParsedCommand,
  parseIntegerFlag,
} from "../core/parser.ts";

export const D20_FLAGS: CommandFlag[] = ["adv", "dis", "bonus", "roll"];

const MAX_BONUS_LABEL_LENGTH = 40;
/** A sum of up to 6 terms, each an integer or dice such as `1d4`. */
const BONUS_PATTERN = /^[+-]?(\d?d\d{1,3}|\d{1,6})([+-]{1,2}(\d?d\d{1,3}|\d{1,6})){0,5}$/i;

const getInlineExpression: InlineRollReplacer = ({ expression, results }) =>
  expression ?? results.total;

export const getMaximizedInlineTotal = ({ results }: InlineRoll): number =>
  getMaximizedTotal(results) ?? results.total;

/**
 * Parses the number, dice or inline roll that `selectText` extracts from the command. The result's
 * `label` is the expression as typed. `argumentLabel` names the argument in the error message.
 */
export function parseBonus(
  { message }: CommandContext,
  argumentLabel: string,
  selectText: (parsed: ParsedCommand) => string,
): RollBonus {
  const getBonusText = (replaceInlineRoll?: InlineRollReplacer): string =>
    selectText(parseCommand(message, replaceInlineRoll))
      .replace(/\s/g, "")
      .replace(/[\u2212\u2013]/g, "-");
  const text = getBonusText();
  const formula = parseFormula(text);
  if (
    !formula ||
    !BONUS_PATTERN.test(text) ||
    Math.abs(rollFormula(rollHighestFace, formula)) > INPUT_LIMITS.bonus
  ) {
    const cause = text ? `"${text}" will not do` : "It is missing";
    throw new UserInputError(
      `${argumentLabel} must be a whole number from -${INPUT_LIMITS.bonus} to ${INPUT_LIMITS.bonus}, or dice such as 1d4. ${cause}.`,
    );
  }
  const expression = getBonusText(getInlineExpression).replace(/^\+/, "");
  const label = /^-?\d+$/.test(expression) ? "bonus" : expression.slice(0, MAX_BONUS_LABEL_LENGTH);
  const maximizedFormula = parseFormula(getBonusText(getMaximizedInlineTotal)) ?? formula;
  return { ...formula, label, maximizedTotal: rollFormula(rollHighestFace, maximizedFormula) };
}

export function parseRollOptions(context: CommandContext): RollOptions {
  const face = parseIntegerFlag(context, "roll", 1, 20);
  return {
    advantage: context.flags.has("adv"),
    disadvantage: context.flags.has("dis"),
    bonus: context.flags.has("bonus")
      ? parseBonus(context, "--bonus", ({ flags }) => flags.get("bonus") ?? "")
      : undefined,
    die: face === undefined ? undefined : { face, source: "typed" },
  };
}

/** Describes the roll flags for a request, as in ", with advantage and a typed die of 17". */
export function describeRollOptions(context: CommandContext): string {
  const { advantage, disadvantage, bonus, die } = parseRollOptions(context);
  const phrases = [
    advantage && "advantage",
    disadvantage && "disadvantage",
    bonus && `a bonus of ${bonus.dice?.length ? bonus.label : bonus.flat}`,
    die && `a typed die of ${die.face}`,
  ].filter(Boolean);
  return phrases.length ? `, with ${phrases.join(" and ")}` : "";
}
