import { getDisplayName } from "../../engine/creatures/audience.ts";
import type { LoadedCreature } from "../../engine/creatures/loaded-creature.ts";
import { findRollerWithCondition } from "../../engine/input/chat-rolls.ts";
import { getAudienceOfPlayer } from "../../roll20/chat.ts";
import { type Action, COUNT_NAMES, type CountName } from "../../rules/action.ts";
import { MAX_CARRIED_FAILURES } from "../../rules/creature.ts";
import { getLast } from "../../util/array.ts";
import type { CommandContext } from "../core/command-context.ts";
import { TargetError, UserInputError } from "../core/errors.ts";
import {
  INPUT_LIMITS,
  parseAmount,
  parseChoice,
  parseCommand,
  parseHp,
  parseInteger,
} from "../core/parser.ts";
import { applyActionToTargets, resolveTargets } from "../core/targets.ts";
import { getMaximizedInlineTotal } from "./roll-options.ts";

export function requireHp({ handle, creature }: LoadedCreature): void {
  if (handle.hitPoints.read().hp === undefined && creature.maxHp === 0) {
    throw new TargetError("has no HP on the bar or sheet.");
  }
}

/** Parses the first argument. Inline dice rolled by a hero in a Last Stand are maximized. */
export function parseAmountArgument(context: CommandContext, label: string): number {
  const { message, words } = context;
  const rolledAmount = parseAmount(words[0], label);
  const lastStandRoller = message.inlinerolls && findRollerWithCondition({ message }, "last-stand");
  if (!lastStandRoller) return rolledAmount;
  const maximizedWords = parseCommand(message, getMaximizedInlineTotal).words;
  const maximizedAmount = parseAmount(getLast(maximizedWords), label);
  if (maximizedAmount !== rolledAmount) {
    const text = `Taken as ${getDisplayName(lastStandRoller)}'s dice, on their highest faces: ${maximizedAmount}, not ${rolledAmount}.`;
    context.replyWithLine("Last Stand", text);
  }
  return maximizedAmount;
}

export function runDamageCommand(context: CommandContext): void {
  const amount = parseAmountArgument(context, "Damage");
  context.forEachTarget(resolveTargets(context), (loaded) => {
    requireHp(loaded);
    context.applyAction(loaded, { type: "damage", amount, critical: context.flags.has("crit") });
  });
}

export function runHealCommand(context: CommandContext): void {
  const amount = parseAmountArgument(context, "Healing");
  context.forEachTarget(resolveTargets(context), (loaded) => {
    requireHp(loaded);
    context.applyAction(loaded, { type: "heal", amount });
    // Ordinary healing has no card, so nothing else would answer the request.
    if (!context.flags.has("allow") || loaded.events.length) return;
    const readers = [context.playerId, context.message.playerid].map(getAudienceOfPlayer);
    context.job.outbox.addLine(readers, "Allowed", `${loaded.name} gets ${amount} healing.`);
  });
}

const MAX_FIELD_VALUES: Record<CountName | "shield-hp", number> = {
  saves: 6,
  carried: MAX_CARRIED_FAILURES,
  successes: 3,
  failures: 3,
  "shield-hp": INPUT_LIMITS.amount,
};
export const SETTABLE_FIELDS = [
  "hp",
  ...COUNT_NAMES,
  "shield-hp",
  "role",
  "proficient",
  "tools",
] as const;

function parseSetAction([fieldText, valueText]: string[]): Action {
  const field = parseChoice(fieldText, "What to set", SETTABLE_FIELDS);
  if (field === "role")
    return { type: "set-role", role: parseChoice(valueText, field, ["hero", "monster"]) };
  if (field === "proficient" || field === "tools") {
    return {
      type: "set-proficiency",
      field,
      value: parseChoice(valueText, field, ["yes", "no"]) === "yes",
    };
  }
  if (valueText?.startsWith("+"))
    throw new UserInputError(
      `!hk set takes the value itself, not a change such as "${valueText}".`,
    );
  const value =
    field === "hp"
      ? parseHp(valueText, field)
      : parseInteger(valueText, field, 0, MAX_FIELD_VALUES[field]);
  return { type: "set", field, value };
}

export const runSetCommand = (context: CommandContext): void =>
  applyActionToTargets(context, parseSetAction(context.words));

export function runAcceptBoxesCommand(context: CommandContext): void {
  const successes = parseInteger(context.words[0], "Successes", 0, 3);
  const failures = parseInteger(context.words[1], "Failures", 0, 3);
  applyActionToTargets(context, { type: "boxes", boxes: { successes, failures }, accepted: true });
}
