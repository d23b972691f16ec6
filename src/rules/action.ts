import * as v from "valibot";
import {
  BoxCounts,
  CreatureRole,
  Integer,
  NonNegativeInteger,
  PackedCreature,
  RestSource,
  Shield,
} from "./creature.ts";
import { D20Roll } from "./dice/dice.ts";
import { SKILL_NAMES } from "./initiative/skills.ts";

/** The roll that a hero makes when down. */
const RollType = v.picklist(["death-save", "constitution"]);
export type RollType = v.InferOutput<typeof RollType>;
export const isRollType = (value: unknown): value is RollType => v.is(RollType, value);

/** The HP bar's value before and after a manual edit. */
const TypedChange = v.object({ from: Integer, to: Integer });
export type TypedChange = v.InferOutput<typeof TypedChange>;

const ShieldBlockOptions = v.object({
  resist: v.boolean(),
  spendsReaction: v.boolean(),
  forced: v.boolean(),
});
export type ShieldBlockOptions = v.InferOutput<typeof ShieldBlockOptions>;

/** The result of a hit that would have been a knock-down: 1 HP, or stable at 0 HP. */
const SurvivalKind = v.picklist(["stay-up", "knock-out"]);
export type SurvivalKind = v.InferOutput<typeof SurvivalKind>;

export const COUNT_NAMES = ["saves", "carried", "successes", "failures"] as const;
export type CountName = (typeof COUNT_NAMES)[number];

/** The reducer's input. Actions are stored in history entries, so that they can be replayed. */
export const Action = v.variant("type", [
  v.object({
    type: v.literal("damage"),
    amount: NonNegativeInteger,
    critical: v.optional(v.boolean()),
    block: v.optional(ShieldBlockOptions),
    isHalved: v.optional(v.boolean()),
    /** Same attack merged a halved hit with an unhalved one, and `amount` is their net total. */
    isPartlyHalved: v.optional(v.boolean()),
    /**
     * The hit left a bar or sheet at exactly 0, where users and tools clamp HP, so the real damage
     * may exceed `amount`.
     */
    isLowerBound: v.optional(v.boolean()),
    survival: v.optional(SurvivalKind),
    /** An unrecorded rest preceded the hit and cleared `carriedFailures`. */
    hadRested: v.optional(v.boolean()),
    typed: v.optional(TypedChange),
    /** A user lowered the temporary HP manually, and `amount` includes that reduction. */
    includesTempHp: v.optional(v.boolean()),
  }),
  v.object({
    type: v.literal("heal"),
    amount: NonNegativeInteger,
    typed: v.optional(TypedChange),
    /** The healing does not stop at `maxHp`. */
    isOverheal: v.optional(v.boolean()),
  }),
  v.object({ type: v.literal("roll"), rollType: RollType, roll: D20Roll }),
  v.object({
    type: v.literal("medicine"),
    roll: D20Roll,
    /** The helper's name, in the form that the card may display. */
    helperName: v.string(),
    helperId: v.optional(v.string()),
  }),
  v.object({ type: v.literal("resurrect"), hp: NonNegativeInteger }),
  v.object({ type: v.literal("time"), seconds: NonNegativeInteger }),
  v.object({
    type: v.literal("rest"),
    long: v.boolean(),
    hitDice: v.boolean(),
    sources: v.array(RestSource),
  }),
  v.object({
    type: v.literal("start-turn"),
    turnId: NonNegativeInteger,
    /** This turn's death save was rolled before it began. */
    hasSaved: v.optional(v.boolean()),
  }),
  v.object({ type: v.literal("boxes"), boxes: BoxCounts, accepted: v.boolean() }),
  v.object({ type: v.literal("equip"), shield: v.nullable(Shield) }),
  v.object({ type: v.literal("allow"), skill: v.nullable(v.picklist(SKILL_NAMES)) }),
  v.object({
    type: v.literal("set"),
    field: v.picklist(["hp", "shield-hp", ...COUNT_NAMES]),
    value: Integer,
  }),
  v.object({
    type: v.literal("set-proficiency"),
    field: v.picklist(["proficient", "tools"]),
    value: v.boolean(),
  }),
  v.object({ type: v.literal("set-role"), role: CreatureRole }),
  // Values that changed on the sheet or bar and are neither damage nor healing.
  v.object({
    type: v.literal("sync-values"),
    hp: v.optional(Integer),
    maxHp: v.optional(NonNegativeInteger),
    drained: v.optional(v.boolean()),
    tempHp: v.optional(NonNegativeInteger),
  }),
  // The shared fields that changed on another of the hero's unlinked tokens.
  v.object({ type: v.literal("sync-shared"), previous: PackedCreature, current: PackedCreature }),
  // The values of the bar and sheet at start-up, after an outage of the script.
  v.object({
    type: v.literal("sync-after-outage"),
    hp: Integer,
    maxHp: NonNegativeInteger,
    tempHp: NonNegativeInteger,
    boxes: v.optional(BoxCounts),
  }),
  v.object({
    type: v.picklist([
      "stabilize",
      "kill",
      "pass-away",
      "end-turn",
      "end-combat",
      "play-out",
      "stand-up",
      "reveal",
      "hit-dice",
      "repair",
      "repair-whole",
      "mute-offers",
      "reset",
    ]),
  }),
]);
export type Action = v.InferOutput<typeof Action>;
export type ActionOf<Type extends Action["type"]> = Extract<Action, { type: Type }>;
export type DamageAction = ActionOf<"damage">;
