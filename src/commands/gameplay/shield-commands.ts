import type { CommandDefinition } from "../core/command-definition.ts";
import { applyActionToTargets } from "../core/targets.ts";
import { runEquipCommand, runShieldBlockCommand, runShowShieldCommand } from "./shield.ts";

export const SHIELD_COMMANDS: CommandDefinition[] = [
  {
    name: "!shieldblock",
    isBasic: true,
    usage: "[DAMAGE] [--resist] [--new] [--force]",
    maxArgumentCount: 1,
    flags: ["resist", "new", "force", "hit"],
    requiredRole: "controller",
    description:
      "Blocks the latest hit. With DAMAGE, deals a new hit and blocks it. If a hit of that size was just typed, asks which you mean",
    run: runShieldBlockCommand,
  },
  {
    name: "!hk shield",
    buttonExpiry: "never",
    requiredRole: "controller",
    description: "Shows the shield's numbers and what mends it, with Repair and Mute offers",
    run: runShowShieldCommand,
  },
  {
    name: "!shieldblock mute",
    buttonExpiry: "never",
    requiredRole: "controller",
    isButtonOnly: true,
    description: "Stops the offers to block for this character, or starts them again",
    run: (context) => applyActionToTargets(context, { type: "mute-offers" }),
  },
  {
    name: "!shieldblock repair whole",
    buttonExpiry: "shield",
    requiredRole: "GM",
    describeRequest: ({ name }) => `have ${name}'s shield repaired`,
    description: "Makes the shield whole, as a smith or Mending does",
    run: (context) => applyActionToTargets(context, { type: "repair-whole" }),
  },
  {
    name: "!shieldblock equip",
    buttonExpiry: "shield",
    usage: "wood|metal|other [--dr N] [--hp N] [--tool NAME]",
    maxArgumentCount: 1,
    flags: ["dr", "hp", "tool"],
    requiredRole: "GM",
    description: "Sets the numbers of the shield in hand, or gives a new one",
    run: runEquipCommand,
  },
  {
    name: "!shieldblock unequip",
    requiredRole: "GM",
    description: "Takes the shield away",
    run: (context) => applyActionToTargets(context, { type: "equip", shield: null }),
  },
  {
    name: "!shieldblock repair",
    requiredRole: "GM",
    description: "Mends the shield as much as one rest would, even without the tools",
    run: (context) => applyActionToTargets(context, { type: "repair" }),
  },
];
