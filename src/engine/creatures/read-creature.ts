import type { Roll20Object } from "../../roll20/objects.ts";
import { getTokenMarkers } from "../../roll20/tokens.ts";
import { type Creature, DEFAULT_CREATURE, isHero, isManaged } from "../../rules/creature.ts";
import { includesMarker } from "../../rules/display/markers.ts";
import type { HpValues } from "../../sheets/sheet.ts";
import { getCreatureRecord } from "../../state/creatures.ts";
import { getSettings } from "../../state/settings.ts";
import { mayBeHero } from "./audience.ts";
import { CreatureRuleBinding } from "./creature-rules.ts";
import { CreatureStorage } from "./creature-storage.ts";
import type { CreatureHandle } from "./handles.ts";
import { LoadedCreature } from "./loaded-creature.ts";

const hasDeadMarker = (token: Roll20Object): boolean =>
  includesMarker("dead", getTokenMarkers(token), getSettings());

/** Blank HP counts as full, because the compendium gives its monsters only a maximum. */
function withHpValues(creature: Creature, values: HpValues): Creature {
  const maxHp = Math.max(0, values.maxHp ?? 0);
  const tempHp = Math.max(0, values.tempHp ?? 0);
  return { ...creature, hp: values.hp ?? maxHp, maxHp, tempHp };
}

/**
 * Has no side effects. `hpValues` are used only for an unmanaged creature. Returns undefined if
 * `handle` is no creature.
 */
export function readCreature(
  handle: CreatureHandle,
  hpValues: HpValues,
  { readsMonsterGear }: { readsMonsterGear: boolean },
): LoadedCreature | undefined {
  if (handle.sheet.isUnreadable && mayBeHero(handle)) return undefined;
  const isHeroByDefault = mayBeHero(handle) && !handle.sheet.isMonster();
  const { creature: stored, history } = getCreatureRecord(handle.id);
  if (!isHeroByDefault && !stored.role && !(hpValues.maxHp ?? stored.maxHp)) return undefined;

  const rules = new CreatureRuleBinding(handle, {
    isHeroByDefault,
    readsMonsterGear: readsMonsterGear || getSettings()["block-offers"] === "all",
  });
  const storage = new CreatureStorage(handle, rules, stored);
  const observed = isManaged(stored) ? stored : withHpValues(stored, hpValues);
  const record = storage.mergeSiblingChanges({ creature: observed, history });
  let creature = rules.applyTo(record.creature);
  // An unmanaged monster first read with `hp === 0` is not dead: some GMs count damage up from 0.
  const isFirstReadAtZero = !isManaged(stored) && !isHero(creature) && observed.hp === 0;
  if (isFirstReadAtZero && !handle.tokens.some(hasDeadMarker))
    creature = { ...creature, condition: DEFAULT_CREATURE.condition };
  return new LoadedCreature(handle, rules, storage, { ...record, creature });
}
