import {
  createSheetHandle,
  findManagedHandles,
  getPlayerHandles,
  getTokenHandle,
} from "../../engine/creatures/handles.ts";
import type { LoadedCreature } from "../../engine/creatures/loaded-creature.ts";
import type { Job } from "../../engine/jobs/job.ts";
import { getCharacter } from "../../roll20/characters.ts";
import { getAllTokens, getTokenMarkers } from "../../roll20/tokens.ts";
import { isHero } from "../../rules/creature.ts";
import { getMarkerTags, includesMarker } from "../../rules/display/markers.ts";
import { getAllPersistentFields } from "../../state/creatures.ts";
import { getSettings } from "../../state/settings.ts";
import { getTokenDisplay, getWrittenObjectIds } from "../../state/write-records.ts";
import type { CommandContext } from "../core/command-context.ts";
import { applyActionToTargets } from "../core/targets.ts";

/** Loads each creature that has a record, or a token on which the script displays something. */
function loadRecordedCreatures(job: Job): LoadedCreature[] {
  const writtenTokens = getAllTokens().filter(({ id }) => getTokenDisplay(id));
  return job.loadCreatures([...findManagedHandles(), ...writtenTokens.map(getTokenHandle)]);
}

/**
 * Loads the creatures that may have been evicted: heroes, whom start-up would manage again, and
 * dead monsters, whose marker is presumed to be the script's.
 */
function loadEvictedCreatures(job: Job): LoadedCreature[] {
  const settings = getSettings();
  const markedTokens = getAllTokens().filter((token) =>
    includesMarker("dead", getTokenMarkers(token), settings),
  );
  return job
    .loadCreatures([...getPlayerHandles(), ...markedTokens.map(getTokenHandle)])
    .filter(({ creature }) => isHero(creature) || getMarkerTags(creature, settings).length > 0);
}

/**
 * Loads each character that has stored data and whose sheet none of `creatures` writes, as when an
 * unlinked hero's token has been deleted.
 */
function loadOrphanedSheets(job: Job, creatures: LoadedCreature[]): LoadedCreature[] {
  const writtenCharacterIds = new Set(
    creatures
      .filter(({ handle, creature }) => handle.usesSheetHp || isHero(creature))
      .map(({ handle }) => handle.character?.id),
  );
  const characters = [...getAllPersistentFields().map(([id]) => id), ...getWrittenObjectIds()]
    .filter((id) => !writtenCharacterIds.has(id))
    .flatMap((id) => getCharacter(id) ?? []);
  return job.loadCreatures(characters.map((character) => createSheetHandle(character)));
}

export function runResetCommand(context: CommandContext): void {
  if (!context.flags.has("all")) return applyActionToTargets(context, { type: "reset" });
  const { job } = context;
  job.outbox.title = "Reset";
  const creatures = [...new Set([...loadRecordedCreatures(job), ...loadEvictedCreatures(job)])];
  for (const loaded of [...creatures, ...loadOrphanedSheets(job, creatures)])
    context.applyAction(loaded, { type: "reset" });
}
