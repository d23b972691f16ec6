import { isPartyHandle } from "../../engine/creatures/audience.ts";
import { createSheetHandle, getHpBar } from "../../engine/creatures/handles.ts";
import type { LoadedCreature } from "../../engine/creatures/loaded-creature.ts";
import { writeToken } from "../../roll20/tokens.ts";
import { hasCondition } from "../../rules/creature.ts";
import { getUnlinkedTokens, invalidateBarLinks } from "../../sheets/links.ts";
import { deleteCreatureRecord } from "../../state/creatures.ts";
import { getSettings } from "../../state/settings.ts";
import type { CommandContext } from "../core/command-context.ts";
import { TargetError } from "../core/errors.ts";
import { INPUT_LIMITS, parseInteger } from "../core/parser.ts";
import { resolveTargets } from "../core/targets.ts";

/** Links a hero's unlinked tokens to the sheet, and preserves the hero's current HP. */
function linkBars(context: CommandContext, { handle, creature, name }: LoadedCreature): void {
  const { character, sheet, usesSheetHp } = handle;
  // Linking the tokens of a monster's character would merge them all into one creature.
  if (!character || !sheet.getHpLink || !isPartyHandle(handle))
    throw new TargetError("is no player's character.");
  if (!hasCondition(creature, "up")) throw new TargetError("must be up before the bar is linked.");
  const unlinkedTokens = getUnlinkedTokens(character.id);
  if (!unlinkedTokens.length) throw new TargetError("has no unlinked token.");

  context.job.commit();
  const shouldCopyTokenHp = !usesSheetHp && creature.maxHp > 0;
  const barName = `bar${getSettings()["hp-bar"]}`;
  const hpLink = sheet.getHpLink();
  if (shouldCopyTokenHp) sheet.setMaxHp?.(creature.maxHp);
  if (!usesSheetHp) sheet.hitPoints.resetBaseline();
  for (const token of unlinkedTokens) {
    writeToken(token, { [`${barName}_link`]: hpLink, [`${barName}_max`]: creature.maxHp || "" });
    invalidateBarLinks(token.id);
    deleteCreatureRecord(token.id);
    sheet.hitPoints.addToken(token);
  }
  const linkedCreature = context.job.loadCreature(createSheetHandle(character));
  if (shouldCopyTokenHp) linkedCreature?.applyAction({ type: "sync-values", hp: creature.hp });
  context.replyWithLine("Fixed", `${name} is linked to the sheet.`);
}

function setMaximumHp(
  context: CommandContext,
  { handle, name }: LoadedCreature,
  maxHp: number,
): void {
  if (handle.usesSheetHp && !handle.sheet.setMaxHp)
    throw new TargetError("has a sheet that works out its own maximum: set it there.");
  if (handle.usesSheetHp) handle.sheet.setMaxHp?.(maxHp);
  for (const token of handle.tokens) {
    const bar = getHpBar(token, handle.sheet);
    if (bar) writeToken(token, { [`bar${bar}_max`]: maxHp });
  }
  context.job.commit();
  context.job.loadCreature(handle);
  context.replyWithLine("Fixed", `${name} has a maximum of ${maxHp} HP.`);
}

export function runFixLinkCommand(context: CommandContext): void {
  context.forEachTarget(resolveTargets(context), (loaded) => linkBars(context, loaded));
}

export function runFixMaximumCommand(context: CommandContext): void {
  const maxHp = parseInteger(context.words[0], "The maximum", 1, INPUT_LIMITS.amount);
  context.forEachTarget(resolveTargets(context), (loaded) => setMaximumHp(context, loaded, maxHp));
}
