import {
  hasReplyButton,
  isCommandEvent,
  isHealEvent,
  isHitEvent,
  isTurnStartEvent,
} from "./events.ts";
import type { Lesson, LessonEvent } from "./lesson.ts";
import {
  createBarTask,
  createChatButtonTask,
  createCloseTrackerTask,
  createNextTurnTask,
  createSendChatTask,
} from "./tasks.ts";

const isDeathSave = (event: LessonEvent): boolean =>
  isCommandEvent(event, "!deathsave") || event.controlId === "sheet Brann death save";

const isRest = (event: LessonEvent): boolean =>
  isCommandEvent(event, "!hk (rest long|rest short|hit-dice)") ||
  /^sheet Brann (.* rest|hit die|hit_dice)/.test(event.controlId);

export const DEATH_SAVES_LESSON: Lesson = {
  id: "death-saves",
  title: "Additional death saves",
  shortTitle: "Death saves",
  introduction:
    "In plain 5e, a hero can drop and get up all day at no cost. Under this rule, each fall makes the next more dangerous. Brann is down to 9 HP.",
  heroes: ["Brann"],
  setup: {
    // The script detects a rest on the sheet from `hit_dice`, so Brann can both spend and regain
    // one.
    fields: { Brann: { hp: 9, hit_dice: 2 } },
    commands: [["!hk actions"]],
    tracker: ["Ogre", "Brann", "Sable"],
  },
  steps: [
    {
      getTask: ({ Brann }) => createBarTask("The ogre hits.", "Brann", -(Brann.hp + 3)),
      expectedConditions: { Brann: "dying" },
      isComplete: (event) => isHitEvent(event, "Brann"),
      describeOutcome: () => "Brann's HP stops at 0. He is dying, and his token shows it.",
    },
    {
      getTask: () => createNextTurnTask("Brann's turn starts"),
      isComplete: (event) =>
        isTurnStartEvent(event, "Brann") && hasReplyButton(event, "Roll death save"),
      describeOutcome: () =>
        "A death save is due, so his player gets a button for it. The Death save button on his sheet works too.",
    },
    {
      getTask: (context) =>
        createChatButtonTask(context, { hero: "Brann", labels: ["Roll death save"] }),
      d20Faces: [13],
      isComplete: (event) => isDeathSave(event) && event.after.Brann.successes === 1,
      describeOutcome: () =>
        "One success, and his sheet keeps the count. So far, this is plain 5e.",
    },
    {
      getTask: () => createBarTask("Sable heals him.", "Brann", 8),
      expectedConditions: { Brann: "up" },
      isComplete: (event) => isHealEvent(event, "Brann") && event.after.Brann.carried === 1,
      describeOutcome: () =>
        "Brann is up. Here is the new rule: for coming back from 0 HP, he now **carries one failure**.",
    },
    {
      getTask: ({ Brann }) => createBarTask("The ogre hits again.", "Brann", -(Brann.hp + 2)),
      expectedConditions: { Brann: "dying" },
      isComplete: (event) => isHitEvent(event, "Brann") && event.after.Brann.failures === 1,
      describeOutcome: () => "He has rolled nothing yet, and already **a failure is ticked**.",
    },
    {
      getTask: () => createBarTask("Sable heals him again.", "Brann", 8),
      expectedConditions: { Brann: "up" },
      isComplete: (event) => isHealEvent(event, "Brann") && event.after.Brann.carried === 2,
      describeOutcome: () =>
        "Now he carries two, the most there can be. Next time, one failed save kills him. From his fourth fall on, he would also roll a save as he drops.",
    },
    {
      getTask: () => createCloseTrackerTask("The ogre flees."),
      isComplete: ({ controlId }) => controlId === "close" || controlId === "clear",
      describeOutcome: () =>
        "The fight is over: closing the tracker ends one, and so does clearing it.",
    },
    {
      getTask: () => createSendChatTask("The party makes camp.", "Brann's player", "!hk"),
      isComplete: (event) =>
        event.seat === "Brann's player" &&
        isCommandEvent(event, "!hk( menu)?") &&
        hasReplyButton(event, "Long rest"),
      describeOutcome: () => "This is a player's menu. Its rests are only for that player's hero.",
    },
    {
      getTask: (context) => createChatButtonTask(context, { hero: "Brann", labels: ["Long rest"] }),
      isComplete: (event) => isRest(event) && event.after.Brann.carried === 0,
      describeOutcome: () =>
        "Brann carries nothing now. A long rest clears carried failures, as does a short rest in which he spends Hit Dice. A rest on his sheet counts too, but only if he spends or regains Hit Dice in it.",
    },
  ],
};
