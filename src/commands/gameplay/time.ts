import { formatDuration } from "../../cards/components.ts";
import { interruptCombat } from "../../engine/combat/phases.ts";
import { isInCombat } from "../../engine/combat/rows.ts";
import { reinterpretMoveAsBack } from "../../engine/combat/turns.ts";
import { hasCondition, isHero, needsTurnsToResolve } from "../../rules/creature.ts";
import { getApparentCreature } from "../../rules/display/secrets.ts";
import { allocateId } from "../../state/ids.ts";
import { beginNewEpoch } from "../../state/tracker.ts";
import type { CommandContext } from "../core/command-context.ts";
import { UserInputError } from "../core/errors.ts";
import { parseDurationSeconds, parseIntegerFlag } from "../core/parser.ts";
import { resolveTargets } from "../core/targets.ts";

export function runPassTimeCommand(context: CommandContext): void {
  const seconds = parseDurationSeconds(context.words);
  const targets = context.job.loadManagedCreatures(
    (creature) => isHero(creature) || hasCondition(creature, "stable") || !!creature.allowedSkill,
  );
  beginNewEpoch();

  context.forEachTarget(targets, (loaded) =>
    context.applyAction(loaded, { type: "time", seconds }),
  );
  interruptCombat(context.job, context.undoGroupId);
  if (targets.every(({ events }) => !events.length))
    context.replyWithLine("Time passes", `${formatDuration(seconds)}. Nobody is affected.`);
}

export function runTurnCommand(context: CommandContext): void {
  const targets = resolveTargets(
    context,
    ({ creature }) => !hasCondition(getApparentCreature(creature), "up", "dead"),
  );
  beginNewEpoch();
  context.forEachTarget(targets, (loaded) => {
    const wasInLastStand = hasCondition(loaded.creature, "last-stand");
    context.applyAction(loaded, { type: "end-turn" });
    // A hero whose Last Stand has just ended stays `spent`, and fades only at the next turn.
    if (wasInLastStand && !hasCondition(loaded.creature, "last-stand")) return;
    context.applyAction(loaded, { type: "start-turn", turnId: allocateId() });
    if (!context.flags.has("next")) context.applyAction(loaded, { type: "end-turn" });
    if (needsTurnsToResolve(loaded.creature) && !isInCombat(loaded.handle))
      loaded.addEvent({ type: "no-tracker", visibility: "gm" });
  });
  if (targets.every(({ events }) => !events.length))
    context.replyWithLine("Time passes", "One whole turn.");
}

export function runTurnBackCommand(context: CommandContext): void {
  if (!reinterpretMoveAsBack(context.job, parseIntegerFlag(context, "change") ?? 0))
    throw new UserInputError("The tracker has moved on since, and nothing was changed.");
  context.replyWithLine("Turn tracker", "That move now counts as Back.");
}
