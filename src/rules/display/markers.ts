import { type Creature, getLastStandTurnsLeft, hasCondition, isHero } from "../creature.ts";
import { getDeathRule } from "../death-rule-registry.ts";
import { MARKER_NAMES, type MarkerName, type Settings } from "../settings.ts";
import { getApparentCreature, hasSecretSaves } from "./secrets.ts";

/** A count is shown as a badge; 0 and false show no marker. */
type MarkerValues = Partial<Record<MarkerName, number | boolean>>;

function getDeathMarkers(creature: Creature, settings: Settings): MarkerValues {
  if (hasCondition(creature, "dead")) {
    return { dead: isHero(creature) || settings["mark-monsters"] === "on" };
  }
  const rule = getDeathRule(creature);
  // Even without its badge, a count's marker would disclose a secret result.
  const counts = hasSecretSaves(creature, settings) ? {} : rule.getCounts(creature, settings);
  const isDowned = !!rule.saves?.hasLastStand && creature.hp <= 0 && !hasCondition(creature, "up");
  return {
    unconscious: hasCondition(creature, "dying", "stable", "waking"),
    stable: hasCondition(creature, "stable"),
    ...(hasCondition(creature, "dying") && {
      successes: counts.successes,
      failures: counts.failures,
    }),
    ...(hasCondition(creature, "up") && { carried: counts.carried }),
    ...(isDowned && { downed: true, saves: counts.saves }),
    "last-stand": getLastStandTurnsLeft(creature),
    spent: hasCondition(creature, "spent", "fading"),
    prone: creature.prone,
  };
}

function getMarkerValues(creature: Creature, settings: Settings): MarkerValues {
  const shield = settings["shield-block"] === "on" ? creature.shield : null;
  return {
    ...getDeathMarkers(getApparentCreature(creature), settings),
    "shield-broken": shield !== null && shield.hp > 0 && shield.hp < shield.maxHp,
    "shield-destroyed": shield?.hp === 0,
  };
}

const stripBadge = (marker: string): string => marker.split("@")[0]!;

export function includesMarker(name: MarkerName, markers: string[], settings: Settings): boolean {
  return markers.some((marker) => stripBadge(marker) === settings[`marker-${name}`]);
}

/** The markers that `creature` should show, in Roll20's format: "skull@2". */
export function getMarkerTags(creature: Creature, settings: Settings): string[] {
  const markers = getMarkerValues(creature, settings);
  const tags = MARKER_NAMES.flatMap((name) => {
    const value = markers[name];
    const tag = settings[`marker-${name}`];
    if (!value || tag === "none") return [];
    return value === true || tag === "dead" ? tag : `${tag}@${value}`;
  });
  return [...new Set(tags)];
}

/**
 * Replaces `previouslyOwned`, the markers that the script set, with `desired` in the token's
 * `current` markers. All other markers keep their badge and position.
 */
export function mergeMarkers(
  current: string[],
  previouslyOwned: string[],
  desired: string[],
): { markers: string[]; ownMarkers: string[] } {
  const slots = current.map((marker) => ({ marker, isOwned: false }));
  for (const marker of previouslyOwned) {
    const candidates = slots.filter(({ isOwned }) => !isOwned).reverse();
    // Falls back to the tag alone, since a user may have changed the badge.
    const slot =
      candidates.find((candidate) => candidate.marker === marker) ??
      candidates.find((candidate) => stripBadge(candidate.marker) === stripBadge(marker));
    if (slot) slot.isOwned = true;
  }

  const owned = desired.filter(
    (marker) => !slots.some((slot) => !slot.isOwned && slot.marker === marker),
  );
  const unassigned = [...owned];
  const retained = slots.flatMap((slot) => {
    if (!slot.isOwned) return slot.marker;
    const index = unassigned.findIndex((marker) => stripBadge(marker) === stripBadge(slot.marker));
    return index < 0 ? [] : unassigned.splice(index, 1);
  });
  return { markers: [...retained, ...unassigned], ownMarkers: owned };
}
