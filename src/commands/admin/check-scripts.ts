import { renderButton } from "../../cards/components.ts";
import type { CheckFinding } from "../../cards/menus.ts";
import { CONFLICTING_SCRIPTS, type ConflictingScript } from "../../roll20/conflicting-scripts.ts";
import { getCampaignMarkers } from "../../roll20/tokens.ts";
import { getActiveDeathRule } from "../../rules/death-rule-registry.ts";
import { MARKER_NAMES } from "../../rules/settings.ts";
import { getSettings } from "../../state/settings.ts";
import { normalizeName, toText } from "../../util/text.ts";

const MAX_CONDITION_NAME_LENGTH = 40;

function checkZeroHpConflicts({ name, conflicts = [] }: ConflictingScript): CheckFinding[] {
  return conflicts
    .filter(({ isActive }) => isActive?.() ?? true)
    .map(({ problem, remedy, buttons = {} }) => ({
      problem: `${name} ${problem} ${remedy.replace(/`/g, "")}`,
      fix: Object.entries(buttons).map(([label, command]) => renderButton(label, command)),
    }));
}

/**
 * Finds markers that one of `scripts` uses for a different condition. A shared marker is harmless
 * if it means the same in both, as with Unconscious and Prone.
 */
function checkSharedMarkers(scripts: ConflictingScript[]): CheckFinding[] {
  const foreignMarkers = scripts.flatMap(({ name, getMarkers }) =>
    Object.entries(getMarkers?.() ?? {}).map(([condition, tag]) => ({
      script: name,
      condition: condition.slice(0, MAX_CONDITION_NAME_LENGTH),
      tag: toText(tag),
    })),
  );
  const usedTags = [...Object.values(getSettings()), ...foreignMarkers.map(({ tag }) => tag)];
  // A custom marker's tag contains colons, which break a button's command.
  const unusedMarkers = getCampaignMarkers().filter(
    ({ tag }) => !usedTags.includes(tag) && !tag.includes(":"),
  );
  return MARKER_NAMES.flatMap((name) => {
    const key = `marker-${name}` as const;
    const conflict = foreignMarkers.find(
      ({ tag, condition }) => tag === getSettings()[key] && normalizeName(condition) !== name,
    );
    if (!conflict) return [];
    const replacementTag = unusedMarkers.shift()?.tag ?? "none";
    return {
      problem: `${conflict.script} uses the marker "${conflict.tag}" for ${conflict.condition}, and it is also ${key}.`,
      fix: renderButton(`Use ${replacementTag}`, `!hk config ${key} ${replacementTag}`),
    };
  });
}

/** Finds conflicts with the other scripts installed in the game. */
export function checkOtherScripts(): CheckFinding[] {
  const scripts = CONFLICTING_SCRIPTS.filter(({ isInstalled }) => isInstalled());
  const hasSaves = !!getActiveDeathRule(getSettings()).saves;
  return [
    ...(hasSaves ? scripts.flatMap(checkZeroHpConflicts) : []),
    ...checkSharedMarkers(scripts),
  ];
}
