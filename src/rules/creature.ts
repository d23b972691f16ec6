import * as v from "valibot";
import { getChangedFields } from "../util/json.ts";
import { SKILL_NAMES } from "./initiative/skills.ts";
import { SETTINGS } from "./settings.ts";

// Creatures are stored, so each type here is inferred from the schema that validates it on load.

export const Integer = v.pipe(v.number(), v.integer());
export const NonNegativeInteger = v.pipe(Integer, v.minValue(0));
const createCountSchema = (maximum: number) => v.pipe(NonNegativeInteger, v.maxValue(maximum));

export const MAX_CARRIED_FAILURES = 2;
export const TURN_SECONDS = 6;
export const HOUR_SECONDS = 3600;

export const BoxCounts = v.object({
  successes: createCountSchema(3),
  failures: createCountSchema(3),
});
export type BoxCounts = v.InferOutput<typeof BoxCounts>;
export const EMPTY_BOXES: BoxCounts = { successes: 0, failures: 0 };

const Condition = v.variant("kind", [
  v.object({ kind: v.literal("up") }),
  v.object({
    kind: v.literal("dying"),
    ...BoxCounts.entries,
    due: v.picklist(["no", "this-turn", "at-once"]),
  }),
  v.object({ kind: v.literal("stable"), seconds: NonNegativeInteger }),
  // `isReminded` is set once a turn start has told the player what a Downed hero can do.
  v.object({
    kind: v.literal("downed"),
    checkDue: v.boolean(),
    isReminded: v.optional(v.boolean()),
  }),
  v.object({ kind: v.literal("waking"), hasTurnBegun: v.boolean() }),
  v.object({
    kind: v.literal("last-stand"),
    seconds: NonNegativeInteger,
    hasTurnBegun: v.boolean(),
  }),
  v.object({ kind: v.literal("spent"), seconds: NonNegativeInteger }),
  v.object({ kind: v.literal("fading"), seconds: NonNegativeInteger }),
  v.object({ kind: v.literal("dead"), ...BoxCounts.entries }),
]);
export type Condition = v.InferOutput<typeof Condition>;

/** Why a rest does not repair a shield. */
const ShieldRepairViolation = v.picklist([
  "destroyed",
  "no-shield-proficiency",
  "no-tool-proficiency",
]);
export type ShieldRepairViolation = v.InferOutput<typeof ShieldRepairViolation>;

export const Shield = v.object({
  /** The item's id on the sheet, or `GM_SHIELD_ITEM_ID` for a shield that the GM gave. */
  itemId: v.string(),
  material: v.picklist(["wood", "metal", "other"]),
  dr: NonNegativeInteger,
  hp: NonNegativeInteger,
  maxHp: NonNegativeInteger,
  /** The damage that `hp` does not show, since a rename lowered `maxHp` and left 1 HP. */
  excessDamage: v.optional(NonNegativeInteger),
  tool: v.string(),
  /** The shield is an item on the sheet, but the GM has overridden `dr` and `maxHp`. */
  custom: v.optional(v.boolean()),
  /** For a `custom` shield: the GM kept the `material` and `tool` that the item's name implies. */
  isMaterialFromName: v.optional(v.boolean()),
  /** Why the last rest did not repair the shield. Stored so that the next does not repeat it. */
  repairViolation: v.optional(ShieldRepairViolation),
});
export type Shield = v.InferOutput<typeof Shield>;

export const CreatureRole = v.picklist(["hero", "monster"]);
export type CreatureRole = v.InferOutput<typeof CreatureRole>;

/** Who reported a rest. "request" is a player's request that the GM approved for the party. */
export const RestSource = v.picklist(["gm", "player", "sheet", "request"]);
export type RestSource = v.InferOutput<typeof RestSource>;

/** The latest turn that the creature started. `open` is true until that turn ends. */
const LatestTurn = v.object({ id: NonNegativeInteger, open: v.boolean() });

