// Bars, markers and boxes only display the creature. Only the values that differ are written.
import type { PropertyWrites, Roll20Object } from "../../roll20/objects.ts";
import { getTokenMarkers, readBar, writeToken } from "../../roll20/tokens.ts";
import { isHero, isManaged, type Shield } from "../../rules/creature.ts";
import { getSheetEffects } from "../../rules/display/effects.ts";
import { getMarkerTags, includesMarker, mergeMarkers } from "../../rules/display/markers.ts";
import { MARKER_NAMES } from "../../rules/settings.ts";
import { findLinkedBar, getBarLink } from "../../sheets/links.ts";
import { hasCreatureRecord } from "../../state/creatures.ts";
import { getSettings, getUnlinkedHpBar } from "../../state/settings.ts";
import { getTokenDisplay, setTokenDisplay } from "../../state/write-records.ts";
import { isJsonEqual } from "../../util/json.ts";
import { isPrimaryHandle } from "../creatures/handles.ts";
import type { LoadedCreature } from "../creatures/loaded-creature.ts";
import { writeDeathSaveBoxes } from "./boxes.ts";
import { hasSheetOverrides, syncSheetOverrides } from "./sheet-overrides.ts";

interface TokenDisplayUpdate {
  markerTags: string[];
  /** The markers to treat as the script's if the token has no write record, as after a paste. */
  presumedOwnTags: string[];
  shield: Shield | null;
}

/** Whether `bar` is neither linked nor the HP bar. */
function isBarAvailable(token: Roll20Object, bar: number): boolean {
  const hpBar = findLinkedBar(token, "hp") || getUnlinkedHpBar();
  return bar !== hpBar && getBarLink(token, bar) === "none";
}

export function getShieldBar(token: Roll20Object): number | undefined {
  const bar = Number(getSettings()["shield-bar"]);
  if (!bar || getSettings()["shield-block"] !== "on") return undefined;
  return isBarAvailable(token, bar) ? bar : undefined;
}

function getClearBarWrites(token: Roll20Object, bar: number): PropertyWrites {
  return isBarAvailable(token, bar) ? { [`bar${bar}_value`]: "", [`bar${bar}_max`]: "" } : {};
}

function getShieldBarWrites(token: Roll20Object, bar: number, shield: Shield): PropertyWrites {
  const writes: PropertyWrites = {};
  if (readBar(token, bar, "value") !== shield.hp) writes[`bar${bar}_value`] = shield.hp;
  if (readBar(token, bar, "max") !== shield.maxHp) writes[`bar${bar}_max`] = shield.maxHp;
  return writes;
}

function getMarkerWrites(
  token: Roll20Object,
  previousOwnMarkers: string[],
  markerTags: string[],
): { writes: PropertyWrites; ownMarkers: string[] } {
  const markers = markerTags.length || previousOwnMarkers.length ? getTokenMarkers(token) : [];
  const merged = mergeMarkers(markers, previousOwnMarkers, markerTags);
  const writes: PropertyWrites = {};
  if (!isJsonEqual(merged.markers, markers)) writes.statusmarkers = merged.markers.join();
  return { writes, ownMarkers: merged.ownMarkers };
}

/** Updates the markers and the shield bar of `token`, in at most one write. */
function writeTokenDisplay(
  token: Roll20Object,
  { markerTags, presumedOwnTags, shield }: TokenDisplayUpdate,
): void {
  const previous = getTokenDisplay(token.id);
  const previousOwnMarkers = previous?.markers ?? presumedOwnTags;
  const { writes, ownMarkers } = getMarkerWrites(token, previousOwnMarkers, markerTags);

  const shieldBar = shield ? getShieldBar(token) : undefined;
  const previousShieldBar = previous?.shieldBar;
  if (previousShieldBar && previousShieldBar !== shieldBar)
    Object.assign(writes, getClearBarWrites(token, previousShieldBar));
  if (shield && shieldBar) Object.assign(writes, getShieldBarWrites(token, shieldBar, shield));

  if (Object.keys(writes).length) writeToken(token, writes);
  const display = { markers: ownMarkers, ...(shieldBar && { shieldBar }) };
  setTokenDisplay(token.id, markerTags.length || shieldBar ? display : undefined);
}

/**
 * A hero's pasted `token` has the markers that it had when it was copied. Records them as the
 * script's, except those that someone else has put on one of `siblings`.
 */
export function claimPastedMarkers(token: Roll20Object, siblings: Roll20Object[]): void {
  const isExternalMarker = (marker: string): boolean =>
    siblings.some(
      (sibling) =>
        sibling.id !== token.id &&
        getTokenMarkers(sibling).includes(marker) &&
        !getTokenDisplay(sibling.id)?.markers.includes(marker),
    );
  const markers = getTokenMarkers(token).filter(
    (marker) =>
      MARKER_NAMES.some((name) => includesMarker(name, [marker], getSettings())) &&
      !isExternalMarker(marker),
  );
  if (markers.length) setTokenDisplay(token.id, { ...getTokenDisplay(token.id), markers });
}

/** Removes the script's markers and shield bar from `token`. */
export function clearTokenDisplay(token: Roll20Object): void {
  writeTokenDisplay(token, { markerTags: [], presumedOwnTags: [], shield: null });
}

function writeSheet(loaded: LoadedCreature, characterId: string): void {
  const { overrideWriter } = loaded.handle.sheet;
  writeDeathSaveBoxes(loaded, characterId);
  if (overrideWriter && (getSheetEffects(loaded.creature).length || hasSheetOverrides(characterId)))
    syncSheetOverrides(characterId, overrideWriter, loaded);
}

export function writeCreature(loaded: LoadedCreature): void {
  const { handle, creature, initial } = loaded;
  if (isManaged(creature))
    handle.hitPoints.write(creature.hp, creature.tempHp, { fillsBlank: isHero(creature) });
  const update: TokenDisplayUpdate = {
    markerTags: getMarkerTags(creature, getSettings()),
    presumedOwnTags: getMarkerTags(initial.creature, getSettings()),
    shield: hasCreatureRecord(handle.id) ? creature.shield : null,
  };
  for (const token of handle.tokens) writeTokenDisplay(token, update);
  if (!handle.character || !(handle.usesSheetHp || isHero(creature))) return;
  // Of several unlinked tokens, the sheet shows the primary one, or one that has new rule events.
  if (loaded.events.length || isPrimaryHandle(handle)) writeSheet(loaded, handle.character.id);
}
