import { renderMainMenu } from "../../cards/menus.ts";
import { getSettings } from "../../state/settings.ts";
import type { CommandDefinition, CommandGroup } from "../core/command-definition.ts";
import { showStatus } from "../gameplay/status.ts";
import { runBackupCommand, runRestoreCommand } from "./backup.ts";
import { runFixLinkCommand, runFixMaximumCommand } from "./check-fixes.ts";
import { runHelpCommand } from "./help.ts";
import { runCheckCommand, runConfigCommand, runTraceCommand } from "./setup.ts";
import { runAddTokenActionsCommand } from "./token-actions.ts";

/**
 * Help, config and restore need every command, these included. `getCommandGroups` supplies them at
 * run time, since importing the registry here would be a cycle.
 */
export const createAdminCommands = (
  getCommandGroups: () => CommandGroup[],
): CommandDefinition[] => [
  {
    name: "!hk",
    isBasic: true,
    buttonExpiry: "never",
    requiredRole: "anyone",
    description: "Shows the menu, as does !hk menu",
    run: (context) => context.reply(renderMainMenu(getSettings(), { isGm: context.isFromGm })),
  },
  {
    name: "!hk status",
    isBasic: true,
    buttonExpiry: "never",
    requiredRole: "anyone",
    description: "Shows the selected creature's status, or else the party's",
    run: (context) => showStatus(context),
  },
  {
    name: "!hk help",
    buttonExpiry: "never",
    usage: "[all|COMMAND]",
    maxArgumentCount: 3,
    requiredRole: "anyone",
    description:
      "Lists the commands. With a word such as fix, lists that command and those like it",
    run: (context) => runHelpCommand(context, getCommandGroups()),
  },
  {
    name: "!hk config",
    buttonExpiry: "never",
    usage: "[KEY VALUE]",
    maxArgumentCount: 9,
    requiredRole: "GM",
    description: "Shows or changes the settings, as does !hk settings",
    run: (context) => runConfigCommand(context, getCommandGroups()),
  },
  {
    name: "!hk check",
    requiredRole: "GM",
    description: "Names what would go wrong in this game",
    run: runCheckCommand,
  },
  {
    name: "!hk actions",
    buttonExpiry: "never",
    requiredRole: "GM",
    description: "Adds token actions: Menu, Fix, and one for each rule that is on",
    run: runAddTokenActionsCommand,
  },
  {
    name: "!hk backup",
    requiredRole: "GM",
    description: "Saves the settings and creatures as they are now, to go back to",
    run: runBackupCommand,
  },
  {
    name: "!hk restore",
    buttonExpiry: "allCreatures",
    usage: "[NAME]",
    maxArgumentCount: 20,
    flags: ["confirm"],
    requiredRole: "GM",
    description: "Goes back to a backup. Asks first if that would give a hero back something lost",
    run: (context) => runRestoreCommand(context, getCommandGroups()),
  },
  {
    name: "!hk trace",
    usage: "on|off",
    maxArgumentCount: 1,
    requiredRole: "GM",
    description:
      "Logs each event and write to the Mod console, for a report, until the next restart",
    run: runTraceCommand,
  },
  {
    name: "!hk fix link",
    buttonExpiry: "never",
    requiredRole: "GM",
    isButtonOnly: true,
    description: "Links a hero's tokens to the sheet",
    run: runFixLinkCommand,
  },
  {
    name: "!hk fix max",
    buttonExpiry: "maxHp",
    usage: "N",
    maxArgumentCount: 1,
    requiredRole: "GM",
    isButtonOnly: true,
    description: "Sets the maximum HP",
    run: runFixMaximumCommand,
  },
];
