import type { ReaderRole } from "../../cards/view-models.ts";
import {
  getPlayerAudience,
  isCreatureInView,
  isPublicCreature,
} from "../../engine/creatures/audience.ts";
import type { CreatureHandle } from "../../engine/creatures/handles.ts";
import type { LoadedCreature } from "../../engine/creatures/loaded-creature.ts";
import type { CommandContext } from "./command-context.ts";

export const isControlledBySender = (
  { isFromGm, playerId }: CommandContext,
  handle: CreatureHandle,
): boolean => isFromGm || getPlayerAudience(handle).includes(playerId);

export function getReaderRole(context: CommandContext, { handle }: LoadedCreature): ReaderRole {
  if (context.isFromGm) return "GM";
  return isControlledBySender(context, handle) ? "controller" : "other";
}

/** Anyone may read a public creature. Only its controllers and the GM may read any other. */
export const mayReadCreature = (context: CommandContext, loaded: LoadedCreature): boolean =>
  isControlledBySender(context, loaded.handle) || isPublicCreature(loaded);

/** Whether a list of the party may name the creature to the sender. It may be a secret replacement. */
export const mayListCreature = (context: CommandContext, loaded: LoadedCreature): boolean =>
  isControlledBySender(context, loaded.handle) ||
  (isPublicCreature(loaded) && isCreatureInView(loaded.handle));
