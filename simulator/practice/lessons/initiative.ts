import type { CreatureName } from "../game/setup.ts";
import { hasReplyButton, isCommandEvent } from "./events.ts";
import type { Lesson, LessonEvent } from "./lesson.ts";
import type { GameSnapshot } from "./snapshot.ts";
import {
  createChatButtonTask,
  createSendChatTask,
  createSheetButtonTask,
  createTokenActionTask,
  requireSelection,
} from "./tasks.ts";

/** Whether only `name` has gained a tracker row, and a reply mentions `skill`. */
function isInitiativeRoll(
  { before, after, replies }: LessonEvent,
  name: CreatureName,
  skill: string,
): boolean {
  const hasRow = ({ turnOrder }: GameSnapshot): boolean =>
    turnOrder.some((row) => row.name === name);
  return (
    !hasRow(before) &&
    hasRow(after) &&
    after.turnOrder.length === before.turnOrder.length + 1 &&
    replies.some(({ text }) => text.includes(skill))
  );
}

const allowsOnlySableStealth = ({ allowedSkills }: GameSnapshot): boolean =>
  allowedSkills.map(({ name, skill }) => `${name} ${skill}`).join() === "Sable stealth";

export const INITIATIVE_LESSON: Lesson = {
  id: "initiative",
  title: "Skill initiative",
  shortTitle: "Initiative",
  introduction:
    "An ogre rounds the corner. Under this rule, whoever notices first acts first: initiative is a Wisdom (Perception) check.",
  heroes: ["Brann", "Sable"],
  setup: { commands: [["!hk actions"]] },
  steps: [
    {
      getTask: () => createSendChatTask("", "GM", "!hk"),
      isIntermediate: (event) => isCommandEvent(event, "!hk init call"),
      isComplete: (event) =>
        isCommandEvent(event, "!hk( menu)?") && hasReplyButton(event, "Call for initiative"),
      describeOutcome: () =>
        "This is the GM's menu. To start a fight, the GM calls for initiative.",
    },
    {
      getTask: (context) => createChatButtonTask(context, { labels: ["Call for initiative"] }),
      isComplete: (event) =>
        isCommandEvent(event, "!hk init call") && hasReplyButton(event, "Roll initiative"),
      describeOutcome: () =>
        "Everyone sees the call. A player can answer with the call's button, or by rolling Perception on their sheet.",
    },
    {
      getTask: () => createSheetButtonTask("", "Brann", "Perception"),
      d20Faces: [12],
      isComplete: (event) => isInitiativeRoll(event, "Brann", "Perception"),
      describeOutcome: () => "Brann's Perception roll is his initiative, and he is on the tracker.",
    },
    {
      getTask: (context) =>
        requireSelection(
          context,
          "Sable is hiding, so the GM lets her use Stealth instead.",
          "Sable",
          createSendChatTask("", "GM", "!hk init allow stealth"),
        ),
      isComplete: (event) =>
        allowsOnlySableStealth(event.after) && hasReplyButton(event, "Roll initiative"),
      describeOutcome: () =>
        "Sable may use Stealth for one roll, and her player has a button for it.",
    },
    {
      getTask: (context) =>
        createChatButtonTask(context, { hero: "Sable", labels: ["Roll initiative"] }),
      d20Faces: [14],
      // A mention of Stealth is not sufficient: the card may report a roll of another skill.
      isComplete: (event) =>
        isInitiativeRoll(event, "Sable", "Stealth") &&
        !isInitiativeRoll(event, "Sable", "Perception"),
      describeOutcome: () =>
        "Sable's Stealth roll is her initiative. The GM rolls for the monsters.",
    },
    {
      getTask: (context) =>
        requireSelection(context, "", "Ogre", createTokenActionTask("Initiative", "!hk init")),
      d20Faces: [13],
      isComplete: (event) => isInitiativeRoll(event, "Ogre", "Perception"),
      describeOutcome: ({ after }) =>
        `The ogre rolled Perception too. The order is now ${after.turnOrder.map(({ name, total }) => `${name} ${total}`).join(", ")}.`,
    },
  ],
};
