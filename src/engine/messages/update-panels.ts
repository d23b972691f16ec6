// Converts the creatures' rule events to the panels that each audience reads.
import {
  type CreatureUpdate,
  renderOverflowButtons,
  renderUpdatePanels,
} from "../../cards/creature-updates.ts";
import type { Html } from "../../cards/html.ts";
import type { CreatureView } from "../../cards/view-models.ts";
import { type Audience, GM_AUDIENCE, PUBLIC_AUDIENCE } from "../../roll20/chat.ts";
import { hasRolledBlind } from "../../rules/death-rule-registry.ts";
import { getEffectiveEntries, isTurnEntry } from "../../rules/history/history.ts";
import { getSettings } from "../../state/settings.ts";
import { getLast } from "../../util/array.ts";
import { getAmendmentOptionsForEvents } from "./amendment-options.ts";
import { createCreatureView } from "./creature-view.ts";
import type { CreatureEventLog } from "./prompts.ts";
import { groupEventsByAudience } from "./visibility.ts";

function createUpdateView({ loaded, initial }: CreatureEventLog): CreatureView {
  // The card on which a hero gets up from a secret knock-down hides the counts too.
  const secret = loaded.creature.secret || initial.creature.secret;
  const view = { ...createCreatureView(loaded), creature: { ...loaded.creature, secret } };
  // The That was Back button belongs on the turn's own card, not on that of each later hit.
  if (view.ambiguousTurnId && !isTurnEntry(getLast(getEffectiveEntries(loaded.history))!))
    delete view.ambiguousTurnId;
  return view;
}

function buildUpdates(log: CreatureEventLog): [Audience, CreatureUpdate][] {
  const { loaded, events, initial } = log;
  if (!events.length) return [];
  const view = createUpdateView(log);
  const undoGroupId = loaded.revision > initial.revision ? loaded.revision : undefined;
  return groupEventsByAudience(loaded, events).map(({ audience, ...audienceEvents }) => {
    const isBlind = audience !== GM_AUDIENCE && hasRolledBlind(loaded.creature, getSettings());
    // Which amendments apply would disclose blind results, except for a roll that was never made.
    const options = getAmendmentOptionsForEvents(loaded, audienceEvents.events).filter(
      ({ id }) => !isBlind || id === "late-roll",
    );
    return [audience, { ...audienceEvents, view, options, undoGroupId }];
  });
}

/** With a `title`, each audience gets one panel that has a line for each creature. */
export function buildUpdatePanels(
  logs: CreatureEventLog[],
  title: string | undefined,
): [Audience, Html][] {
  const updatesByAudience = new Map<Audience, CreatureUpdate[]>();
  for (const [audience, update] of logs.flatMap(buildUpdates))
    updatesByAudience.set(audience, [...(updatesByAudience.get(audience) ?? []), update]);

  const panels: [Audience, Html][] = [];
  for (const [audience, updates] of updatesByAudience)
    for (const panel of renderUpdatePanels(updates, title)) panels.push([audience, panel]);
  const publicUpdates = updatesByAudience.get(PUBLIC_AUDIENCE) ?? [];
  for (const panel of renderOverflowButtons(publicUpdates, title))
    panels.push([GM_AUDIENCE, panel]);
  return panels;
}
