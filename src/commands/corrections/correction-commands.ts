import { AMENDMENT_TEXTS } from "../../cards/amendments.ts";
import { AMENDMENT_IDS, type AmendmentId, AMENDMENTS } from "../../rules/amendments/registry.ts";
import type { CommandContext } from "../core/command-context.ts";
import type { CommandDefinition } from "../core/command-definition.ts";
import { runAmendmentCommand } from "./amend.ts";
import { runCorrectCommand, runNeverWentDownCommand } from "./correct.ts";
import { runFixCommand } from "./fix.ts";
import { describeCountRequest, runCountRollCommand, runUseRollCommand } from "./pending-rolls.ts";
import { requestUndo, runUndoCommand } from "./undo.ts";

function getAmendmentSyntax(
  amendmentId: AmendmentId,
): Pick<CommandDefinition, "usage" | "maxArgumentCount" | "flags"> {
  const { parameter, needsFullDamage, rollsDie } = AMENDMENTS[amendmentId];
  if (rollsDie) return { usage: "[--roll N]", flags: ["hit", "roll"] };
  if (parameter) return { usage: "N", maxArgumentCount: 9 };
  return needsFullDamage ? { usage: "[DAMAGE]", maxArgumentCount: 1 } : {};
}

/** A command for each amendment that has a `help` text. */
const AMENDMENT_COMMANDS = AMENDMENT_IDS.flatMap((amendmentId): CommandDefinition[] => {
  const { command, help } = AMENDMENT_TEXTS[amendmentId];
  if (!help) return [];
  const { requiredRole, requiredFeature } = AMENDMENTS[amendmentId];
  const run = (context: CommandContext): void => runAmendmentCommand(context, amendmentId);
  return [
    {
      name: command.replace(" #", ""),
      flags: ["hit"],
      ...getAmendmentSyntax(amendmentId),
      requiredRole,
      requiredFeature,
      description: help,
      run,
      runAsRequest: run,
    },
  ];
});

export const CORRECTION_COMMANDS: CommandDefinition[] = [
  {
    name: "!hk fix",
    isBasic: true,
    buttonExpiry: "never",
    flags: ["hit", "skip"],
    requiredRole: "controller",
    description: "Shows the latest hit or roll, with a button for each way to put it right",
    run: runFixCommand,
  },
  ...AMENDMENT_COMMANDS,
  {
    name: "!deathsave use",
    buttonExpiry: "never",
    flags: ["hit", "sheet"],
    requiredRole: "controller",
    isButtonOnly: true,
    description:
      "Counts a d20 from chat as the roll that is due, or in place of one that has failed",
    run: runUseRollCommand,
  },
  {
    name: "!deathsave count",
    buttonExpiry: "lifeStage",
    flags: ["sheet"],
    requiredRole: "GM",
    isButtonOnly: true,
    describeRequest: describeCountRequest,
    description: "Counts a death save that was rolled out of turn as the hero's next one",
    run: runCountRollCommand,
  },
  {
    name: "!hk correct",
    usage: "[HP] [--damage N] [--healing N]",
    maxArgumentCount: 1,
    flags: ["damage", "healing", "hit", "whole"],
    requiredRole: "controller",
    description:
      "Corrects the latest change of HP. Give the HP that it should have left, or the right damage or healing",
    run: runCorrectCommand,
  },
  {
    name: "!hk fix never-down",
    flags: ["hit"],
    requiredRole: "controller",
    description: "Takes back a knock-down after you have typed the right HP over it",
    run: runNeverWentDownCommand,
  },
  {
    name: "!hk undo",
    flags: ["change"],
    requiredRole: "GM",
    runAsRequest: requestUndo,
    description:
      "Takes back the latest change to the selected creature. With none selected, takes back the latest change to anyone",
    run: runUndoCommand,
  },
];
