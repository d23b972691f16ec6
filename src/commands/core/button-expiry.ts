// A button expires when its subject has changed since `sentId`, the nonce that it was sent with.
import { hasTrackerTurns } from "../../engine/combat/rows.ts";
import type { LoadedCreature } from "../../engine/creatures/loaded-creature.ts";
import { type Creature, unpackCreature } from "../../rules/creature.ts";
import { getLifeStage } from "../../rules/display/secrets.ts";
import { getLastChangeId } from "../../state/creatures.ts";
import { getTrackerState } from "../../state/tracker.ts";
import { isJsonEqual } from "../../util/json.ts";

interface ExpiryTests {
  /** For a button about a creature. */
  creature?(loaded: LoadedCreature, sentId: number): boolean;
  /** For a button about the game: the id of the latest change that concerns it. */
  getLastGameChangeId?(): number;
}

/** A creature's life stage changes when it goes down, gets up or dies. */
const hasLifeStageChanged = ({ id }: LoadedCreature, sentId: number): boolean =>
  getLastChangeId("lastLifeStageChangeId", [id]) >= sentId;

const hasGoneDownOrDied = (loaded: LoadedCreature, sentId: number): boolean =>
  hasLifeStageChanged(loaded, sentId) && getLifeStage(loaded.creature) !== "up";

/** Creates a test of whether the part of the creature that `select` returns differs from what it was. */
function createFieldTest(select: (creature: Creature) => unknown): ExpiryTests {
  return {
    creature({ creature, history }, sentId) {
      const group = history.find(({ id }) => id > sentId);
      const earlier = group && unpackCreature(group.amendment?.before ?? group.entries[0]!.before);
      return !!earlier && !isJsonEqual(select(earlier), select(creature));
    },
  };
}

/** By the subject of the button. */
const EXPIRY_TESTS = {
  /** Nothing but its own use ends it. */
  none: {},
  creature: { creature: ({ id }, sentId) => getLastChangeId("lastChangeId", [id]) >= sentId },
  lifeStage: { creature: hasLifeStageChanged },
  /** Healing is still of use to a creature that got up, but not by one that went down or died since. */
  healing: { creature: hasGoneDownOrDied },
  /** The turn has been played, or the tracker will play it. */
  nextTurn: {
    creature: (loaded, sentId) =>
      hasLifeStageChanged(loaded, sentId) ||
      (loaded.creature.latestTurn?.id ?? 0) > sentId ||
      hasTrackerTurns(loaded.handle),
  },
  boxes: createFieldTest((creature) => [creature.carriedFailures, creature.savesLost]),
  maxHp: createFieldTest(({ maxHp }) => maxHp),
  shield: createFieldTest(({ shield }) => [shield?.itemId, shield?.maxHp]),
  shieldHp: createFieldTest(({ shield }) => [shield?.itemId, shield?.hp]),
  /** A rest that was asked for does not reach into a later combat. */
  rest: { getLastGameChangeId: () => getTrackerState().combatStartId },
  /** The rest's own Hit Dice may get the hero up, but it does not clear a later knock-down. */
  sheetRest: {
    creature: (loaded, sentId) =>
      hasGoneDownOrDied(loaded, sentId) ||
      loaded.historyWindow.knockDownHits.some(({ id }) => id > sentId),
    getLastGameChangeId: () => getTrackerState().combatStartId,
  },
  untilTimePasses: { getLastGameChangeId: () => getTrackerState().timeAdvanceId },
  combat: {
    getLastGameChangeId: () =>
      Math.max(getTrackerState().combatEndId, getTrackerState().timeAdvanceId),
  },
  allCreatures: { getLastGameChangeId: () => getLastChangeId("lastChangeId") },
} satisfies Record<string, ExpiryTests>;

export type ExpiryPolicy = keyof typeof EXPIRY_TESTS;

/** With `"never"`, the nonce is not consumed either, so the button is reusable. */
export type ButtonExpiry = ExpiryPolicy | "never";

const getExpiryTests = (policy: ExpiryPolicy): ExpiryTests => EXPIRY_TESTS[policy];

export const hasSubjectChanged = (
  policy: ExpiryPolicy,
  loaded: LoadedCreature,
  sentId: number,
): boolean => getExpiryTests(policy).creature?.(loaded, sentId) ?? false;

export const hasGameChanged = (policy: ExpiryPolicy, sentId: number): boolean =>
  (getExpiryTests(policy).getLastGameChangeId?.() ?? 0) >= sentId;
