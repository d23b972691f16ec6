import { formatSkillName } from "../../cards/shared-text.ts";
import type { ChatMessage, InlineRoll } from "../../roll20/objects.ts";
import { HOUR_SECONDS, TURN_SECONDS } from "../../rules/creature.ts";
import { type Skill, SKILL_NAMES } from "../../rules/initiative/skills.ts";
import { toNumber } from "../../util/number.ts";
import { normalizeName } from "../../util/text.ts";
import { UserInputError } from "./errors.ts";

export const INPUT_LIMITS = {
  commandLength: 8000,
  targets: 250,
  amount: 9999,
  bonus: 99,
  hours: 8760,
} as const;

/**
 * Every flag, and the type of value that follows it: none, one word, a sum such as `1d4 + 2`, all
 * the words up to the next flag, or a list of ids.
 */
const FLAG_VALUE_TYPES = {
  ids: "ids",
  adv: "none",
  dis: "none",
  bonus: "sum",
  roll: "word",
  crit: "none",
  resist: "none",
  new: "none",
  force: "none",
  dr: "word",
  hp: "word",
  tool: "words",
  "hit-dice": "none",
  party: "none",
  all: "none",
  group: "none",
  next: "none",
  damage: "word",
  healing: "word",
  // The remaining flags are sent by the script's own buttons.
  button: "word",
  hit: "word",
  change: "word",
  held: "word",
  pick: "word",
  allow: "none",
  first: "none",
  skip: "word",
  sheet: "word",
  whole: "none",
  confirm: "none",
} as const;
export type CommandFlag = keyof typeof FLAG_VALUE_TYPES;

const FLAG_ALIASES = new Map([
  ["advantage", "adv"],
  ["disadvantage", "dis"],
  ["critical", "crit"],
  ["hitdice", "hit-dice"],
  ["id", "ids"],
]);

export interface ParsedCommand {
  words: string[];
  flags: Map<string, string>;
  targetIds: string[];
}

/** A command with its resolved targets, the message that started it, and the click's nonces. */
export interface CommandInput extends ParsedCommand {
  message: ChatMessage;
  nonces: number[];
}

/** Accepts an en or em dash, which phones and word processors substitute for two hyphens. */
function parseFlagName(word: string): string | undefined {
  const name = /^(?:--|[\u2013\u2014]-?)([a-z][a-z-]{0,13})$/i.exec(word)?.[1]?.toLowerCase();
  return name && (FLAG_ALIASES.get(name) ?? name);
}

/** Whether `word` is part of the value of `flag`, which so far is `currentValue`. */
function isPartOfFlagValue(word: string, flag: string, currentValue: string): boolean {
  const valueType = (FLAG_VALUE_TYPES as Record<string, string | undefined>)[flag];
  if (valueType === "sum") return !currentValue || /^[+-]/.test(word) || /[+-]$/.test(currentValue);
  return valueType === "words" || (valueType === "word" && !currentValue);
}

/** After `--ids`, a number is never an id, and each id after the first must start with `-`. */
const isTargetId = (word: string, previousIds: string[]): boolean =>
  toNumber(word) === undefined && (!previousIds.length || word.startsWith("-"));

/** Returns the value that replaces an inline roll's `$[[n]]` placeholder. */
export type InlineRollReplacer = (roll: InlineRoll) => unknown;

