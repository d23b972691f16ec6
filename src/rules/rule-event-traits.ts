type RuleEventTrait =
  /** The event's card has a Fix button. */
  | "fix"
  /** A card with only such events has no Medicine, Stabilize or Resurrect button. */
  | "minor"
  /** The event's card shows the shield's statistics. */
  | "shield"
  /** The event discloses a save count, or that the hero is still rolling. Secret saves hide it. */
  | "count"
  /** The event depends on a death save's die. Blind saves hide it from the hero's player too. */
  | "die"
  /** The event may be the outcome of a third save, which is secret until it is revealed. */
  | "third-save"
  /**
   * The event is the outcome of a Constitution check, which is secret if the roll was whispered.
   */
  | "check";

/** Defines every event type. An event with no payload needs no other declaration. */
const TRAITS_BY_EVENT_TYPE = {
  absorbed: ["fix", "minor"],
  blocked: ["fix", "shield"],
  "knocked-down": ["fix"],
  damaged: ["fix"],
  healed: ["fix"],
  "stayed-up": ["fix"],
  bled: [],
  "bled-out": [],
  "hit-at-zero": ["fix", "minor", "count", "die"],
  rolled: ["fix", "count", "die"],
  medicine: ["fix"],
  "check-due": [],
  "roll-overtaken": ["fix", "count"],
  "check-reminder": [],
  "late-roll": ["count"],
  "no-longer-stable": [],
  "starts-with": ["count"],
  carries: ["count"],
  cleared: ["count"],
  "save-lost": ["count"],
  "wakes-in": ["count", "die"],
  "last-stand-turn": [],
  unconscious: ["check"],
  died: ["third-save"],
  "boxes-synced": ["die"],
  "boxes-reverted": ["minor"],
  rested: [],
  "time-passed": [],
  repaired: ["shield"],
  "wrong-number": ["fix"],
  halved: ["fix"],
  "same-attack": ["fix"],
  "not-repaired": ["shield"],
  equipped: ["shield"],
  allowed: [],
  set: ["count", "die"],
  corrected: ["fix"],
  "hp-synced": [],
  "temp-hp-synced": [],
  "ambiguous-edit": ["minor"],
  "rejected-changes-omitted": [],
  revealed: [],
  "invalid-text": ["minor"],
  "already-at-maximum": ["minor"],
  undone: ["fix"],
  "save-due": ["count"],
  "save-at-once": ["count"],
  conscious: ["check"],
  "downed-turn": ["minor"],
  "late-turn": [],
  stable: ["third-save"],
  "knocked-out": [],
  "got-up": ["fix"],
  waking: [],
  "waking-turn": [],
  awake: [],
  recovered: [],
  resurrected: [],
  raised: [],
  "last-stand": [],
  spent: [],
  fading: [],
  "dead-not-healed": ["fix"],
  "spent-not-healed": [],
  "still-dying": [],
  "check-still-due": [],
  "no-tracker": [],
  "check-unrolled": [],
  "no-benefits": [],
  "dead-cannot-rest": [],
  "needs-hit-dice": [],
  "still-downed": [],
  "never-down": [],
  "had-rested": ["fix"],
  "shield-destroyed": [],
  replayed: [],
  "damage-is-lower-bound": [],
  "downed-in-last-stand": [],
  "ambiguous-healing": ["minor"],
  "dying-again": [],
  "hit-of-unknown-size": [],
  "already-repaired": [],
  "same-roll": [],
  muted: [],
  unmuted: [],
  "rolled-blind": ["minor"],
  "already-over": ["minor", "die"],
  subtracted: ["fix"],
  reset: [],
} satisfies Record<string, RuleEventTrait[]>;

export type RuleEventType = keyof typeof TRAITS_BY_EVENT_TYPE;

export const hasEventTrait = (
  { type }: { type: RuleEventType },
  ...traits: RuleEventTrait[]
): boolean => TRAITS_BY_EVENT_TYPE[type].some((trait) => traits.includes(trait));
