// Detects and describes the changes that a user action has made to the game.
import type { HeroName } from "../game/setup.ts";
import type { HeroConditions, LessonEvent } from "./lesson.ts";
import type { GameSnapshot } from "./snapshot.ts";

/** `description` applies when `select` returns different values for two snapshots. */
type ChangeDetector = [description: string, select: (snapshot: GameSnapshot) => unknown];

function findFirstChange(
  { before, after }: LessonEvent,
  detectors: ChangeDetector[],
): string | undefined {
  const detector = detectors.find(
    ([, select]) => JSON.stringify(select(before)) !== JSON.stringify(select(after)),
  );
  return detector?.[0];
}

/** Changes that no step of any lesson permits. */
const INVARIANT_DETECTORS: ChangeDetector[] = [
  ["a setting changed", ({ settings }) => settings],
  ["the ogre's condition changed", ({ isOgreAlive }) => isOgreAlive],
];

const HERO_NAMES = ["Brann", "Sable"] as const;

/** Describes the action that ended a combat or a call for initiative. */
function describeCause({ controlId, text }: LessonEvent): string {
  if (controlId === "close") return "closing the tracker";
  if (controlId === "clear") return "clearing the tracker";
  if (/^!hk time /i.test(text)) return "passing time";
  return /^!hk rest /i.test(text) ? "a rest" : "a command";
}

const createCombatDetectors = (event: LessonEvent): ChangeDetector[] => [
  [
    event.after.isInitiativeCalled
      ? "the GM called for initiative"
      : `${describeCause(event)} ended the call for initiative`,
    ({ isInitiativeCalled }) => isInitiativeCalled,
  ],
  [
    event.after.isCombatActive ? "a fight began" : `${describeCause(event)} ended the fight`,
    ({ isCombatActive }) => isCombatActive,
  ],
  ["the tracker changed", ({ turnOrder, turnOffset }) => [turnOrder, turnOffset]],
  ["a skill for initiative changed", ({ allowedSkills }) => allowedSkills],
];

const createHeroDetectors = (hero: HeroName): ChangeDetector[] => [
  [`${hero} was reset`, (snapshot) => snapshot[hero].resetEntryId],
  [`${hero}'s HP changed`, (snapshot) => [snapshot[hero].hp, snapshot[hero].maxHp]],
  [`${hero}'s temporary HP changed`, (snapshot) => snapshot[hero].tempHp],
  [`${hero}'s shield changed`, (snapshot) => snapshot[hero].shield],
  [`${hero}'s offers to block were muted`, (snapshot) => snapshot[hero].areOffersMuted],
  [`${hero}'s turn changed`, (snapshot) => snapshot[hero].latestTurnId],
  [`the hits on ${hero} changed`, (snapshot) => snapshot[hero].damageAmounts],
  [`${hero}'s status changed`, (snapshot) => snapshot[hero]],
];

/** Describes the first change in `event` that is relevant to a lesson about `heroes`. */
export function describeSnapshotDifference(
  event: LessonEvent,
  heroes: HeroName[],
): string | undefined {
  return findFirstChange(event, [
    ...INVARIANT_DETECTORS,
    ...createCombatDetectors(event),
    ...HERO_NAMES.map((hero): ChangeDetector => [
      `${hero}'s condition changed`,
      (snapshot) => snapshot[hero].condition,
    ]),
    ...heroes.flatMap(createHeroDetectors),
  ]);
}

/** Whether the settings are unchanged, and each condition is as in `expected` or else unchanged. */
export function hasExpectedConditions(event: LessonEvent, expected: HeroConditions = {}): boolean {
  const { before, after } = event;
  return (
    !findFirstChange(event, INVARIANT_DETECTORS) &&
    HERO_NAMES.every((hero) => after[hero].condition === (expected[hero] ?? before[hero].condition))
  );
}
