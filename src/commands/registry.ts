import { createAdminCommands } from "./admin/admin-commands.ts";
import type { CommandGroup } from "./core/command-definition.ts";
import { CORRECTION_COMMANDS } from "./corrections/correction-commands.ts";
import { DEATH_COMMANDS } from "./gameplay/death-commands.ts";
import { HIT_POINT_COMMANDS } from "./gameplay/hit-point-commands.ts";
import { INITIATIVE_COMMANDS } from "./gameplay/initiative-commands.ts";
import { REST_AND_TIME_COMMANDS } from "./gameplay/rest-and-time-commands.ts";
import { SHIELD_COMMANDS } from "./gameplay/shield-commands.ts";

/** The single source for parsing, permissions, help, the handout and the manual's command list. */
export const COMMAND_GROUPS: CommandGroup[] = [
  { title: "At 0 HP", commands: DEATH_COMMANDS },
  { title: "Shield block", rule: "shield-block", commands: SHIELD_COMMANDS },
  { title: "Initiative", rule: "initiative", commands: INITIATIVE_COMMANDS },
  { title: "Putting things right", commands: CORRECTION_COMMANDS },
  { title: "Hit points", commands: HIT_POINT_COMMANDS },
  { title: "Rests and time", commands: REST_AND_TIME_COMMANDS },
  { title: "The game", commands: createAdminCommands(() => COMMAND_GROUPS) },
];
