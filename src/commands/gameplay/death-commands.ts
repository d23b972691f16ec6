import { isApparentlyDying } from "../../rules/display/secrets.ts";
import type { CommandDefinition } from "../core/command-definition.ts";
import { applyActionToTargets } from "../core/targets.ts";
import { runMakeHeroCommand } from "../corrections/amend.ts";
import {
  parseResurrectionHp,
  requestStabilize,
  runDeathSaveCommand,
  runMedicineCommand,
  runPassAwayCommand,
  runPlayOutCommand,
  runResurrectCommand,
} from "./death.ts";
import { D20_FLAGS, describeRollOptions } from "./roll-options.ts";

export const DEATH_COMMANDS: CommandDefinition[] = [
  {
    name: "!deathsave",
    isBasic: true,
    buttonExpiry: "lifeStage",
    flags: D20_FLAGS,
    requiredRole: "controller",
    requiredFeature: "saves",
    describeRequest: ({ name }, context) => `roll for ${name}${describeRollOptions(context)}`,
    description:
      "Rolls the death save or Constitution check that is due. With none due, shows the status",
    run: runDeathSaveCommand,
  },
  {
    name: "!deathsave medicine",
    buttonExpiry: "lifeStage",
    usage: "TARGET_ID",
    maxArgumentCount: 1,
    flags: [...D20_FLAGS, "sheet"],
    getSubjectIds: ({ words }) => words,
    isOncePerCreature: true,
    requiredRole: "controller",
    requiredFeature: "saves",
    description: "The selected creature makes a Medicine check to stabilize the target",
    run: runMedicineCommand,
  },
  {
    name: "!deathsave passaway",
    buttonExpiry: "lifeStage",
    maxArgumentCount: 1,
    requiredRole: "controller",
    requiredFeature: "hasLastStand",
    describeRequest: ({ name }) => `have ${name} pass away`,
    description: "The hero chooses to die, once their Last Stand has worn off",
    run: runPassAwayCommand,
  },
  {
    name: "!deathsave stabilize",
    buttonExpiry: "lifeStage",
    requiredRole: "GM",
    requiredFeature: "saves",
    runAsRequest: requestStabilize,
    description: "Stabilizes with no roll",
    run: (context) =>
      applyActionToTargets(context, { type: "stabilize" }, ({ creature }) =>
        isApparentlyDying(creature),
      ),
  },
  {
    name: "!deathsave playout",
    buttonExpiry: "lifeStage",
    flags: ["confirm"],
    requiredRole: "GM",
    requiredFeature: "saves",
    description:
      "Plays a dying hero's turns until the hero is stable, up or dead. With none selected, does so for every dying hero",
    run: runPlayOutCommand,
  },
  {
    name: "!deathsave kill",
    buttonExpiry: "lifeStage",
    requiredRole: "GM",
    description: "Kills the creature, with no check and no Last Stand",
    run: (context) => applyActionToTargets(context, { type: "kill" }),
  },
  {
    name: "!deathsave resurrect",
    buttonExpiry: "lifeStage",
    usage: "[HP]",
    maxArgumentCount: 1,
    requiredRole: "GM",
    describeRequest: ({ name }, context) =>
      `resurrect ${name} with ${parseResurrectionHp(context)} HP`,
    description: "Brings the creature back to life, with 1 HP unless you give a number",
    run: runResurrectCommand,
  },
  {
    name: "!deathsave hero",
    buttonExpiry: "none",
    flags: ["hit"],
    requiredRole: "GM",
    isButtonOnly: true,
    description: "Has a monster follow the death rule, from the hit that has just dropped it",
    run: runMakeHeroCommand,
    runAsRequest: runMakeHeroCommand,
  },
  {
    name: "!deathsave reveal",
    buttonExpiry: "lifeStage",
    requiredRole: "GM",
    isButtonOnly: true,
    describeRequest: ({ name }) => `reveal how ${name}'s death saves ended`,
    description: "Tells everyone how secret death saves ended",
    run: (context) =>
      applyActionToTargets(context, { type: "reveal" }, ({ creature }) => creature.unrevealed),
  },
];
