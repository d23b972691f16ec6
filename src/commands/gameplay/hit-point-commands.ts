import type { CommandDefinition } from "../core/command-definition.ts";
import {
  parseAmountArgument,
  runAcceptBoxesCommand,
  runDamageCommand,
  runHealCommand,
  runSetCommand,
  SETTABLE_FIELDS,
} from "./hit-points.ts";
import { runResetCommand } from "./reset.ts";

export const HIT_POINT_COMMANDS: CommandDefinition[] = [
  {
    name: "!hk damage",
    buttonExpiry: "lifeStage",
    usage: "N [--crit]",
    maxArgumentCount: 1,
    flags: ["crit"],
    requiredRole: "controller",
    description: "Deals exact damage",
    run: runDamageCommand,
  },
  {
    name: "!hk heal",
    buttonExpiry: "healing",
    usage: "N",
    maxArgumentCount: 1,
    requiredRole: "controller",
    describeRequest: ({ name }, context) =>
      `heal ${name} by ${parseAmountArgument(context, "Healing")} HP`,
    requestsWhenTyped: true,
    description: "Heals, up to the maximum. On an ally, it asks the GM",
    run: runHealCommand,
  },
  {
    name: "!hk set",
    buttonExpiry: "shieldHp",
    usage: `${SETTABLE_FIELDS.join("|")} VALUE`,
    maxArgumentCount: 2,
    requiredRole: "GM",
    description:
      "Sets a value directly. For role, give hero or monster. For proficient and tools, give yes or no",
    run: runSetCommand,
  },
  {
    name: "!hk reset",
    usage: "[--all]",
    flags: ["all"],
    requiredRole: "GM",
    description:
      "Forgets a creature and takes the script's markers off it. With --all, every creature on every page",
    run: runResetCommand,
  },
  {
    name: "!hk boxes",
    buttonExpiry: "boxes",
    usage: "SUCCESSES FAILURES",
    maxArgumentCount: 2,
    requiredRole: "GM",
    isButtonOnly: true,
    description: "Accepts these as the sheet's death save boxes, even if that is a refund",
    run: runAcceptBoxesCommand,
  },
];
