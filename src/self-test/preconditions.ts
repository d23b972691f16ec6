import { isTrackerOpen } from "../roll20/tracker.ts";
import type { CreatureStatus } from "../rules/display/status.ts";
import { getStatus } from "./hardknocks.ts";
import type { HeroReference } from "./hero/hero.ts";
import type { HeroStatus } from "./record.ts";
import { findHeroes, hasUnknownTicks, isDown, isSecretlyDead } from "./restore/other-heroes.ts";

/** Enough for the automatic hits that must not knock the hero down. */
export const MIN_MAX_HP = 4;

/** Why the self-test cannot start. `names` are those of the heroes that it concerns. */
export interface StartViolation {
  reason: "not-a-hero" | "unfit-hero" | "tracker-open" | "down" | "secret-death" | "unknown-ticks";
  names: string[];
}

async function filterHeroes(
  heroes: HeroStatus[],
  predicate: (hero: HeroStatus) => boolean | Promise<boolean>,
): Promise<HeroStatus[]> {
  const matches: HeroStatus[] = [];
  for (const hero of heroes) if (await predicate(hero)) matches.push(hero);
  return matches;
}

export const findHeroesWithUnknownTicks = async (): Promise<HeroStatus[]> =>
  filterHeroes(await findHeroes(), hasUnknownTicks);

const isFitForTest = ({ condition, hp, maxHp }: CreatureStatus): boolean =>
  condition === "up" && hp > 0 && maxHp >= MIN_MAX_HP;

const HERO_CHECKS = [
  { reason: "down", isViolated: isDown },
  { reason: "secret-death", isViolated: isSecretlyDead },
  { reason: "unknown-ticks", isViolated: hasUnknownTicks },
] as const;

/** `heroes` are all of the game's heroes. */
export async function findStartViolation(
  { characterId, name }: HeroReference,
  heroes: HeroStatus[],
): Promise<StartViolation | undefined> {
  const status = await getStatus(characterId);
  if (status?.role !== "hero") return { reason: "not-a-hero", names: [name] };
  if (!isFitForTest(status)) return { reason: "unfit-hero", names: [name] };
  if (isTrackerOpen()) return { reason: "tracker-open", names: [] };
  for (const { reason, isViolated } of HERO_CHECKS) {
    const names = (await filterHeroes(heroes, isViolated)).map((hero) => hero.name);
    if (names.length) return { reason, names };
  }
  return undefined;
}
