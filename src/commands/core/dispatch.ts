import type { Job } from "../../engine/jobs/job.ts";
import { enqueueJobWithOwnOutbox } from "../../engine/jobs/queue.ts";
import type { ChatMessage } from "../../roll20/objects.ts";
import { getSettings } from "../../state/settings.ts";
import { toNumber } from "../../util/number.ts";
import { normalizeName } from "../../util/text.ts";
import { COMMAND_GROUPS } from "../registry.ts";
import { consumeButtonNonces } from "./button-nonces.ts";
import { CommandContext } from "./command-context.ts";
import { type CommandDefinition, formatUsage } from "./command-definition.ts";
import { UserInputError } from "./errors.ts";
import { normalizeCommandWord } from "./parser.ts";
import { resolveCommandInput } from "./requests.ts";
import { requestOrRefuse, resolveNamedHandles } from "./targets.ts";

const COMMAND_PREFIX_PATTERN = /^\s*!(hk|hardknocks|deathsave|shieldblock)(\s|$)/i;

/** The flags that every command accepts. */
const COMMON_FLAGS = ["ids", "button", "allow", "pick"];
const COMMANDS = COMMAND_GROUPS.flatMap(({ commands }) => commands);

export const isOwnCommand = ({ type, content }: ChatMessage): boolean =>
  type === "api" && COMMAND_PREFIX_PATTERN.test(content);

const countNameWords = ({ name }: CommandDefinition): number => name.split(" ").length;

/** The command with the longest name that is a prefix of `words`. */
function matchCommand(words: string[]): CommandDefinition {
  const matches = COMMANDS.filter(({ name }) =>
    name
      .split(" ")
      .every((word, index) => normalizeName(word) === normalizeCommandWord(words[index])),
  );
  return matches.reduce((longest, command) =>
    countNameWords(command) > countNameWords(longest) ? command : longest,
  );
}

function getArgumentWords(command: CommandDefinition, words: string[]): string[] {
  const argumentWords = words.slice(countNameWords(command));
  const isMenuAlias = command.name === "!hk" && normalizeCommandWord(argumentWords[0]) === "menu";
  return isMenuAlias ? argumentWords.slice(1) : argumentWords;
}

function getSubcommandNames({ name }: CommandDefinition): string[] {
  const subcommands = COMMANDS.filter(
    (command) => command.name.startsWith(`${name} `) && !command.isButtonOnly,
  );
  return [...new Set(subcommands.map((command) => command.name.split(" ")[1]!))];
}

/** After a one-word command, rejects a word that is neither a subcommand nor a numeric argument. */
function requireKnownSubcommand({ command, words }: CommandContext): void {
  const { name, flags = [], maxArgumentCount = 0 } = command;
  const [firstWord] = words;
  if (!firstWord || name.includes(" ")) return;
  const isNumber = toNumber(firstWord) !== undefined;
  const acceptsNumber = maxArgumentCount > 0;
  if (isNumber && acceptsNumber) return;
  if (isNumber && flags.includes("roll"))
    throw new UserInputError(`To give the face of a real die, type ${name} --roll ${firstWord}.`);
  const subcommandList = getSubcommandNames(command).join(", ");
  throw new UserInputError(
    `"${firstWord}" is no ${acceptsNumber ? "number, and no " : ""}command of ${name}. It has: ${subcommandList}. See !hk help.`,
  );
}

/** The first flag that the command does not accept, with its leading `--`. */
function findUnexpectedFlag({ command, flags }: CommandContext): string | undefined {
  const acceptedFlags = [...COMMON_FLAGS, ...(command.flags ?? [])];
  const unexpectedFlag = [...flags.keys()].find((flag) => !acceptedFlags.includes(flag));
  return unexpectedFlag && `--${unexpectedFlag}`;
}

function requireRuleEnabled(command: CommandDefinition): void {
  const { rule } = COMMAND_GROUPS.find(({ commands }) => commands.includes(command))!;
  if (rule && getSettings()[rule] === "off") {
    throw new UserInputError(`That rule is off. The GM turns it on with !hk config ${rule} on.`);
  }
}

function requireNoExtraArguments(context: CommandContext): void {
  const { command, words } = context;
  const extraArgument = findUnexpectedFlag(context) ?? words[command.maxArgumentCount ?? 0];
  if (extraArgument)
    throw new UserInputError(`"${extraArgument}" does not belong in ${formatUsage(command)}.`);
}

function executeCommand(context: CommandContext): void {
  const { command } = context;
  // The value of an unexpected flag may be parsed as a word. Report the flag, not that word.
  if (!findUnexpectedFlag(context)) requireKnownSubcommand(context);
  const isPermitted = command.requiredRole !== "GM" || context.isFromGm;
  const refusalText = `Only the GM can use ${command.name}.`;
  if (!isPermitted && !context.isFromCard) throw new UserInputError(refusalText);
  requireRuleEnabled(command);
  requireNoExtraArguments(context);
  consumeButtonNonces(context);
  if (isPermitted) command.run(context);
  else if (command.runAsRequest) command.runAsRequest(context);
  else requestOrRefuse(context, resolveNamedHandles(context), refusalText);
}

function createCommandContext(job: Job, message: ChatMessage): CommandContext {
  const input = resolveCommandInput(message);
  const command = matchCommand(input.words);
  const argumentWords = getArgumentWords(command, input.words);
  return new CommandContext(job, message.playerid, input, command, argumentWords);
}

export function dispatchCommand(message: ChatMessage): void {
  enqueueJobWithOwnOutbox((job) => {
    // Parsing `message` can fail, so the context of a bare `!hk` reports that error to the sender.
    const fallbackContext = createCommandContext(job, { ...message, content: "!hk" });
    fallbackContext.catchInputErrors(() => {
      const context = createCommandContext(job, message);
      context.catchInputErrors(() => executeCommand(context));
    });
  });
}
