// Metadata for each field of `Creature`, and the operations that depend on it.
import { isJsonEqual } from "../util/json.ts";
import { sum } from "../util/number.ts";
import type { ActionContext } from "./action-context.ts";
import type { ActionOf } from "./action.ts";
import {
  type Creature,
  getOwnedShields,
  getShieldDamage,
  hasCondition,
  MAX_CARRIED_FAILURES,
  type PackedCreature,
} from "./creature.ts";

interface FieldMetadata {
  /** "character" fields are shared by all of a hero's unlinked tokens. */
  scope: "token" | "character";
  /** Returns counters that increase with each loss. A restore asks before it lowers one. */
  getLosses: ((creature: Creature) => number[]) | null;
}

const getShieldLosses = (creature: Creature): number[] => [
  sum(getOwnedShields(creature).map(getShieldDamage)),
];

const getConditionLosses = (creature: Creature): number[] => [
  Number(hasCondition(creature, "dead")),
  Number(hasCondition(creature, "spent", "fading", "dead")),
  "failures" in creature.condition ? creature.condition.failures : 0,
];

const TOKEN_FIELD: FieldMetadata = { scope: "token", getLosses: null };
const CHARACTER_FIELD: FieldMetadata = { scope: "character", getLosses: null };

/** The type requires an entry for every field of `Creature`. */
const FIELD_METADATA: Record<keyof Creature, FieldMetadata> = {
  rule: TOKEN_FIELD,
  hp: TOKEN_FIELD,
  maxHp: TOKEN_FIELD,
  drained: TOKEN_FIELD,
  tempHp: TOKEN_FIELD,
  condition: { ...TOKEN_FIELD, getLosses: getConditionLosses },
  prone: TOKEN_FIELD,
  hasReaction: TOKEN_FIELD,
  latestTurn: TOKEN_FIELD,
  rest: TOKEN_FIELD,
  secret: TOKEN_FIELD,
  unrevealed: TOKEN_FIELD,
  decoySave: TOKEN_FIELD,
  allowedSkill: TOKEN_FIELD,
  role: TOKEN_FIELD,
  carriedFailures: { ...CHARACTER_FIELD, getLosses: ({ carriedFailures }) => [carriedFailures] },
  knockDownCount: { ...CHARACTER_FIELD, getLosses: ({ knockDownCount }) => [knockDownCount] },
  savesLost: { ...CHARACTER_FIELD, getLosses: ({ savesLost }) => [savesLost] },
  hadLastStand: { ...CHARACTER_FIELD, getLosses: ({ hadLastStand }) => [Number(hadLastStand)] },
  shield: { ...CHARACTER_FIELD, getLosses: getShieldLosses },
  stowedShields: CHARACTER_FIELD,
  offersMuted: CHARACTER_FIELD,
  isShieldRemoved: CHARACTER_FIELD,
  hasShieldProficiency: CHARACTER_FIELD,
  hasToolProficiency: CHARACTER_FIELD,
};

const SHARED_FIELDS = (Object.keys(FIELD_METADATA) as (keyof Creature)[]).filter(
  (field) => FIELD_METADATA[field].scope === "character",
);

/** Whether `current` has a loss that restoring `previous` would refund. */
export function hasLossesSince(current: Creature, previous: Creature): boolean {
  return Object.values(FIELD_METADATA).some(({ getLosses }) =>
    getLosses?.(current).some((loss, index) => loss > getLosses(previous)[index]!),
  );
}

/** The shared fields in which `after` differs from `before`, if there are any. */
export function getSharedFieldChanges(
  before: Creature,
  after: Creature,
): PackedCreature | undefined {
  const changedFields = SHARED_FIELDS.filter((field) => !isJsonEqual(before[field], after[field]));
  if (!changedFields.length) return undefined;
  return Object.fromEntries(changedFields.map((field) => [field, after[field]]));
}

/**
 * Applies the changes made on another of the hero's tokens. In a replay, this creature's values may
 * differ from `previous`, so a loss is applied as a delta: a shield that went from 15 to 9 loses 6.
 */
export function applySharedFields(
  { creature }: ActionContext,
  { previous, current }: ActionOf<"sync-shared">,
): void {
  const original = { ...creature };
  Object.assign(creature, current);
  for (const field of ["carriedFailures", "knockDownCount", "savesLost"] as const) {
    const increase = (current[field] ?? 0) - (previous[field] ?? 0);
    const limit = field === "carriedFailures" ? MAX_CARRIED_FAILURES : Infinity;
    if (increase > 0) creature[field] = Math.min(original[field] + increase, limit);
  }
  if (!current.shield || original.shield?.itemId !== current.shield.itemId) return;
  // Damage is compared instead of `hp`, since renaming the shield changes `maxHp`.
  const addedDamage = previous.shield
    ? getShieldDamage(current.shield) - getShieldDamage(previous.shield)
    : 0;
  const { maxHp, excessDamage = 0 } = current.shield;
  const hp = Math.min(maxHp, maxHp + excessDamage - getShieldDamage(original.shield) - addedDamage);
  if (addedDamage > 0) creature.shield = { ...current.shield, hp: Math.max(0, hp) };
}
