import {
  type HelpGroup,
  renderBasicHelpPanel,
  renderHelpHandout,
  renderHelpPanels,
} from "../../cards/help.ts";
import { createHandout, findHandoutsByName } from "../../roll20/journal.ts";
import { setProperties } from "../../roll20/objects.ts";
import { getActiveDeathRule } from "../../rules/death-rule-registry.ts";
import { getSettings } from "../../state/settings.ts";
import { normalizeName } from "../../util/text.ts";
import type { CommandContext } from "../core/command-context.ts";
import {
  type CommandDefinition,
  type CommandGroup,
  formatUsage,
} from "../core/command-definition.ts";
import { UserInputError } from "../core/errors.ts";
import { normalizeCommandWord } from "../core/parser.ts";

const HELP_HANDOUT_NAME = "Help: HardKnocks";

export function buildHelpGroups(
  groups: CommandGroup[],
  shouldInclude: (command: CommandDefinition, group: CommandGroup) => boolean,
): HelpGroup[] {
  return groups
    .map((group) => ({
      title: group.title,
      entries: group.commands
        .filter((command) => shouldInclude(command, group))
        .map((command) => ({
          name: command.name,
          usage: formatUsage(command),
          requiredRole: command.requiredRole,
          description: command.description,
        })),
    }))
    .filter(({ entries }) => entries.length);
}

function isSupportedByDeathRule({ requiredFeature }: CommandDefinition): boolean {
  if (!requiredFeature) return true;
  const { saves } = getActiveDeathRule(getSettings());
  return !!saves && (requiredFeature === "saves" || saves[requiredFeature]);
}

function isListedInHelp(command: CommandDefinition, { rule }: CommandGroup): boolean {
  const isRuleEnabled = !rule || getSettings()[rule] !== "off";
  return !command.isButtonOnly && isSupportedByDeathRule(command) && isRuleEnabled;
}

/** The groups that have `topic` in their title, or as a word of a command's name. */
function filterGroupsByTopic(groups: HelpGroup[], topic: string): HelpGroup[] {
  const hasTopic = (text: string): boolean => text.split(" ").map(normalizeName).includes(topic);
  return groups.filter(
    ({ title, entries }) => hasTopic(title) || entries.some(({ name }) => hasTopic(name)),
  );
}

export function runHelpCommand(context: CommandContext, groups: CommandGroup[]): void {
  const isListedForSender = (command: CommandDefinition, group: CommandGroup): boolean =>
    isListedInHelp(command, group) && (context.isFromGm || command.requiredRole !== "GM");
  const topicText = context.words.find((word) => normalizeName(word) !== "hk");
  if (!topicText && !context.isFromGm) {
    const isBasic = (command: CommandDefinition, group: CommandGroup): boolean =>
      !!command.isBasic && isListedForSender(command, group);
    return context.reply(renderBasicHelpPanel(buildHelpGroups(groups, isBasic)));
  }
  const allGroups = buildHelpGroups(groups, isListedForSender);
  const topic = normalizeCommandWord(topicText ?? "all");
  const shownGroups = topic === "all" ? allGroups : filterGroupsByTopic(allGroups, topic);
  if (!shownGroups.length)
    throw new UserInputError(`None of your commands is called "${topicText}". Try !hk help all.`);
  for (const panel of renderHelpPanels(shownGroups)) context.reply(panel);
}

export function updateHelpHandout(groups: CommandGroup[]): void {
  const handout =
    findHandoutsByName(HELP_HANDOUT_NAME)[0] ??
    createHandout(HELP_HANDOUT_NAME, { isPublic: true });
  setProperties(handout, {
    notes: renderHelpHandout(getSettings(), buildHelpGroups(groups, isListedInHelp)).markup,
  });
}
