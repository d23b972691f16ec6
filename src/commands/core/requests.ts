// A command that waits for a follow-up click or for the GM is stored in `state` as it was sent.
import { renderButton, renderButtonRow } from "../../cards/components.ts";
import { REQUEST_STATUS_TITLES } from "../../cards/shared-text.ts";
import { formatTargetFlag } from "../../cards/view-models.ts";
import type { LoadedCreature } from "../../engine/creatures/loaded-creature.ts";
import { requestGmDecision } from "../../engine/messages/gm-requests.ts";
import { type ChatMessage, getTextProperty } from "../../roll20/objects.ts";
import { getPlayer, isGm } from "../../roll20/players.ts";
import { findPendingCommand, storePendingCommand } from "../../state/buttons.ts";
import { getLastChangeId } from "../../state/creatures.ts";
import { EXPIRED_BUTTON_TEXT } from "./button-nonces.ts";
import type { CommandContext } from "./command-context.ts";
import { UserInputError } from "./errors.ts";
import {
  type CommandInput,
  INPUT_LIMITS,
  parseCommand,
  type ParsedCommand,
  parseIntegerFlag,
} from "./parser.ts";

/** The flags that `resolveCommandInput` consumes instead of adding them to a pending command. */
const FOLLOW_UP_FLAGS = ["button", "held"];
const MAX_PLAYER_NAME_LENGTH = 80;

/**
 * Stores the current command as a pending command, without its `--ids`. Returns the command text
 * of a button that resumes it with `extraFlags`, which supply the new target.
 */
export function createFollowUpCommand(
  { command, message, flags }: CommandContext,
  ...extraFlags: string[]
): string {
  const { content, who, playerid, inlinerolls } = message;
  const storedFlags = [...flags].filter(([flag]) => flag !== "ids" && flag !== "pick");
  const pendingId = storePendingCommand({
    content,
    who,
    playerid,
    inlinerolls,
    flags: storedFlags,
  });
  return [command.name, ...extraFlags, `--held ${pendingId}`].join(" ");
}

/** The ids from `--ids`, or else the one from `--pick`, or else those of the selected tokens. */
function getTargetIds({ flags, targetIds }: ParsedCommand, message: ChatMessage): string[] {
  if (flags.has("ids")) return targetIds;
  if (flags.has("pick")) return [flags.get("pick")!];
  return (message.selected ?? [])
    .filter(({ _type = "graphic" }) => _type === "graphic")
    .map(({ _id }) => _id);
}

/** Combines pending command `pendingId` with the flags, targets and nonces of `followUp`. */
function resumePendingCommand(pendingId: number, followUp: CommandInput): CommandInput {
  const { playerid } = followUp.message;
  const pending = findPendingCommand(pendingId);
  if (!pending || !(pending.playerid === playerid || isGm(playerid)))
    throw new UserInputError(EXPIRED_BUTTON_TEXT);
  const originalMessage = { ...pending, type: "api" } as ChatMessage;
  const addedFlags = [...followUp.flags].filter(([flag]) => !FOLLOW_UP_FLAGS.includes(flag));
  const parsed = {
    words: parseCommand(originalMessage).words,
    flags: new Map([...pending.flags, ...addedFlags]),
    targetIds: followUp.targetIds,
  };
  // The nonce of the button that started the command is consumed too, so the GM's own click on that
  // button and a click on Allow count as one use.
  const originalNonce = parseIntegerFlag(parsed, "button");
  const nonces = originalNonce ? [...followUp.nonces, originalNonce] : followUp.nonces;
  return { ...parsed, message: originalMessage, nonces };
}

/** Parses `message`. With `--held`, the result is the pending command that has that id. */
export function resolveCommandInput(message: ChatMessage): CommandInput {
  if (message.content.length > INPUT_LIMITS.commandLength)
    throw new UserInputError(
      `A command can be at most ${INPUT_LIMITS.commandLength} characters long.`,
    );
  const parsed = parseCommand(message);
  if (parsed.flags.has("help")) return resolveCommandInput({ ...message, content: "!hk help" });
  const targetIds = [...new Set(getTargetIds(parsed, message))];
  const nonce = parseIntegerFlag(parsed, "button");
  const pendingId = parseIntegerFlag(parsed, "held");
  const input = { ...parsed, targetIds, message, nonces: nonce === undefined ? [] : [nonce] };
  return pendingId === undefined ? input : resumePendingCommand(pendingId, input);
}

/**
 * Sends the GM a request with a button, captioned `label`, that runs `command`. `text` completes
 * "NAME asks to". The sender's confirmation repeats `text` and omits `gmOnlyText`.
 */
export function sendGmRequest(
  context: CommandContext,
  text: string,
  command: string,
  { label, gmOnlyText = "" }: { label?: string; gmOnlyText?: string } = {},
): void {
  const player = getPlayer(context.playerId);
  const playerName = player
    ? getTextProperty(player, "_displayname").slice(0, MAX_PLAYER_NAME_LENGTH)
    : "A player";
  // A second click on one button repeats its request, unless a creature has changed meanwhile.
  const causeId = context.isFromCard
    ? `${context.flags.get("button")} ${getLastChangeId("lastChangeId")}`
    : undefined;
  const status = requestGmDecision(context.job.outbox, {
    text: `${playerName} asks to ${text} ${gmOnlyText}`.trim(),
    command,
    label,
    causeId,
  });
  context.replyWithoutActing(REQUEST_STATUS_TITLES[status], `You ask to ${text}`);
}

export interface GmRequest {
  /** What Allow would do. */
  actionText: string;
  /** Why the GM's approval is required. */
  reasonText?: string;
  gmOnlyText?: string;
  /** Added to the command when the GM allows it. */
  flags?: string[];
}

/** Asks the GM to allow the current command, with `loaded` as its target. */
export function requestApproval(
  context: CommandContext,
  loaded: LoadedCreature,
  { actionText, reasonText, gmOnlyText, flags = [] }: GmRequest,
): void {
  const text = reasonText ? `${actionText}. ${reasonText}` : `${actionText}.`;
  const command = createFollowUpCommand(context, ...flags, "--allow", formatTargetFlag(loaded));
  sendGmRequest(context, text, command, { gmOnlyText });
}

/** For a command that the rules forbid. A player asks the GM, and the GM gets Block anyway. */
export function requestRuleOverride(
  context: CommandContext,
  loaded: LoadedCreature,
  request: GmRequest,
): void {
  if (!context.isFromGm) return requestApproval(context, loaded, request);
  const { reasonText, flags = [] } = request;
  const command = createFollowUpCommand(context, ...flags, formatTargetFlag(loaded));
  context.refuse([reasonText, renderButtonRow(renderButton("Block anyway", command))]);
}
