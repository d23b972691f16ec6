import { createTokenAction, getAllMacros } from "../../roll20/journal.ts";
import { getTextProperty, type Roll20Object, setProperties } from "../../roll20/objects.ts";
import { getPlayer } from "../../roll20/players.ts";
import type { RuleToggleKey } from "../../rules/settings.ts";
import { getSettings } from "../../state/settings.ts";
import type { CommandContext } from "../core/command-context.ts";
import { UserInputError } from "../core/errors.ts";

type TokenAction = { name: string; action: string; rule?: RuleToggleKey };

const TOKEN_ACTIONS: TokenAction[] = [
  { name: "Death-Save", action: "!deathsave", rule: "death-rule" },
  { name: "Shield-Block", action: "!shieldblock", rule: "shield-block" },
  { name: "Initiative", action: "!hk init", rule: "initiative" },
  { name: "Fix", action: "!hk fix" },
  { name: "Menu", action: "!hk" },
];

/** The name that a token action gets if the GM already has a macro called `name`. */
const getFallbackName = (name: string): string => `${name}-HK`;

/** The macro that this script created for a token action, if any. */
function findOwnMacro(
  macros: Roll20Object[],
  { name, action }: TokenAction,
): Roll20Object | undefined {
  const names = [name, getFallbackName(name)];
  return macros
    .filter((macro) => macro.get("action") === action)
    .find((macro) => names.includes(getTextProperty(macro, "name")));
}

/**
 * Shows the token action of each enabled rule, and hides the others. A missing macro is created
 * for player `ownerId`. Returns a message for the GM per token action shown.
 */
function syncTokenActions(ownerId: string): string[] {
  const macros = getAllMacros();
  return TOKEN_ACTIONS.flatMap((tokenAction) => {
    const { name, action, rule } = tokenAction;
    const isEnabled = !rule || getSettings()[rule] !== "off";
    const ownMacro = findOwnMacro(macros, tokenAction);
    if (ownMacro && ownMacro.get("istokenaction") !== isEnabled)
      setProperties(ownMacro, { istokenaction: isEnabled });
    if (!isEnabled) return [];
    if (macros.some((macro) => macro.get("action") === action && macro.get("istokenaction")))
      return `${name} is there already.`;
    const isNameInUse = macros.some((macro) => macro.get("name") === name);
    const macroName = isNameInUse ? getFallbackName(name) : name;
    createTokenAction(ownerId, macroName, action);
    return `Added ${macroName}, for every player.`;
  });
}

/** Synchronizes the token actions with the settings, but only in a game that already has one. */
export function syncTokenActionsWithSettings(): void {
  const macros = getAllMacros();
  const [ownMacro] = TOKEN_ACTIONS.flatMap(
    (tokenAction) => findOwnMacro(macros, tokenAction) ?? [],
  );
  if (ownMacro) syncTokenActions(getTextProperty(ownMacro, "_playerid"));
}

export function runAddTokenActionsCommand(context: CommandContext): void {
  const { playerId } = context;
  if (!getPlayer(playerId))
    throw new UserInputError("Token actions belong to a GM, so a GM must type this.");
  for (const line of syncTokenActions(playerId)) context.replyWithLine("Token actions", line);
}
