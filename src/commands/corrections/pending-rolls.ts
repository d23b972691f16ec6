// Handlers of the buttons that count a roll which someone has already made in chat.
import { findRow, findSaveTimingViolation } from "../../engine/combat/rows.ts";
import { reserveNextTurnSave } from "../../engine/combat/turns.ts";
import { getPromptAudience } from "../../engine/creatures/audience.ts";
import { withCurrentDc } from "../../engine/creatures/creature-rules.ts";
import { applyRollOrTick } from "../../engine/creatures/due-rolls.ts";
import type { LoadedCreature } from "../../engine/creatures/loaded-creature.ts";
import { warnIfRollWasVisible } from "../../engine/input/chat-rolls.ts";
import { getAudienceOfPlayer } from "../../roll20/chat.ts";
import { rollDie } from "../../roll20/sandbox.ts";
import { overtookRoll } from "../../rules/amendments/late-rolls.ts";
import { isRollDue, unpackCreature } from "../../rules/creature.ts";
import { canRollSave, getRollType } from "../../rules/death-rule-registry.ts";
import { type D20Roll, getRollTotal, rollD20 } from "../../rules/dice/dice.ts";
import { getOwnRoll, isRollOrTick } from "../../rules/history/history-window.ts";
import type { HistoryEntry } from "../../rules/history/history.ts";
import { deletePendingRoll, findPendingRoll } from "../../state/buttons.ts";
import type { CommandContext } from "../core/command-context.ts";
import { TargetError } from "../core/errors.ts";
import { parseIntegerFlag } from "../core/parser.ts";
import { resolveTargets } from "../core/targets.ts";
import { amendOrRequest, getEntryIdFlag, resolveAmendmentTargets } from "./amend.ts";

const USED_ROLL_TEXT = "has no use for that roll any more.";

const getPendingRollId = (context: CommandContext): number =>
  parseIntegerFlag(context, "sheet") ?? 0;

/** Returns the roll in `--sheet`, if it was made by the creature or by someone who rolls for it. */
function requirePendingRoll(context: CommandContext, { id, handle }: LoadedCreature): D20Roll {
  const roll = [id, ...getPromptAudience(handle)]
    .map((rollerId) => findPendingRoll(getPendingRollId(context), rollerId))
    .find(Boolean);
  if (!roll) throw new TargetError(USED_ROLL_TEXT);
  return roll;
}

/** Adds the DC and, if `roll` is a plain d20 from chat, the creature's save modifier. */
function completeSaveRoll({ handle, creature }: LoadedCreature, roll: D20Roll): D20Roll {
  const rollType = getRollType(creature);
  if (roll.source !== "chat" || roll.bonus !== 0) return withCurrentDc(rollType, roll);
  const die = { face: roll.natural, source: "chat" } as const;
  return withCurrentDc(rollType, {
    ...roll,
    ...rollD20(rollDie, handle.sheet.bonuses.getSaveModifier(rollType), { die }),
  });
}

/** The first entry after `pendingRollId` at which the roll that was then due stopped being due. */
function findEntryEndingDueRoll(
  { historyWindow }: LoadedCreature,
  pendingRollId: number,
): HistoryEntry | undefined {
  return historyWindow.entries.find(
    (entry) =>
      entry.id > pendingRollId &&
      (getOwnRoll(entry) ||
        !isRollDue(unpackCreature(entry.before)) ||
        overtookRoll(historyWindow, entry)),
  );
}

function usePendingRoll(context: CommandContext, loaded: LoadedCreature): void {
  const pendingRoll = requirePendingRoll(context, loaded);
  const endingEntry = findEntryEndingDueRoll(loaded, getPendingRollId(context));
  const entryId = getEntryIdFlag(context) ?? endingEntry?.id;
  const { historyWindow } = loaded;
  const isOvertaken = historyWindow.entries.some(
    (entry) => entry.id === entryId && overtookRoll(historyWindow, entry),
  );
  const isStillDue = !endingEntry && isRollDue(loaded.creature);
  if (!context.flags.has("hit") && !isOvertaken && !isStillDue)
    throw new TargetError(USED_ROLL_TEXT);

  const roll = completeSaveRoll(loaded, pendingRoll);
  warnIfRollWasVisible(context.job, getAudienceOfPlayer(context.playerId), loaded, roll);
  if (entryId)
    return amendOrRequest(
      context,
      loaded,
      isOvertaken ? "late-roll" : "use-roll",
      { roll },
      entryId,
    );
  applyRollOrTick(
    loaded,
    { type: "roll", rollType: getRollType(loaded.creature), roll },
    context.undoGroupId,
  );
}

/** Uses the pending roll in `--sheet` for the roll that was due then, or in place of a failed one. */
export function runUseRollCommand(context: CommandContext): void {
  context.forEachTarget(resolveAmendmentTargets(context), (loaded) => {
    const { revision } = loaded;
    usePendingRoll(context, loaded);
    if (loaded.revision !== revision) deletePendingRoll(getPendingRollId(context));
  });
}

/** Completes "Ann asks to". */
export function describeCountRequest(loaded: LoadedCreature, context: CommandContext): string {
  const roll = findPendingRoll(getPendingRollId(context), loaded.id);
  const rollText = roll && !roll.whispered ? `the ${getRollTotal(roll)}` : "the roll";
  return `count ${rollText} that came out of turn as ${loaded.name}'s next death save`;
}

/** Counts the pending roll in `--sheet`, which came out of turn, as the hero's next death save. */
export function runCountRollCommand(context: CommandContext): void {
  const pendingRollId = getPendingRollId(context);
  context.forEachTarget(resolveTargets(context), (loaded) => {
    const { creature, handle, history } = loaded;
    const roll = requirePendingRoll(context, loaded);
    if (!canRollSave(creature)) throw new TargetError(USED_ROLL_TEXT);
    const hasRolledSince = history.some(
      ({ id, entries }) => id > pendingRollId && isRollOrTick(entries[0]!.action),
    );
    const needsTurn = !!findSaveTimingViolation(loaded);
    if (hasRolledSince || (needsTurn && !reserveNextTurnSave(findRow(handle))))
      throw new TargetError("has rolled their next death save already.");
    applyRollOrTick(loaded, { type: "roll", rollType: "death-save", roll }, context.undoGroupId);
    deletePendingRoll(pendingRollId);
  });
}