/** A creature's rule state. The defaults make up `DEFAULT_CREATURE`. */
export const Creature = v.object({
  /** The creature's death rule, or "unmanaged" if it has none yet: see `isManaged`. */
  rule: v.optional(
    v.picklist(["unmanaged", "monster", ...SETTINGS["death-rule"].values]),
    "unmanaged",
  ),
  hp: v.optional(Integer, 0),
  /** 0 if the creature has no maximum HP. */
  maxHp: v.optional(NonNegativeInteger, 0),
  /** `maxHp` is 0 because it was reduced, as by Life Drain, and not because it is blank. */
  drained: v.optional(v.boolean(), false),
  tempHp: v.optional(NonNegativeInteger, 0),
  condition: v.optional(Condition, { kind: "up" }),
  prone: v.optional(v.boolean(), false),
  hasReaction: v.optional(v.boolean(), true),
  latestTurn: v.optional(v.nullable(LatestTurn), null),
  /**
   * The rest in progress, and who has reported it. A hit, a turn, a combat or elapsed time resets
   * it to null.
   */
  rest: v.optional(v.nullable(v.object({ long: v.boolean(), sources: v.array(RestSource) })), null),

  /** A death save was whispered or blind, so the rest of this knock-down is secret. */
  secret: v.optional(v.boolean(), false),
  /** A secret third save has killed or stabilized the hero, and the outcome is not public yet. */
  unrevealed: v.optional(v.boolean(), false),
  /** Set while blind saves hide that outcome from the hero's player, who is still asked to roll. */
  decoySave: v.optional(v.nullable(v.picklist(["not-due", "due"])), null),
  allowedSkill: v.optional(v.nullable(v.picklist(SKILL_NAMES)), null),
  carriedFailures: v.optional(createCountSchema(MAX_CARRIED_FAILURES), 0),
  knockDownCount: v.optional(NonNegativeInteger, 0),
  savesLost: v.optional(Integer, 0),
  hadLastStand: v.optional(v.boolean(), false),
  shield: v.optional(v.nullable(Shield), null),
  /** Unwielded shields that are damaged or custom, stored so that swapping repairs nothing. */
  stowedShields: v.optional(v.array(Shield), () => []),
  /** Suppresses the offer of a block after a hit on this creature. */
  offersMuted: v.optional(v.boolean(), false),
  // The GM's overrides of the sheet. With null, the sheet's value applies.
  isShieldRemoved: v.optional(v.boolean(), false),
  hasShieldProficiency: v.optional(v.nullable(v.boolean()), null),
  hasToolProficiency: v.optional(v.nullable(v.boolean()), null),
  role: v.optional(v.nullable(CreatureRole), null),
});
export type Creature = v.InferOutput<typeof Creature>;
export type DeathRuleName = Creature["rule"];

export const DEFAULT_CREATURE: Creature = v.getDefaults(Creature);

/** The stored form of a creature: only the fields that differ from `DEFAULT_CREATURE`. */
export const PackedCreature = v.partial(Creature);
export type PackedCreature = v.InferOutput<typeof PackedCreature>;

export const packCreature = (creature: Creature): PackedCreature =>
  getChangedFields(creature, DEFAULT_CREATURE);

export function unpackCreature(packed: PackedCreature = {}): Creature {
  return { ...DEFAULT_CREATURE, ...packed };
}

export function hasCondition({ condition }: Creature, ...kinds: Condition["kind"][]): boolean {
  return kinds.includes(condition.kind);
}

/** False until the script first stores state for the creature, and again after `!hk reset`. */
export const isManaged = ({ rule }: Creature): boolean => rule !== "unmanaged";

export const isHero = ({ rule }: Creature): boolean => rule !== "monster";

/** The wielded shield, if any, and `stowedShields`. */
export const getOwnedShields = ({ shield, stowedShields }: Creature): Shield[] =>
  shield ? [shield, ...stowedShields] : stowedShields;

export const getShieldDamage = ({ hp, maxHp, excessDamage = 0 }: Shield): number =>
  maxHp - hp + excessDamage;

export const hasKnockDownPenalty = ({ carriedFailures, knockDownCount }: Creature): boolean =>
  carriedFailures > 0 || knockDownCount > 0;

/** Whether a rest is in progress in which spending Hit Dice would clear a knock-down penalty. */
export const isAwaitingHitDice = (creature: Creature): boolean =>
  creature.rest !== null && hasKnockDownPenalty(creature);

/** Whether the creature is conscious, and neither Downed nor dead. */
export function canAct(creature: Creature): boolean {
  const isHpUnknown = creature.hp === 0 && creature.maxHp === 0;
  return hasCondition(creature, "up", "last-stand", "spent") && (creature.hp > 0 || isHpUnknown);
}

/**
 * Whether the creature is in a Last Stand or appears to its player to be dying. Only passing turns
 * can end those conditions.
 */
export const needsTurnsToResolve = (creature: Creature): boolean =>
  hasCondition(creature, "dying", "last-stand") || !!creature.decoySave;

export function isRollDue({ condition, decoySave }: Creature): boolean {
  if (decoySave) return decoySave === "due";
  if (condition.kind === "dying") return condition.due !== "no";
  return condition.kind === "downed" && condition.checkDue;
}

/** True for a Downed hero's check or an "immediate-save" save, and false for a turn's save. */
export function isRollDueAtOnce({ condition }: Creature): boolean {
  if (condition.kind === "dying") return condition.due === "at-once";
  return condition.kind === "downed" && condition.checkDue;
}

export function getLastStandTurnsLeft({ condition }: Creature): number {
  return condition.kind === "last-stand" ? Math.ceil(condition.seconds / TURN_SECONDS) : 0;
}

/**
 * Applies the delta `boxes - oldBase` to `newBase`, so that a tick always adds one box: an edit
 * from 1 to 2 replays on a base of 0 as 1.
 */
export function rebaseBoxCounts(
  boxes: BoxCounts,
  oldBase = EMPTY_BOXES,
  newBase = EMPTY_BOXES,
): BoxCounts {
  const rebaseCount = (kind: keyof BoxCounts): number =>
    Math.max(0, Math.min(3, newBase[kind] + boxes[kind] - oldBase[kind]));
  return { successes: rebaseCount("successes"), failures: rebaseCount("failures") };
}
