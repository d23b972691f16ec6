// Builds the whispers that ask someone to roll or decide, from a creature's rule events.
import type { Html } from "../../cards/html.ts";
import {
  renderBlockPrompt,
  renderDamagePrompt,
  renderDeathSavesPrompt,
  renderRollPrompt,
  renderUseBarHint,
} from "../../cards/prompts.ts";
import { type Audience, GM_AUDIENCE } from "../../roll20/chat.ts";
import { isPlayerOnline } from "../../roll20/players.ts";
import { hasCondition, isHero, isRollDue } from "../../rules/creature.ts";
import { getDeathRule } from "../../rules/death-rule-registry.ts";
import { getApparentCreature } from "../../rules/display/secrets.ts";
import { hasEvent, type RuleEvent } from "../../rules/rule-event.ts";
import { ignoreViolation } from "../../rules/violations.ts";
import { markNpcPrompted } from "../../state/settings.ts";
import { proposeAmendment } from "../creatures/amendments.ts";
import {
  getCreatureControllers,
  getPlayerAudience,
  getPromptAudience,
} from "../creatures/audience.ts";
import type { LoadedCreature } from "../creatures/loaded-creature.ts";
import { previewBlock } from "./block-preview.ts";
import { createCreatureView } from "./creature-view.ts";

/** One creature's rule events, accumulated over all the jobs that share an outbox. */
export interface CreatureEventLog {
  loaded: LoadedCreature;
  events: RuleEvent[];
  initial: LoadedCreature["initial"];
  latestHitId: number | undefined;
}

interface Prompt {
  audiences: Audience[];
  panel: Html;
}

const wasKnockedDown = ({ loaded, initial, latestHitId }: CreatureEventLog): boolean =>
  initial.creature.hp > 0 && loaded.creature.hp <= 0 && !!latestHitId;

/** Asks for the full damage of a new hit whose amount is only a lower bound. */
function buildDamagePrompt({
  loaded,
  initial,
  latestHitId = 0,
}: CreatureEventLog): Prompt | undefined {
  const { handle, creature } = loaded;
  if (latestHitId <= initial.latestId || !getDeathRule(creature).saves) return undefined;
  if (hasCondition(getApparentCreature(creature), "dead")) return undefined;
  const hit = loaded.historyWindow.hits.find(
    ({ id, action }) => id === latestHitId && action.isLowerBound,
  );
  if (!hit) return undefined;
  return {
    audiences: getPromptAudience(handle),
    panel: renderDamagePrompt(createCreatureView(loaded), hit),
  };
}

function buildBlockPrompt({ loaded, latestHitId }: CreatureEventLog): Prompt | undefined {
  const preview = previewBlock(loaded, latestHitId);
  if (!preview) return undefined;
  const players = getPlayerAudience(loaded.handle);
  return {
    audiences: players.some(isPlayerOnline) ? players : [GM_AUDIENCE],
    panel: renderBlockPrompt(createCreatureView(loaded), preview),
  };
}

function buildRollPrompt({ loaded, events, initial }: CreatureEventLog): Prompt | undefined {
  const needsNewPrompt =
    !isRollDue(initial.creature) ||
    hasEvent(events, "save-due", "check-reminder", "rolled", "undone", "check-still-due");
  if (!isRollDue(loaded.creature) || !needsNewPrompt) return undefined;

  return {
    audiences: getPromptAudience(loaded.handle),
    panel: renderRollPrompt(createCreatureView(loaded)),
  };
}

/** Advises using the token's bar, since a sheet that shows 0 HP raises no event for more damage. */
function buildUseBarHint(log: CreatureEventLog): Prompt | undefined {
  const { handle, creature } = log.loaded;
  if (!wasKnockedDown(log) || !handle.hitPoints.stopsAtZero || hasCondition(creature, "dead"))
    return undefined;
  if (!getDeathRule(creature).saves?.hasLastStand && !buildDamagePrompt(log)) return undefined;
  return {
    audiences: getPromptAudience(handle),
    panel: renderUseBarHint(createCreatureView(log.loaded)),
  };
}

/** Asks the GM, once for each character, whether a player-controlled NPC makes death saves. */
function buildNpcDeathSavesPrompt(log: CreatureEventLog): Prompt | undefined {
  const { loaded } = log;
  const { handle, creature } = loaded;
  if (!wasKnockedDown(log) || isHero(creature)) return undefined;
  if (!handle.character || !getCreatureControllers(handle).length) return undefined;
  if (!ignoreViolation(() => proposeAmendment(loaded, "set-role"))) return undefined;
  const isFirstPrompt = markNpcPrompted(handle.character.id);
  if (!isFirstPrompt) return undefined;
  return { audiences: [GM_AUDIENCE], panel: renderDeathSavesPrompt(createCreatureView(loaded)) };
}

export function buildPrompts(log: CreatureEventLog): Prompt[] {
  return [
    buildDamagePrompt(log),
    buildBlockPrompt(log),
    buildRollPrompt(log),
    buildUseBarHint(log),
    buildNpcDeathSavesPrompt(log),
  ].filter((prompt) => prompt !== undefined);
}