/** Substitutes the inline rolls, normalizes quotes and `--flag=value`, and splits into words. */
function tokenizeCommand(
  { content, inlinerolls }: ChatMessage,
  replaceInlineRoll: InlineRollReplacer,
): string[] {
  return content
    .replace(/\$\[\[(\d+)\]\]/g, (placeholder, index: string) => {
      const roll = inlinerolls?.[Number(index)];
      return roll ? String(replaceInlineRoll(roll)).replace(/\s/g, "") : placeholder;
    })
    .replace(/["\u201c\u201d]/g, "")
    .replace(/[\u2018\u2019]/g, "'")
    .replace(/(--[a-z]+)=/gi, "$1 ")
    .trim()
    .split(/\s+/);
}

export function parseCommand(
  message: ChatMessage,
  replaceInlineRoll: InlineRollReplacer = (roll) => roll.results.total,
): ParsedCommand {
  const parsed: ParsedCommand = { words: [], flags: new Map(), targetIds: [] };
  let currentFlag = "";
  for (const word of tokenizeCommand(message, replaceInlineRoll)) {
    const flag = parseFlagName(word);
    const currentValue = parsed.flags.get(currentFlag) ?? "";
    if (flag) {
      currentFlag = flag;
      parsed.flags.set(flag, "");
    } else if (currentFlag === "ids" && isTargetId(word, parsed.targetIds)) {
      parsed.targetIds.push(...word.split(",").filter(Boolean));
    } else if (isPartOfFlagValue(word, currentFlag, currentValue)) {
      parsed.flags.set(currentFlag, `${currentValue} ${word}`.trim());
    } else {
      parsed.words.push(word);
      if (currentFlag !== "ids") currentFlag = "";
    }
  }
  return parsed;
}

/** `label` names the argument in the error message, here and in the other parse functions. */
export function parseInteger(
  word: string | undefined,
  label: string,
  min: number,
  max: number,
): number {
  const number = toNumber(word);
  if (number !== undefined && Number.isInteger(number) && number >= min && number <= max) {
    // Converts -0 to 0.
    return number || 0;
  }
  const cause = word ? `"${word}" will not do` : "It is missing";
  throw new UserInputError(`${label} must be a whole number from ${min} to ${max}. ${cause}.`);
}

/** Rounds a positive fraction down, as for halved damage from `[[7/2]]`. */
export function parseAmount(word: string | undefined, label: string): number {
  const number = toNumber(word);
  const rounded = number !== undefined && number > 0 ? String(Math.floor(number)) : word;
  return parseInteger(rounded, label, 0, INPUT_LIMITS.amount);
}

/** Unlike an amount of damage or healing, HP may be negative. */
export const parseHp = (word: string | undefined, label = "HP"): number =>
  parseInteger(word, label, -INPUT_LIMITS.amount, INPUT_LIMITS.amount);

export function parseIntegerFlag(
  { flags }: ParsedCommand,
  flag: CommandFlag,
  min = 0,
  max = Number.MAX_SAFE_INTEGER,
): number | undefined {
  return flags.has(flag) ? parseInteger(flags.get(flag), `--${flag}`, min, max) : undefined;
}

export function parseChoice<Choice extends string>(
  word: string | undefined,
  label: string,
  choices: readonly Choice[],
): Choice {
  const match = choices.find((choice) => normalizeName(choice) === normalizeName(word ?? ""));
  if (match) return match;
  const cause = word ? ` "${word}" is not.` : "";
  throw new UserInputError(`${label} must be one of: ${choices.join(", ")}.${cause}`);
}

export function parseSkill(words: string[]): Skill {
  const text = words.join(" ");
  const skill = SKILL_NAMES.find((name) => normalizeName(name) === normalizeName(text));
  if (skill) return skill;
  const cause = text ? `"${text}" is not a skill.` : "Name a skill.";
  throw new UserInputError(
    `${cause} The skills are: ${SKILL_NAMES.map(formatSkillName).join(", ")}.`,
  );
}

/** Keyed by the first letter of the unit: second, round, minute, hour or day. */
const SECONDS_PER_UNIT: Record<string, number> = {
  s: 1,
  r: TURN_SECONDS,
  m: 60,
  h: HOUR_SECONDS,
  d: 24 * HOUR_SECONDS,
};
const DURATION_PATTERN =
  /(?<![\d.])(\d+(?:\.\d*)?|\.\d+) ?(s(?:ec(?:ond)?s?)?|r(?:ounds?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?)(?![a-z]) ?/g;

export function parseDurationSeconds(words: string[]): number {
  const text = words.join(" ");
  let totalSeconds = 0;
  const unparsedText = text
    .toLowerCase()
    .replace(DURATION_PATTERN, (_, count: string, unit: string) => {
      totalSeconds += Number(count) * SECONDS_PER_UNIT[unit[0]!]!;
      return "";
    });
  if (unparsedText || totalSeconds < 1) {
    const cause = text ? `"${text}" is no length of time. ` : "";
    throw new UserInputError(`${cause}Give a number and a unit, such as 30s, 10m or 2h.`);
  }
  if (totalSeconds > INPUT_LIMITS.hours * HOUR_SECONDS)
    throw new UserInputError(`At most ${INPUT_LIMITS.hours}h can pass at once.`);
  return Math.round(totalSeconds);
}

const WORD_ALIASES = new Map([
  ["hardknocks", "hk"],
  ["stabilise", "stabilize"],
  ["initiative", "init"],
  ["settings", "config"],
]);

export function normalizeCommandWord(word = ""): string {
  const normalized = normalizeName(word);
  return WORD_ALIASES.get(normalized) ?? normalized;
}
