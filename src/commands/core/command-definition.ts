import type { LoadedCreature } from "../../engine/creatures/loaded-creature.ts";
import type { SavesFeature } from "../../rules/death-rule.ts";
import type { RuleToggleKey } from "../../rules/settings.ts";
import type { ButtonExpiry } from "./button-expiry.ts";
import type { CommandContext } from "./command-context.ts";
import type { CommandFlag } from "./parser.ts";

export interface CommandDefinition {
  name: string;
  /** The syntax of the arguments after `name`, as help shows it. */
  usage?: string;
  /** The maximum number of words after `name`. The default is 0. */
  maxArgumentCount?: number;
  /** The accepted flags, besides `--ids`, `--button` and `--allow`, which every command accepts. */
  flags?: CommandFlag[];
  requiredRole: "anyone" | "controller" | "GM";
  description: string;
  /** When the command's button on a card expires. The default is `"creature"`. */
  buttonExpiry?: ButtonExpiry;
  /** The button's nonce is consumed once per creature, whoever clicks it. */
  isOncePerCreature?: true;
  /**
   * Describes what Allow would do to `loaded`. If absent, a click without permission is refused
   * instead of becoming a request to the GM.
   */
  describeRequest?: (loaded: LoadedCreature, context: CommandContext) => string;
  /** The typed command, not only a click, becomes a request for another player's creature. */
  requestsWhenTyped?: true;
  /** The creatures whose changes expire the button, in place of `--ids`: Medicine's patient. */
  getSubjectIds?: (context: CommandContext) => string[];
  /** Replaces the default request when a player clicks the button of a GM command. */
  runAsRequest?(context: CommandContext): void;
  /** Help lists the command only if the active death rule has this feature. */
  requiredFeature?: SavesFeature;
  /** A player's help lists the command without being asked for more. */
  isBasic?: true;
  /** Only buttons send the command, so help omits it. */
  isButtonOnly?: true;
  run(context: CommandContext): void;
}

export interface CommandGroup {
  title: string;
  /** While this setting is `"off"`, the commands are refused and help omits them. */
  rule?: RuleToggleKey;
  /** In the order that help lists them, with the players' commands first. */
  commands: CommandDefinition[];
}

export const formatUsage = ({ name, usage }: CommandDefinition): string =>
  usage ? `${name} ${usage}` : name;
