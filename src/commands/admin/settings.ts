import * as v from "valibot";
import { formatSettingRange } from "../../cards/setting-descriptions.ts";
import {
  type CreatureHandle,
  findManagedHandles,
  getPlayerHandles,
} from "../../engine/creatures/handles.ts";
import type { Job } from "../../engine/jobs/job.ts";
import { getCampaignMarkers } from "../../roll20/tokens.ts";
import { hasCondition, isHero } from "../../rules/creature.ts";
import {
  MarkerTag,
  SETTING_KEYS,
  type SettingKey,
  SETTINGS,
  type Settings,
} from "../../rules/settings.ts";
import { evictAllBars } from "../../sheets/registry.ts";
import { getAllCreatureRecords } from "../../state/creatures.ts";
import { getSettings, replaceSettings } from "../../state/settings.ts";
import { normalizeName } from "../../util/text.ts";
import type { CommandGroup } from "../core/command-definition.ts";
import { UserInputError } from "../core/errors.ts";
import { updateHelpHandout } from "./help.ts";
import { syncTokenActionsWithSettings } from "./token-actions.ts";

export function parseSettingKey(text: string): keyof Settings {
  const keys = Object.keys(getSettings()) as (keyof Settings)[];
  const key = keys.find((candidate) => normalizeName(candidate) === normalizeName(text));
  if (key) return key;
  throw new UserInputError(
    `There is no setting "${text}". There are: ${SETTING_KEYS.join(", ")}, and marker-NAME.`,
  );
}

function parseMarkerTag(text: string): string {
  if (normalizeName(text) === "none") return "none";
  const markers = getCampaignMarkers().filter(({ tag }) => v.is(MarkerTag, tag));
  const tagMatch = markers.find(({ tag }) => tag.toLowerCase() === text.toLowerCase());
  const nameMatches = markers.filter(({ name }) => normalizeName(name) === normalizeName(text));
  const tags = tagMatch ? [tagMatch.tag] : [...new Set(nameMatches.map(({ tag }) => tag))];
  if (tags.length === 1) return tags[0]!;
  throw new UserInputError(
    tags.length
      ? `Several markers are called "${text}". Give one of their tags: ${tags.join(", ")}.`
      : `This game has no marker "${text}". Give a marker's name or tag, or none.`,
  );
}

const VALUE_ALIASES: Record<string, string> = { yes: "on", true: "on", no: "off", false: "off" };

function parseSettingValue(key: keyof Settings, text: string): string {
  if (key.startsWith("marker-")) return parseMarkerTag(text);
  const values: readonly string[] = SETTINGS[key as SettingKey].values;
  const word = /^[-.\d]+$/.test(text) ? text : normalizeName(text);
  const value = values.find((candidate) =>
    [word, VALUE_ALIASES[word]].includes(normalizeName(candidate)),
  );
  if (value) return value;
  const expectedText = formatSettingRange(key as SettingKey) ?? [...values].sort().join(", ");
  throw new UserInputError(`${key} cannot be "${text}". It can be: ${expectedText}.`);
}

export const getManagedAndPlayerHandles = (): CreatureHandle[] => [
  ...findManagedHandles(),
  ...getPlayerHandles(),
];

/** The death rule can change only while every hero is up or dead. */
function requireNoHeroDown(job: Job): void {
  const downHeroes = job
    .loadCreatures(getManagedAndPlayerHandles())
    .filter(({ creature }) => isHero(creature) && !hasCondition(creature, "up", "dead"));
  if (!downHeroes.length) return;
  const names = downHeroes.map(({ name, creature }) => `${name} (${creature.condition.kind})`);
  throw new UserInputError(
    `The death rule can change only while every hero is up or dead. It waits for ${names.join(", ")}. Tokens on other pages count too.`,
  );
}

/** Sets `key` to the value parsed from `text`. The caller must then call `applySettings`. */
export function changeSetting(job: Job, key: keyof Settings, text: string): void {
  const value = parseSettingValue(key, text);
  if (value === getSettings()[key]) return;
  const newSettings = { ...getSettings(), [key]: value };
  if (newSettings["hp-bar"] === newSettings["shield-bar"]) {
    throw new UserInputError(
      `Bar ${value} cannot hold both HP and the shield. Change the other setting first.`,
    );
  }
  // On a first install there is no creature record, so no state depends on the previous rule.
  if (key === "death-rule" && getAllCreatureRecords().length) requireNoHeroDown(job);
  job.commit();
  if (key === "hp-bar") evictAllBars();
  replaceSettings(newSettings);
}

/** Updates every creature's display, the help handout and the token actions for the settings. */
export function applySettings(job: Job, commandGroups: CommandGroup[]): void {
  job.loadCreatures(getManagedAndPlayerHandles());
  updateHelpHandout(commandGroups);
  syncTokenActionsWithSettings();
}
