import { renderButton, renderRollQuery } from "../../cards/components.ts";
import { html } from "../../cards/html.ts";
import type { CheckFinding } from "../../cards/menus.ts";
import { BROKEN_TRACKER_TEXT, SANDBOX_WARNING } from "../../cards/notices.ts";
import { MARKER_QUERY } from "../../cards/shared-text.ts";
import { getDisplayName } from "../../engine/creatures/audience.ts";
import {
  type CreatureHandle,
  getPlayerHandles,
  getTokenHandle,
} from "../../engine/creatures/handles.ts";
import type { LoadedCreature } from "../../engine/creatures/loaded-creature.ts";
import type { Job } from "../../engine/jobs/job.ts";
import { getAllCharacters } from "../../roll20/characters.ts";
import { getTextProperty, type Roll20Object } from "../../roll20/objects.ts";
import { isOldSandbox } from "../../roll20/sandbox.ts";
import {
  BAR_NUMBERS,
  getAllTokens,
  getCampaignMarkers,
  getTokenCharacterId,
  readBar,
} from "../../roll20/tokens.ts";
import { readTurnOrder } from "../../roll20/tracker.ts";
import { isHero } from "../../rules/creature.ts";
import { MARKER_NAMES } from "../../rules/settings.ts";
import { findLinkedBar, getBarLink, getUnlinkedTokens } from "../../sheets/links.ts";
import { getSheet } from "../../sheets/registry.ts";
import { getSettings, getUnlinkedHpBar, updateGameMetadata } from "../../state/settings.ts";
import { pluralize } from "../../util/text.ts";
import { checkHeroesOutsideParty, checkSharedMonsterHp } from "./check-party.ts";
import { checkOtherScripts } from "./check-scripts.ts";

const MAX_TOKEN_NAME_LENGTH = 80;
const NO_PARTY_TEXT =
  "No player controls a hero, so there is no party to rest, and every card goes to the GM alone. In each hero's settings, add its player under Can Be Edited & Controlled By, or tick Party Member.";

export function checkUnlinkedBars(handle: CreatureHandle): CheckFinding[] {
  const tokenCount = getUnlinkedTokens(handle.character!.id).length;
  if (!tokenCount) return [];
  const problem = `${getDisplayName(handle)} has ${pluralize(tokenCount, "token")} with no bar linked to hp, so HP does not follow the sheet.`;
  return [
    {
      problem,
      fix: renderButton(`Link bar ${getSettings()["hp-bar"]}`, `!hk fix link --ids ${handle.id}`),
    },
  ];
}

function checkMaximumHp({ handle, creature, name }: LoadedCreature): CheckFinding[] {
  if (handle.hitPoints.read().maxHp !== 0 || creature.maxHp !== 0) return [];
  const problem = `${name} has no maximum HP, so no blow is massive and no rest heals.`;
  const command = html`!hk fix max ${renderRollQuery("Maximum HP")} --ids ${handle.id}`;
  return [{ problem, fix: !!handle.sheet.setMaxHp && renderButton("Set it", command) }];
}

const getTokenName = (token: Roll20Object): string =>
  getTextProperty(token, "name").slice(0, MAX_TOKEN_NAME_LENGTH) ||
  getDisplayName(getTokenHandle(token));

function checkForeignLinks(tokens: Roll20Object[]): CheckFinding[] {
  const bar = getUnlinkedHpBar();
  return tokens
    .filter((token) => getBarLink(token, bar) === "foreign")
    .map((token) => ({
      problem: `The token ${getTokenName(token)} has bar ${bar} linked to another character's sheet, so typing there changes that character. Link it again in the token's settings.`,
    }));
}

const hasUnlinkedHp = (token: Roll20Object, bar: number): boolean =>
  getBarLink(token, bar) === "none" && !!readBar(token, bar, "max");

/** Finds monsters that have no HP in `hp-bar`, but an unlinked maximum in another bar. */
function checkHpBarSetting(tokens: Roll20Object[]): CheckFinding[] {
  const hpBar = getUnlinkedHpBar();
  const unlinkedTokens = tokens.filter((token) => !findLinkedBar(token, "hp"));
  const tokensWithoutHp = unlinkedTokens.filter((token) => !hasUnlinkedHp(token, hpBar));
  const likelyCreatures = tokensWithoutHp.filter(
    (token) => getTokenCharacterId(token) || getTextProperty(token, "name"),
  );
  const countsByBar = BAR_NUMBERS.map(
    (bar) => likelyCreatures.filter((token) => hasUnlinkedHp(token, bar)).length,
  );
  const otherBarCount = Math.max(...countsByBar);
  if (!otherBarCount) return [];
  const otherBar = countsByBar.indexOf(otherBarCount) + 1;
  const hpBarCount = unlinkedTokens.length - tokensWithoutHp.length;
  const problem = `${pluralize(otherBarCount, "token")} seem${otherBarCount === 1 ? "s" : ""} to have HP in bar ${otherBar}, but hp-bar is ${hpBar}.`;
  // If more tokens use `hpBar` than `otherBar`, changing the setting is not offered.
  if (hpBarCount > otherBarCount)
    return [{ problem: `${problem} Most use bar ${hpBar}, so move that HP there.` }];
  return [{ problem, fix: renderButton(`Use bar ${otherBar}`, `!hk config hp-bar ${otherBar}`) }];
}

function checkMissingMarkers(): CheckFinding[] {
  const tags = ["none", ...getCampaignMarkers().map(({ tag }) => tag)];
  return MARKER_NAMES.map((name) => `marker-${name}` as const)
    .filter((key) => !tags.includes(getSettings()[key]))
    .map((key) => ({
      problem: `This game has no marker "${getSettings()[key]}", so ${key} does not show.`,
      fix: renderButton("Choose another", html`!hk config ${key} ${MARKER_QUERY}`),
    }));
}

/** Finds the problems in the game's sandbox, party, scripts, tracker, tokens and markers. */
export function checkGameSetup(job: Job): CheckFinding[] {
  const isWrongSandbox =
    isOldSandbox() && getAllCharacters().some((character) => getSheet(character).isUnreadable);
  if (isWrongSandbox) updateGameMetadata({ hasWarnedOfSandbox: true });
  const heroes = job.loadCreatures(getPlayerHandles()).filter(({ creature }) => isHero(creature));
  const tokens = getAllTokens();
  return [
    ...(isWrongSandbox ? [{ problem: SANDBOX_WARNING }] : []),
    ...(heroes.length ? [] : [{ problem: NO_PARTY_TEXT }]),
    ...checkOtherScripts(),
    ...(readTurnOrder() ? [] : [{ problem: BROKEN_TRACKER_TEXT }]),
    ...checkHpBarSetting(tokens),
    ...heroes.flatMap((hero) => [...checkUnlinkedBars(hero.handle), ...checkMaximumHp(hero)]),
    ...checkHeroesOutsideParty(),
    ...checkSharedMonsterHp(tokens),
    ...checkForeignLinks(tokens),
    ...checkMissingMarkers(),
  ];
}
