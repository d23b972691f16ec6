// Reports to the GM the party heroes who are visible on the page of a combat, and have no row in it.
import { renderMissingRowsPrompt } from "../../cards/prompts.ts";
import { GM_AUDIENCE } from "../../roll20/chat.ts";
import { getTextProperty, type Roll20Object } from "../../roll20/objects.ts";
import { filterOnPlayersPage, getTokenCharacterId, isTokenHidden } from "../../roll20/tokens.ts";
import { hasCondition, isHero } from "../../rules/creature.ts";
import { getApparentCreature } from "../../rules/display/secrets.ts";
import { getCreatureRecord } from "../../state/creatures.ts";
import { getSettings } from "../../state/settings.ts";
import { getTrackerState } from "../../state/tracker.ts";
import {
  getDisplayName,
  getPrimaryToken,
  isHeroHandle,
  isPartyHandle,
} from "../creatures/audience.ts";
import { type CreatureHandle, findManagedHandles, getPlayerHandles } from "../creatures/handles.ts";
import type { Job } from "../jobs/job.ts";
import { getRowToken } from "./rows.ts";

const getPageId = (token: Roll20Object): string => getTextProperty(token, "_pageid");

const isLivingHero = (handle: CreatureHandle): boolean =>
  isHeroHandle(handle) &&
  !hasCondition(getApparentCreature(getCreatureRecord(handle.id).creature), "dead");

/** The combat is on the pages of the rows' tokens or, with only custom rows, the players' page. */
export function reportHeroesWithoutRows(job: Job): void {
  const rowTokens = getTrackerState().rowKeys.flatMap((rowKey) => getRowToken(rowKey) ?? []);
  const characterIdsWithRows = new Set(rowTokens.map(getTokenCharacterId));
  const pageIds = new Set(rowTokens.map(getPageId));
  const isOnCombatPage = (token: Roll20Object): boolean =>
    pageIds.size ? pageIds.has(getPageId(token)) : filterOnPlayersPage([token]).length > 0;
  const handlesById = new Map(
    [...findManagedHandles(isHero), ...getPlayerHandles()].map((handle) => [
      handle.character?.id ?? handle.id,
      handle,
    ]),
  );
  const heroes = [...handlesById.values()]
    .filter((handle) => !characterIdsWithRows.has(handle.character?.id ?? handle.id))
    .filter(isPartyHandle)
    .filter(isLivingHero)
    .flatMap((handle) => {
      const token = getPrimaryToken(handle);
      const isInView = token && !isTokenHidden(token) && isOnCombatPage(token);
      return isInView ? { id: token.id, name: getDisplayName(handle) } : [];
    });
  const offersRoll = getSettings().initiative === "on";
  if (heroes.length)
    job.outbox.addPanel([GM_AUDIENCE], renderMissingRowsPrompt(heroes, { offersRoll }));
}
