import type { CreatureView } from "../../cards/view-models.ts";
import { isHero } from "../../rules/creature.ts";
import { getEffectiveEntries, isTurnEntry } from "../../rules/history/history.ts";
import { getSettings } from "../../state/settings.ts";
import { getTrackerState } from "../../state/tracker.ts";
import { getLast } from "../../util/array.ts";
import { hasTrackerTurns } from "../combat/rows.ts";
import { getDisplayName } from "../creatures/audience.ts";
import type { LoadedCreature } from "../creatures/loaded-creature.ts";

export function createCreatureView(loaded: LoadedCreature): CreatureView {
  const { handle, creature } = loaded;
  const writesAc = isHero(creature) && !!handle.sheet.overrideWriter?.writesAc;
  const turn = getLast(getTrackerState().turns.passed);
  const isFromAmbiguousMove =
    turn?.mayBeBack &&
    turn.id === getTrackerState().epochId &&
    getEffectiveEntries(loaded.history).some(
      (entry) => entry.epochId === turn.id && isTurnEntry(entry),
    );
  return {
    ...(isFromAmbiguousMove && { ambiguousTurnId: turn.id }),
    id: handle.id,
    name: getDisplayName(handle),
    creature,
    settings: getSettings(),
    hasTrackerTurns: hasTrackerTurns(handle),
    writesAc,
    unequipsShield: writesAc && loaded.gear.shields.some(({ wielded, ac }) => wielded && ac),
  };
}
