import type { HeroName } from "../game/setup.ts";
import {
  getHpLoss,
  hasReplyButton,
  isCommandEvent,
  isHitEvent,
  isNextClick,
  isTurnStartEvent,
} from "./events.ts";
import type { Lesson, LessonEvent, LessonStepContext, LessonTask } from "./lesson.ts";
import {
  createBarTask,
  createChatButtonTask,
  createNextTurnTask,
  createSendChatTask,
  createSheetButtonTask,
} from "./tasks.ts";

const FAILING_FACE = 4;

const isHitRequiringCheck = (event: LessonEvent, hero: HeroName): boolean =>
  isHitEvent(event, hero) && event.after[hero].rollDue;

const createCheckTask = (context: LessonStepContext, hero: HeroName): LessonTask | undefined =>
  createChatButtonTask(context, { hero, labels: ["Roll Constitution check"] });

const isConstitutionCheck = (event: LessonEvent, hero: HeroName): boolean =>
  isCommandEvent(event, "!deathsave") || event.controlId === `sheet ${hero} constitution check`;

const isRollBySable = ({ seat, controlId, text }: LessonEvent): boolean =>
  /^sheet Sable (attack|spell)/.test(controlId) ||
  (seat === "Sable's player" && /^\/r(oll)? /.test(text));

export const LAST_STAND_LESSON: Lesson = {
  id: "last-stand",
  title: "Death Saves & Last Stands",
  shortTitle: "Last Stand",
  introduction:
    "A hero has three Death Saves for the whole campaign, and loses one each time they go down and fail a check. They are the unticked boxes on the sheet, and Sable has none left.",
  heroes: ["Sable", "Brann"],
  setup: {
    fields: { Sable: { hit_dice: 2, lvl1_slots_expended: 0 } },
    commands: [["!hk actions"], ["!hk config death-rule last-stand"], ["!hk set saves 0", "Sable"]],
    tracker: ["Ogre", "Sable", "Brann"],
  },
  steps: [
    {
      getTask: ({ Sable }) => createBarTask("The ogre hits.", "Sable", -(Sable.hp + 4)),
      expectedConditions: { Sable: "downed" },
      isComplete: (event) => isHitRequiringCheck(event, "Sable"),
      describeOutcome: ({ after }) =>
        `HP can go below 0 here. At ${after.Sable.hp} HP, Sable is **Downed**, and must make a DC 12 Constitution check. A success would keep her conscious.`,
    },
    {
      getTask: (context) => createCheckTask(context, "Sable"),
      d20Faces: [FAILING_FACE],
      expectedConditions: { Sable: "last-stand" },
      isComplete: (event) => isConstitutionCheck(event, "Sable"),
      describeOutcome: () =>
        "She fails, with no Death Save to lose, so she makes her **Last Stand**. She gets up as if from a long rest, and has two turns to fight.",
    },
    {
      getTask: ({ Brann }) => createBarTask("The ogre swings at Brann.", "Brann", -(Brann.hp + 2)),
      expectedConditions: { Brann: "downed" },
      isComplete: (event) => isHitRequiringCheck(event, "Brann"),
      describeOutcome: ({ after }) =>
        `Brann is Downed, and must make the same check. Unlike Sable, he has ${after.Brann.saves} Death Saves left.`,
    },
    {
      getTask: (context) => createCheckTask(context, "Brann"),
      d20Faces: [FAILING_FACE],
      expectedConditions: { Brann: "dying" },
      isComplete: (event) =>
        isConstitutionCheck(event, "Brann") &&
        event.after.Brann.saves === event.before.Brann.saves - 1,
      describeOutcome: () =>
        "Brann fails, and loses a Death Save for good. He is unconscious and **bleeding**.",
    },
    {
      getTask: () => createNextTurnTask("Sable's turn starts"),
      isComplete: (event) => isTurnStartEvent(event, "Sable"),
      describeOutcome: () =>
        "In her Last Stand, Sable is dodging, her DCs are 30, and every die that she rolls counts as its highest face.",
    },
    {
      getTask: () => createSendChatTask("Sable strikes.", "Sable's player", "/roll 4d6+4"),
      isComplete: (event) => isRollBySable(event) && event.replies.length > 0,
      describeOutcome: () =>
        "Whatever the dice say, HardKnocks answers each of her rolls with its highest total. That goes for rolls in the chat and on her sheet.",
    },
    {
      getTask: () => createNextTurnTask("Brann's turn starts"),
      isComplete: (event) => isTurnStartEvent(event, "Brann") && getHpLoss(event, "Brann") > 0,
      describeOutcome: (event) =>
        `Brann bleeds 1d4 as each of his turns starts. The first time, he lost ${getHpLoss(event, "Brann")} HP. At -${event.after.Brann.maxHp} HP he would die. A DC 10 Medicine check would stop the bleeding.`,
    },
    {
      getTask: () => createNextTurnTask("Sable's second turn is over"),
      expectedConditions: { Sable: "spent" },
      isIntermediate: isNextClick,
      isComplete: (event) => isNextClick(event) && hasReplyButton(event, "Pass away"),
      describeOutcome: () => "Sable is **spent**: the AC on her sheet is 0, and nothing heals her.",
    },
    {
      getTask: () => createSheetButtonTask("Stones fall from the roof.", "Sable", "Dexterity save"),
      d20Faces: [19],
      isComplete: ({ controlId, replies }) =>
        controlId === "sheet Sable dexterity save" && replies.length > 0,
      describeOutcome: () => "While she is spent, every saving throw fails, whatever she rolls.",
    },
    {
      getTask: () => createNextTurnTask("Sable's turn starts"),
      expectedConditions: { Sable: "fading" },
      isIntermediate: isNextClick,
      isComplete: (event) => isTurnStartEvent(event, "Sable"),
      describeOutcome: () =>
        "Sable is **fading**: she cannot act or move, but she can speak. She dies within five minutes, and her player may choose the moment.",
    },
    {
      getTask: (context) =>
        createChatButtonTask(context, {
          narration: "She says her last words.",
          hero: "Sable",
          labels: ["Pass away"],
        }),
      expectedConditions: { Sable: "dead" },
      isComplete: (event) => isCommandEvent(event, "!deathsave passaway( yes)?"),
      describeOutcome: () =>
        "Sable is gone, and no magic brings back a hero who has made a Last Stand. If the click was a mistake, the GM has Undo.",
    },
  ],
};
