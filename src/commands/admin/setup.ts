import { renderLine, renderPanel } from "../../cards/components.ts";
import {
  renderBoxesExplanation,
  renderCheckPanel,
  renderMarkersMenu,
  renderOtherSettingsMenu,
  renderSettingRow,
  renderSettingsMenu,
} from "../../cards/menus.ts";
import { isCreatureInView, isPublicCreature } from "../../engine/creatures/audience.ts";
import { getPlayerHandles } from "../../engine/creatures/handles.ts";
import type { Job } from "../../engine/jobs/job.ts";
import { createCreatureView } from "../../engine/messages/creature-view.ts";
import { PUBLIC_AUDIENCE } from "../../roll20/chat.ts";
import { setTracing } from "../../roll20/trace.ts";
import { getActiveDeathRule } from "../../rules/death-rule-registry.ts";
import { getSettings } from "../../state/settings.ts";
import { normalizeName } from "../../util/text.ts";
import type { CommandContext } from "../core/command-context.ts";
import type { CommandGroup } from "../core/command-definition.ts";
import { parseChoice } from "../core/parser.ts";
import { checkGameSetup } from "./check.ts";
import { applySettings, changeSetting, parseSettingKey } from "./settings.ts";

function explainBoxes(job: Job): void {
  const party = job.loadCreatures(getPlayerHandles()).filter(isPublicCreature);
  const listedHeroes = party.filter(({ handle }) => isCreatureInView(handle));
  if (party.length)
    job.outbox.addPanel(
      [PUBLIC_AUDIENCE],
      renderBoxesExplanation(listedHeroes.map(createCreatureView), getSettings()),
    );
}

export function runConfigCommand(context: CommandContext, commandGroups: CommandGroup[]): void {
  const [keyText, ...valueWords] = context.words;
  if (!keyText) return context.reply(renderSettingsMenu(getSettings()));
  if (normalizeName(keyText) === "markers") return context.reply(renderMarkersMenu(getSettings()));
  if (normalizeName(keyText) === "others")
    return context.reply(renderOtherSettingsMenu(getSettings()));
  const key = parseSettingKey(keyText);
  const hasValue = valueWords.length > 0;
  if (hasValue) {
    const previousRule = getActiveDeathRule(getSettings());
    changeSetting(context.job, key, valueWords.join(" "));
    applySettings(context.job, commandGroups);
    const currentRule = getActiveDeathRule(getSettings());
    if (currentRule !== previousRule && currentRule.saves?.boxesArePool) explainBoxes(context.job);
  }
  const valueLine = renderLine(`${key} is ${hasValue ? "now " : ""}${getSettings()[key]}.`);
  context.reply(renderPanel("Settings", [valueLine, renderSettingRow(key, getSettings())]));
}

export const runCheckCommand = (context: CommandContext): void =>
  context.reply(renderCheckPanel(checkGameSetup(context.job)));

export function runTraceCommand(context: CommandContext): void {
  const isEnabled = parseChoice(context.words[0], "Trace", ["on", "off"]) === "on";
  setTracing(isEnabled);
  const enabledText =
    "Each event and write now goes to the Mod output console, until !hk trace off or a restart. People's talk is left out. Names, rolls and the script's own whispers are not.";
  context.replyWithLine("Trace", isEnabled ? enabledText : "The trace is off.");
}
