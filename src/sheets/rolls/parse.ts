import type { ChatMessage, InlineRoll } from "../../roll20/objects.ts";
import type { D20Roll } from "../../rules/dice/dice.ts";
import { getKeptD20Faces } from "../../rules/dice/roll-results.ts";
import { parseJson } from "../../util/json.ts";
import { sum } from "../../util/number.ts";
import { SHEET_KINDS } from "../registry.ts";
import { type ChatRoll, type PostedRoll, toD20Roll } from "./chat-roll.ts";
import { getReferencedRolls, type InlineRollReading, parseInlineRoll } from "./inline.ts";
import { parseRollTemplate } from "./template.ts";

/** Returns the result of a `/roll`, or the inline rolls of any other message. */
const getPlainRolls = ({ type, content, inlinerolls = [] }: ChatMessage): InlineRoll[] =>
  type.endsWith("rollresult") ? [{ results: parseJson(content) } as InlineRoll] : inlinerolls;

function parsePlainRolls(message: ChatMessage): ChatRoll | undefined {
  const rolls = message.type.endsWith("rollresult")
    ? getPlainRolls(message).map(parseInlineRoll)
    : getReferencedRolls(message, message.content);
  const others = rolls.flatMap((roll) =>
    roll?.maximizedTotal === undefined
      ? []
      : {
          label: "Roll",
          total: roll.maximizedTotal,
          criticalBonus: roll.natural ? undefined : roll.maximizedDiceSum,
        },
  );
  return others.length ? { statesDc: false, getMaximizedTotals: () => ({ others }) } : undefined;
}

export function parseChatRoll(message: ChatMessage): PostedRoll | undefined {
  const [sheetRoll] = SHEET_KINDS.flatMap((kind) => kind.parseRoll?.(message) ?? []);
  const roll =
    sheetRoll ?? (message.rolltemplate ? parseRollTemplate(message) : parsePlainRolls(message));
  return roll && { ...roll, message, characterId: roll.characterId ?? message.rolledByCharacterId };
}

/** Returns each roll in `message` that has a d20, whatever its title or template. */
export const parseD20Rolls = (message: ChatMessage): InlineRollReading[] =>
  getPlainRolls(message)
    .flatMap((roll) => parseInlineRoll(roll) ?? [])
    .filter(({ natural }) => natural !== undefined);

/** `2d20` adds both dice, which people roll to mean advantage. The first counts, as on the 2014 sheet. */
function parseFirstD20(inlineRoll: InlineRoll): D20Roll | undefined {
  const roll = toD20Roll(parseInlineRoll(inlineRoll) ?? {});
  if (!roll) return undefined;
  const [, ...extraFaces] = getKeptD20Faces(inlineRoll.results);
  return extraFaces.length
    ? { ...roll, bonus: roll.bonus - sum(extraFaces), unusedFace: extraFaces[0] }
    : roll;
}

/**
 * Parses the d20 of a message whose title names no known roll, such as `/r 1d20`, an emote or a
 * macro's template. `parsedRoll` is the result of `parseChatRoll`.
 */
export function parseUnnamedD20(
  message: ChatMessage,
  parsedRoll: ChatRoll | undefined,
): D20Roll | undefined {
  const templateRoll = parsedRoll && toD20Roll(parsedRoll);
  if (templateRoll) return { ...templateRoll, source: "chat" };
  const [first, second] = getPlainRolls(message).flatMap((roll) => parseFirstD20(roll) ?? []);
  return first && { ...(second && { unusedFace: second.natural }), ...first, source: "chat" };
}
