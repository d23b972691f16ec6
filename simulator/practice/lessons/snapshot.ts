import type { CreatureStatus } from "../../../src/rules/display/status.ts";
import { getEffectiveEntries } from "../../../src/rules/history/history.ts";
import type { Settings } from "../../../src/rules/settings.ts";
import { isCombatPhaseActive } from "../../../src/rules/time/combat-phase.ts";
import type { PracticeSession } from "../game/session.ts";
import type { CreatureName, HeroName } from "../game/setup.ts";

interface HeroSnapshot extends CreatureStatus {
  tempHp: number;
  markers: string[];
  /** Whether shield block offers are muted. */
  areOffersMuted: boolean;
  /** A command can start a turn, as can the tracker. A provisional first turn has no id here. */
  latestTurnId: number | undefined;
  /** The id of the latest reset entry. No earlier hit can be blocked or fixed. */
  resetEntryId: number | undefined;
  /** The damage of each hit, which Fix can change with no change in HP. */
  damageAmounts: number[];
}

/** The game state that a lesson depends on, between two user actions. */
export interface GameSnapshot extends Record<HeroName, HeroSnapshot> {
  turnOrder: { name: CreatureName; total: number }[];
  /** The number of clicks on Next, minus the number on Back. */
  turnOffset: number;
  isCombatActive: boolean;
  isInitiativeCalled: boolean;
  /** The creatures that may roll initiative with a skill other than Perception. */
  allowedSkills: { name: CreatureName; skill: string }[];
  isOgreAlive: boolean;
  settings: Settings;
}

function takeHeroSnapshot(session: PracticeSession, hero: HeroName): HeroSnapshot {
  const { character, token } = session.getCreature(hero);
  const proneMarker = session.storedState.settings["marker-prone"];
  const { creature, history = [] } = session.storedState.creatures[character.id] ?? {};
  const entries = getEffectiveEntries(history);
  const turnId = creature?.latestTurn?.id;
  // Until the first Next, each roll starts the top row's turn again, even if it is not counted.
  const { phase, turns } = session.storedState.tracker;
  const isTurnProvisional = phase === "rolling" && turns.passed.some(({ id }) => id === turnId);
  return {
    ...session.statuses.get(hero)!,
    tempHp: Number(session.game.readField(character.id, "hp_temp")) || 0,
    // A hero may stand up at any point of a lesson.
    markers: token.markers.filter((marker) => marker !== proneMarker).sort(),
    areOffersMuted: !!creature?.offersMuted,
    latestTurnId: isTurnProvisional ? undefined : turnId,
    resetEntryId: entries.findLast(({ action }) => action.type === "reset")?.id,
    damageAmounts: entries.flatMap(({ action }) => (action.type === "damage" ? action.amount : [])),
  };
}

export function takeSnapshot(session: PracticeSession): GameSnapshot {
  const { settings, creatures, tracker } = session.storedState;
  const ogre = session.getCreature("Ogre").token;
  return {
    Brann: takeHeroSnapshot(session, "Brann"),
    Sable: takeHeroSnapshot(session, "Sable"),
    turnOrder: session.turnOrder.map(({ creature, total }) => ({ name: creature.name, total })),
    turnOffset: session.turnOffset,
    isCombatActive: isCombatPhaseActive(tracker.phase),
    isInitiativeCalled: tracker.initiativeCallId > 0,
    allowedSkills: session.creatures.flatMap(({ name, character, token }) => {
      // A hero's record is keyed by character id, and a monster's by token id.
      const skill = (creatures[character.id] ?? creatures[token.id])?.creature.allowedSkill;
      return skill ? { name, skill } : [];
    }),
    isOgreAlive: Number(ogre.props.bar1_value) > 0 && !ogre.markers.includes("dead"),
    settings: { ...settings },
  };
}
