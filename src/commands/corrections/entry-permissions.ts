import { getHandlesById } from "../../engine/creatures/handles.ts";
import type { LoadedCreature } from "../../engine/creatures/loaded-creature.ts";
import { hasRolledBlind } from "../../rules/death-rule-registry.ts";
import { hasSecretSaves } from "../../rules/display/secrets.ts";
import { getLastRoll } from "../../rules/history/history-window.ts";
import { getEffectiveEntries, type HistoryEntry } from "../../rules/history/history.ts";
import { getSettings } from "../../state/settings.ts";
import type { CommandContext } from "../core/command-context.ts";
import { isControlledBySender } from "../core/permissions.ts";

/** A Medicine check is owned by the helper's controllers, and any other entry by the creature's. */
export function isEntryOwnedBySender(
  context: CommandContext,
  loaded: LoadedCreature,
  { action }: HistoryEntry,
): boolean {
  const owners =
    action.type === "medicine" ? getHandlesById(action.helperId ?? "") : [loaded.handle];
  return context.isFromGm || owners.some((handle) => isControlledBySender(context, handle));
}

export const isRollHiddenFromSender = (context: CommandContext, entry: HistoryEntry): boolean =>
  !context.isFromGm && !!getLastRoll(entry)?.isHiddenFromRoller;

/** Whether the sender may read `entry`, and so may request an amendment of it. */
export function mayReadEntry(
  context: CommandContext,
  loaded: LoadedCreature,
  entry: HistoryEntry,
): boolean {
  const { action } = entry;
  if (isRollHiddenFromSender(context, entry)) return false;
  if (isEntryOwnedBySender(context, loaded, entry)) return true;
  if (action.type === "medicine") return !action.roll.whispered;
  const { creature, history } = loaded;
  const wasSecretSinceEntry = getEffectiveEntries(history).some(
    ({ id, before }) => id >= entry.id && before.secret,
  );
  const isRollWhispered = "roll" in action && action.roll.whispered;
  return !hasSecretSaves(creature, getSettings()) && !wasSecretSinceEntry && !isRollWhispered;
}

/** Whether the creature has rolled blind death saves whose results the sender may not see. */
export const isBlindToSender = (context: CommandContext, { creature }: LoadedCreature): boolean =>
  !context.isFromGm && hasRolledBlind(creature, getSettings());
