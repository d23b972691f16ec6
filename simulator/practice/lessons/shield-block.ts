import { WOODEN_SHIELD } from "../game/setup.ts";
import {
  getHpLoss,
  hasReplyButton,
  isCommandEvent,
  isHitEvent,
  isTurnStartEvent,
} from "./events.ts";
import type { Lesson, LessonEvent, LessonStepContext, LessonTask } from "./lesson.ts";
import type { GameSnapshot } from "./snapshot.ts";
import { createBarTask, createChatButtonTask, createNextTurnTask } from "./tasks.ts";

const BLOCK_LABEL = "Shield block";

const getShieldHp = ({ Brann }: GameSnapshot): number => Brann.shield?.hp ?? 0;

const isBlockableHit = (event: LessonEvent): boolean =>
  isHitEvent(event, "Brann") && hasReplyButton(event, BLOCK_LABEL);

const createBlockTask = (context: LessonStepContext): LessonTask | undefined =>
  createChatButtonTask(context, { hero: "Brann", labels: [BLOCK_LABEL] });

const isBlock = (event: LessonEvent): boolean =>
  isCommandEvent(event, "!shieldblock") &&
  !event.after.Brann.reaction &&
  getHpLoss(event, "Brann") < 0;

function describeShield({ Brann: { shield } }: GameSnapshot): string {
  if (!shield?.hp) return "His shield is destroyed.";
  if (shield.hp === shield.maxHp) return "His shield is whole.";
  return `His shield is broken, at ${shield.hp} HP, but it still blocks.`;
}

export const SHIELD_BLOCK_LESSON: Lesson = {
  id: "shield-block",
  title: "Shield block",
  shortTitle: "Shield block",
  introduction:
    "You are the GM, and it is the ogre's turn. Brann has a wooden shield, with 12 HP and a Damage Reduction (DR) of 3.",
  heroes: ["Brann"],
  setup: {
    fields: { Brann: WOODEN_SHIELD },
    commands: [["!hk actions"]],
    tracker: ["Ogre", "Brann", "Sable"],
  },
  steps: [
    {
      getTask: () => createBarTask("The ogre hits.", "Brann", -12),
      // The shield must survive this block, because a later step blocks again.
      isComplete: (event) =>
        isBlockableHit(event) && getHpLoss(event, "Brann") < 2 * getShieldHp(event.after) + 3,
      describeOutcome: ({ after }) =>
        `Brann is down to ${after.Brann.hp} HP. You type damage as you always do, and HardKnocks whispers his player an offer to block the hit.`,
    },
    {
      getTask: createBlockTask,
      isComplete: (event) => isBlock(event) && getShieldHp(event.after) > 0,
      describeOutcome: ({ before, after }) =>
        `The DR comes off first, and Brann and the shield share what is left. The shield lost ${getShieldHp(before) - getShieldHp(after)} HP, and Brann's bar was put right, to ${after.Brann.hp}. That spent his reaction.`,
    },
    {
      getTask: () => createNextTurnTask("Brann's turn starts"),
      isComplete: (event) => isTurnStartEvent(event, "Brann") && event.after.Brann.reaction,
      describeOutcome: ({ after }) => `Brann has his reaction back. ${describeShield(after)}`,
    },
    {
      // The minimum damage that destroys the shield, however an odd remainder is rounded.
      getTask: (context) =>
        createBarTask(
          "He backs away, and the ogre strikes.",
          "Brann",
          -(2 * getShieldHp(context) + 4),
        ),
      isComplete: isBlockableHit,
      describeOutcome: ({ after }) =>
        `That leaves Brann with ${after.Brann.hp} HP, unless he blocks again.`,
    },
    {
      getTask: createBlockTask,
      isComplete: isBlock,
      describeOutcome: ({ after }) =>
        `Brann has ${after.Brann.hp} HP. ${describeShield(after)} A hero with the right tools mends a shield during a rest, unless the shield is destroyed.`,
    },
    {
      getTask: () => createBarTask("The ogre hits for 6, but your key sticks.", "Brann", -66),
      expectedConditions: { Brann: "dead" },
      isComplete: (event) => isHitEvent(event, "Brann") && hasReplyButton(event, "Fix"),
      describeOutcome: () =>
        "A typo has killed Brann. When a hit or a roll was wrong, Fix puts it right.",
    },
    {
      // The GM made the typo, and a player may need the GM's approval to revive a dead hero.
      getTask: (context) =>
        createChatButtonTask(context, { hero: "Brann", labels: ["Fix"], seat: "GM" }),
      isComplete: (event) =>
        event.seat === "GM" &&
        isCommandEvent(event, "!hk fix") &&
        hasReplyButton(event, "Wrong number"),
      describeOutcome: () =>
        "Fix whispers you the latest hit, with a button for each way to change it.",
    },
    {
      getTask: (context) =>
        createChatButtonTask(context, {
          hero: "Brann",
          labels: ["Wrong number"],
          seat: "GM",
          answer: 6,
        }),
      expectedConditions: { Brann: "up" },
      isComplete: (event) => isCommandEvent(event, "!hk correct"),
      describeOutcome: ({ after }) =>
        `Brann has ${after.Brann.hp} HP, and never died. Fix is also for Uncanny Dodge, Relentless Endurance and the like.`,
    },
  ],
};
