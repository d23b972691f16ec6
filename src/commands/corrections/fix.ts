import { renderBlindFixPanel, renderFixPanel } from "../../cards/fix.ts";
import { buildFixPage } from "../../engine/messages/amendment-options.ts";
import { createCreatureView } from "../../engine/messages/creature-view.ts";
import { overtookRoll } from "../../rules/amendments/late-rolls.ts";
import { getLastRoll, isHitEntry } from "../../rules/history/history-window.ts";
import type { CommandContext } from "../core/command-context.ts";
import { parseIntegerFlag } from "../core/parser.ts";
import { getReaderRole, isControlledBySender } from "../core/permissions.ts";
import { promptForTarget, resolveReadableTargets } from "../core/targets.ts";
import { getEntryIdFlag } from "./amend.ts";
import { findLastEditedCreatures } from "./correct.ts";
import { isBlindToSender, isEntryOwnedBySender, mayReadEntry } from "./entry-permissions.ts";

/** Whispers the latest hit or roll with its amendments. Anyone may view a party member's. */
export function runFixCommand(context: CommandContext): void {
  const targets = context.hasExplicitTargets
    ? resolveReadableTargets(context, "fix")
    : findLastEditedCreatures(context);
  if (targets.length > 1) promptForTarget(context, targets);
  const [loaded] = targets;
  if (!loaded) return;
  if (isBlindToSender(context, loaded) && isControlledBySender(context, loaded.handle))
    return context.reply(renderBlindFixPanel(createCreatureView(loaded)));
  const maxEntryId = getEntryIdFlag(context) ?? Infinity;
  const { historyWindow } = loaded;
  const entries = historyWindow.entries.filter(
    (entry) =>
      entry.id <= maxEntryId &&
      (isHitEntry(entry) || getLastRoll(entry) || overtookRoll(historyWindow, entry)) &&
      mayReadEntry(context, loaded, entry),
  );
  const page = buildFixPage(loaded, entries, parseIntegerFlag(context, "skip"));
  const isOwn = !!page && isEntryOwnedBySender(context, loaded, page.entry);
  context.reply(
    renderFixPanel(createCreatureView(loaded), page, getReaderRole(context, loaded), { isOwn }),
  );
}
