import { MAX_CREATURE_PANELS } from "../../cards/creature-updates.ts";
import { renderStatusLine, renderStatusPanel } from "../../cards/status.ts";
import { isPartyMember } from "../../engine/creatures/audience.ts";
import { getPlayerHandles } from "../../engine/creatures/handles.ts";
import type { LoadedCreature } from "../../engine/creatures/loaded-creature.ts";
import { createCreatureView } from "../../engine/messages/creature-view.ts";
import type { CommandContext } from "../core/command-context.ts";
import { getReaderRole, mayListCreature } from "../core/permissions.ts";
import { resolveReadableTargets } from "../core/targets.ts";

function resolveStatusTargets(context: CommandContext): LoadedCreature[] {
  if (context.hasExplicitTargets) return resolveReadableTargets(context, "see");
  const party = context.job.loadCreatures(getPlayerHandles()).filter(isPartyMember);
  const targets = party.filter((loaded) => mayListCreature(context, loaded));
  if (!targets.length)
    context.replyWithLine(
      "Status",
      context.isFromGm
        ? "There is no party: no player controls a hero. Select a token."
        : "No hero of the party is on the players' page.",
    );
  return targets;
}

export function showStatus(context: CommandContext, targets = resolveStatusTargets(context)): void {
  for (const loaded of targets) {
    const view = createCreatureView(loaded);
    const readerRole = getReaderRole(context, loaded);
    if (targets.length > MAX_CREATURE_PANELS)
      context.replyWithLine("Status", renderStatusLine(view, readerRole));
    else context.reply(renderStatusPanel(view, readerRole));
  }
}
