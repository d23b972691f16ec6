import { isAwaitingHitDice } from "../../rules/creature.ts";
import type { CommandDefinition } from "../core/command-definition.ts";
import { applyActionToTargets } from "../core/targets.ts";
import { runAllowSheetRestCommand, runRestCommand } from "./rest.ts";
import { runPassTimeCommand, runTurnBackCommand, runTurnCommand } from "./time.ts";

export const REST_AND_TIME_COMMANDS: CommandDefinition[] = [
  {
    name: "!hk rest",
    buttonExpiry: "rest",
    usage: "short|long [--hit-dice] [--party]",
    maxArgumentCount: 1,
    flags: ["hit-dice", "party"],
    requiredRole: "controller",
    description:
      "A player's hero takes a rest. From the GM, the selected heroes rest, or else the whole party",
    run: runRestCommand,
  },
  {
    name: "!hk rest seen",
    buttonExpiry: "sheetRest",
    usage: "short|long",
    maxArgumentCount: 1,
    requiredRole: "GM",
    isButtonOnly: true,
    description: "Ends the fight, and counts a rest that the hero took on the sheet during it",
    run: runAllowSheetRestCommand,
  },
  {
    name: "!hk time",
    buttonExpiry: "lifeStage",
    usage: "30s|10m|2h",
    maxArgumentCount: 6,
    requiredRole: "GM",
    description: "Lets game time pass for everyone",
    run: runPassTimeCommand,
  },
  {
    name: "!hk turn",
    buttonExpiry: "nextTurn",
    usage: "[--next]",
    flags: ["next"],
    requiredRole: "GM",
    describeRequest: ({ name }) => `play ${name}'s next turn`,
    description:
      "Plays one whole turn of the selected creature, without the tracker. With --next, does what the Next turn button does",
    run: runTurnCommand,
  },
  {
    name: "!hk turn back",
    flags: ["change"],
    requiredRole: "GM",
    isButtonOnly: true,
    description: "Counts the last move of the tracker as Back, where Next and Back look alike",
    run: runTurnBackCommand,
  },
  {
    name: "!hk hit-dice",
    buttonExpiry: "untilTimePasses",
    requiredRole: "controller",
    isButtonOnly: true,
    describeRequest: ({ name }) => `count ${name}'s Hit Dice as spent`,
    description: "Counts Hit Dice as spent in the short rest just called",
    run: (context) =>
      applyActionToTargets(context, { type: "hit-dice" }, ({ creature }) =>
        isAwaitingHitDice(creature),
      ),
  },
];
