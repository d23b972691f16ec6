// The death rule is one setting for all heroes. A change of it is refused while a hero is down,
// overwrites every hero's boxes, counts unknown ticks as lost Death Saves, and ends a secret death.
import { getAllCharacters } from "../../roll20/characters.ts";
import { getTextProperty } from "../../roll20/objects.ts";
import { getControllingPlayers } from "../../roll20/players.ts";
import { getAllTokens, getTokenMarkers } from "../../roll20/tokens.ts";
import type { BoxCounts } from "../../rules/creature.ts";
import type { CreatureStatus } from "../../rules/display/status.ts";
import { isJsonEqual } from "../../util/json.ts";
import { getMarkerTags, getSetting, getStatus } from "../hardknocks.ts";
import { createTestSheet, findHpBar, getCharacterName } from "../hero/hero.ts";
import type { HeroStatus } from "../record.ts";

export const NO_TICKS: BoxCounts = { successes: 0, failures: 0 };

/** Returns the heroes that a player controls or that have a linked token. */
export async function findHeroes(): Promise<HeroStatus[]> {
  const linkedIds = new Set(
    getAllTokens()
      .filter((token) => getTextProperty(token, "represents") && findHpBar(token))
      .map((token) => token.get("represents")),
  );
  const heroes: HeroStatus[] = [];
  for (const character of getAllCharacters()) {
    const isInUse = getControllingPlayers(character).length > 0 && !character.get("archived");
    const status = (isInUse || linkedIds.has(character.id)) && (await getStatus(character.id));
    if (status && status.role === "hero")
      heroes.push({ characterId: character.id, name: getCharacterName(character), status });
  }
  return heroes;
}

/** The boxes that HardKnocks ticks, under the current death rule, for a hero who is up or dead. */
export async function getExpectedBoxes(status: CreatureStatus): Promise<BoxCounts> {
  if ((await getSetting("death-rule")) !== "last-stand")
    return { successes: status.successes, failures: Math.max(status.failures, status.carried) };
  const tickCount = 6 - status.saves;
  return { successes: Math.max(0, tickCount - 3), failures: Math.min(3, tickCount) };
}

export async function hasUnknownTicks({ characterId, status }: HeroStatus): Promise<boolean> {
  const { boxes } = createTestSheet(characterId).readCombatValues();
  return !isJsonEqual(boxes, NO_TICKS) && !isJsonEqual(boxes, await getExpectedBoxes(status));
}

/** Under `death-rule off`, a hero at 0 HP is "up". */
export function isDown({ status: { condition, hp, maxHp } }: HeroStatus): boolean {
  return condition !== "dead" && (condition !== "up" || (hp <= 0 && maxHp > 0));
}

/** A hero whose death is still secret has the marker for unconscious. */
export async function isSecretlyDead({ characterId, status }: HeroStatus): Promise<boolean> {
  if (status.condition !== "dead") return false;
  const [unconsciousTag] = await getMarkerTags({ unconscious: true });
  return getAllTokens().some(
    (token) =>
      token.get("represents") === characterId &&
      getTokenMarkers(token).some((tag) => tag === unconsciousTag),
  );
}
