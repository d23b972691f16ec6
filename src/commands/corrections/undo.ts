import { renderButton, renderButtonRow } from "../../cards/components.ts";
import { describeUndoGroup } from "../../cards/undo-descriptions.ts";
import { resumeCombatAfterUndo } from "../../engine/combat/phases.ts";
import { findStoredHandles } from "../../engine/creatures/handles.ts";
import type { LoadedCreature } from "../../engine/creatures/loaded-creature.ts";
import { revertLatestUndoGroup } from "../../engine/creatures/undo.ts";
import { getLatestUndoGroupId } from "../../rules/history/history.ts";
import { getAllCreatureRecords } from "../../state/creatures.ts";
import { getLast } from "../../util/array.ts";
import type { CommandContext } from "../core/command-context.ts";
import { UserInputError } from "../core/errors.ts";
import { parseInteger } from "../core/parser.ts";
import { mayListCreature, mayReadCreature } from "../core/permissions.ts";
import { sendGmRequest } from "../core/requests.ts";
import { resolveTargets } from "../core/targets.ts";

const MAX_REQUESTED_UNDO_GROUPS = 12;
const MAX_LISTED_NAMES = 6;
const UNDO_UNAVAILABLE_TEXT = "That change has been undone, or is too old to undo.";

/** The creatures whose history contains one of `undoGroupIds`, even if it is not the latest. */
function loadAffectedCreatures(context: CommandContext, undoGroupIds: number[]): LoadedCreature[] {
  return context.job.loadCreatures(
    findStoredHandles(({ history }) => history.some(({ id }) => undoGroupIds.includes(id))),
  );
}

/** `--change` lists undo group ids, since a card about several creatures has one Undo button. */
const parseUndoGroupIds = ({ flags }: CommandContext): number[] =>
  (flags.get("change")?.split(",") ?? []).map((id) =>
    parseInteger(id, "--change", 1, Number.MAX_SAFE_INTEGER),
  );

/** The ids in `--change`, or else the game's latest undo group. */
function resolveUndoGroupIds(context: CommandContext): number[] {
  if (context.flags.has("change")) return parseUndoGroupIds(context);
  const revisions = getAllCreatureRecords().map(({ history }) => getLatestUndoGroupId(history));
  const latestRevision = Math.max(0, ...revisions);
  if (!latestRevision) throw new UserInputError("There is nothing to undo.");
  return [latestRevision];
}

/** Whether any creature still has an entry of `undoGroupId`, other than the end of a combat. */
const isUndoGroupInEffect = (undoGroupId: number): boolean =>
  getAllCreatureRecords().some(({ history }) =>
    history.some(
      ({ id, entries }) =>
        id === undoGroupId && entries.some(({ action }) => action.type !== "end-combat"),
    ),
  );

/** Reverts each target's latest undo group, and leaves the other creatures in that group alone. */
function undoForTargets(context: CommandContext): void {
  const targets = resolveTargets(context);
  const revertedIds = targets.map(({ revision }) => revision);
  for (const loaded of targets) {
    if (loaded.revision) revertLatestUndoGroup(loaded);
    else context.refuse(`${loaded.name} has nothing to undo.`);
  }
  // A combat that a rest ended stays over while any hero keeps that rest.
  resumeCombatAfterUndo(
    context.job,
    revertedIds.filter((id) => !isUndoGroupInEffect(id)),
  );
}

function refuseOutOfOrderUndo(
  context: CommandContext,
  { name, history, revision }: LoadedCreature,
): void {
  const undoLatestButton = renderButton(
    `Undo ${describeUndoGroup(getLast(history)!)}`,
    `!hk undo --change ${revision}`,
  );
  context.refuse([
    `${name} has changed since. The later change has to go first.`,
    renderButtonRow(undoLatestButton),
  ]);
}

export function runUndoCommand(context: CommandContext): void {
  if (context.hasExplicitTargets && !context.flags.has("change")) return undoForTargets(context);
  const undoGroupIds = resolveUndoGroupIds(context);
  const affectedCreatures = loadAffectedCreatures(context, undoGroupIds);
  if (!affectedCreatures.length && context.flags.has("change"))
    throw new UserInputError(UNDO_UNAVAILABLE_TEXT);
  const revertedIds = affectedCreatures
    .map((loaded) => loaded.revision)
    .filter((id) => undoGroupIds.includes(id));
  for (const loaded of affectedCreatures) {
    if (undoGroupIds.includes(loaded.revision)) revertLatestUndoGroup(loaded);
    else if (loaded.revision) refuseOutOfOrderUndo(context, loaded);
  }
  resumeCombatAfterUndo(context.job, revertedIds);
}

/** Handles a player's click on Undo, for the undo groups of creatures that the player may read. */
export function requestUndo(context: CommandContext): void {
  const undoGroupIds = parseUndoGroupIds(context).slice(0, MAX_REQUESTED_UNDO_GROUPS);
  if (!undoGroupIds.length) throw new UserInputError("Only the GM can use !hk undo.");
  const requestedGroups = undoGroupIds.flatMap((undoGroupId) => {
    const readableCreatures = loadAffectedCreatures(context, [undoGroupId]).filter((loaded) =>
      mayReadCreature(context, loaded),
    );
    const undoGroup = readableCreatures[0]?.history.find(({ id }) => id === undoGroupId);
    if (!undoGroup) return [];
    const names = readableCreatures
      .filter((loaded) => mayListCreature(context, loaded))
      .slice(0, MAX_LISTED_NAMES)
      .map(({ name }) => name);
    const nameSuffix = names.length ? ` (${names.join(", ")})` : "";
    return {
      id: undoGroupId,
      description: describeUndoGroup(undoGroup) + nameSuffix,
    };
  });
  if (!requestedGroups.length) throw new UserInputError(UNDO_UNAVAILABLE_TEXT);
  const descriptions = requestedGroups.map(({ description }) => description);
  const ids = requestedGroups.map(({ id }) => id);
  sendGmRequest(context, `undo ${descriptions.join(" and ")}.`, `!hk undo --change ${ids.join()}`);
}
