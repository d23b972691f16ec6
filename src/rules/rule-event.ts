import type { Action, RollType } from "./action.ts";
import type { BoxCounts, Creature, Shield, ShieldRepairViolation } from "./creature.ts";
import type { D20Roll } from "./dice/dice.ts";
import type { Skill } from "./initiative/skills.ts";
import type { RuleEventType } from "./rule-event-traits.ts";

export type DeathCause =
  "failures" | "massive" | "minus-maximum" | "drained" | "killed" | "passed-away" | "faded";

/** What an Undo or a Back has reverted. */
export interface UndoneAction {
  action: Action;
  /** Set if an amendment was reverted. `action` is then its first replayed action. */
  amendmentId?: string;
  /** A provisional first turn was reverted because another row is now on top. */
  isTopRowChanged?: boolean;
}

type EventWithPayload =
  | { type: "absorbed"; amount: number; absorbed: number }
  | { type: "blocked"; amount: number; dr: number; shield: number; wielder: number; taken: number }
  | { type: "knocked-down" | "damaged" | "healed" | "stayed-up"; amount: number; from: number }
  | { type: "bled"; amount: number; sides: number }
  | { type: "bled-out"; amount: number; turns: number }
  | { type: "hit-at-zero"; amount: number; failures: number }
  | { type: "rolled"; rollType: RollType; roll: D20Roll; dc: number; passed: boolean }
  | { type: "medicine"; helperName: string; roll: D20Roll; dc: number; passed: boolean }
  | { type: "check-due"; dc: number }
  | { type: "roll-overtaken"; rollType: RollType }
  | { type: "starts-with" | "carries" | "cleared" | "save-lost" | "wakes-in"; count: number }
  | { type: "last-stand-turn"; count: number }
  | { type: "unconscious"; sides: number }
  | { type: "died"; cause: DeathCause }
  | { type: "boxes-synced" | "boxes-reverted"; boxes: BoxCounts }
  | { type: "rested"; long: boolean; onSheet: boolean }
  | { type: "time-passed"; seconds: number }
  | { type: "repaired" | "wrong-number" | "halved" | "same-attack"; amount: number }
  | { type: "not-repaired"; violation: ShieldRepairViolation; tool: string }
  | { type: "equipped"; shield: Shield | null }
  | { type: "allowed"; skill: Skill }
  | { type: "set"; field: string; value: string }
  | { type: "corrected" | "hp-synced" | "temp-hp-synced"; from: number; to: number }
  | { type: "ambiguous-edit"; entryId: number; from: number; to: number; otherHp: number }
  | { type: "ambiguous-healing"; entryId: number; from: number; maxHp: number }
  | { type: "rejected-changes-omitted"; damage: number; healing: number }
  | { type: "revealed"; isDead: boolean }
  | { type: "invalid-text"; field: HpFieldName; text: string }
  | { type: "undone"; subject: UndoneAction; revertsLastStand: boolean; changedShield: boolean };

export type HpFieldName = keyof Pick<Creature, "hp" | "maxHp" | "tempHp">;

type EventWithoutPayload = { type: Exclude<RuleEventType, EventWithPayload["type"]> };

/**
 * An event's audience. "public" is the creature's usual audience, "private" is the GM and the
 * creature's player, and "player" and "gm" are one of those two.
 */
export type EventVisibility = "public" | "private" | "player" | "gm";

/** The reducer's output, which cards render. An action that emits no events gets no card. */
export type RuleEvent = (EventWithPayload | EventWithoutPayload) & {
  visibility?: Exclude<EventVisibility, "public">;
};

export const hasEvent = (events: readonly RuleEvent[], ...types: RuleEvent["type"][]): boolean =>
  events.some(({ type }) => types.includes(type));
