import type { CommandDefinition } from "../core/command-definition.ts";
import { parseSkill } from "../core/parser.ts";
import { sendGmRequest } from "../core/requests.ts";
import { applyActionToTargets } from "../core/targets.ts";
import {
  describeInitiativeRequest,
  runInitiativeCallCommand,
  runInitiativeCommand,
  runRemoveOldRowsCommand,
} from "./initiative.ts";
import { D20_FLAGS } from "./roll-options.ts";

export const INITIATIVE_COMMANDS: CommandDefinition[] = [
  {
    name: "!hk init",
    isBasic: true,
    buttonExpiry: "combat",
    isOncePerCreature: true,
    usage: "[SKILL] [--group]",
    maxArgumentCount: 3,
    flags: [...D20_FLAGS, "group", "first"],
    requiredRole: "controller",
    describeRequest: describeInitiativeRequest,
    description:
      "Rolls initiative into the tracker. With --group, monsters of one kind share a roll",
    run: runInitiativeCommand,
  },
  {
    name: "!hk init call",
    requiredRole: "GM",
    description:
      "Opens the tracker, and asks everyone to roll initiative, by a button or with Perception on their sheet",
    run: runInitiativeCallCommand,
  },
  {
    name: "!hk init tidy",
    buttonExpiry: "combat",
    requiredRole: "GM",
    isButtonOnly: true,
    runAsRequest: (context) =>
      sendGmRequest(context, "remove the old rows from the tracker.", "!hk init tidy"),
    description: "Removes from the tracker each creature's row that was not rolled in this fight",
    run: runRemoveOldRowsCommand,
  },
  {
    name: "!hk init allow",
    buttonExpiry: "untilTimePasses",
    usage: "SKILL",
    maxArgumentCount: 3,
    requiredRole: "GM",
    description: "Lets the creature roll that skill for its next initiative",
    run: (context) =>
      applyActionToTargets(context, { type: "allow", skill: parseSkill(context.words) }),
  },
];
