import { answerQueries } from "../../roll20/queries.ts";
import {
  type CreatureName,
  getPlayerSeatName,
  type HeroName,
  type SeatName,
} from "../game/setup.ts";
import type { LessonStepContext, LessonTask } from "./lesson.ts";

export function createBarTask(narration: string, hero: HeroName, hpDelta: number): LessonTask {
  const input = hpDelta > 0 ? `+${hpDelta}` : String(hpDelta);
  return {
    narration,
    text: `Click ${hero}'s bar, type **${input}** and press Enter.`,
    seats: ["GM", getPlayerSeatName(hero)],
    controlId: `bar ${hero}`,
    command: input,
    perform: (session) => session.typeInBar(session.getCreature(hero), input),
  };
}

interface ChatButtonQuery {
  narration?: string;
  /** The button must have one of these labels. */
  labels: string[];
  /** The hero that the button targets. */
  hero?: HeroName;
  /** The seat that clicks the button. Defaults to `hero`'s player, or to the GM with no `hero`. */
  seat?: SeatName;
  /** The answer to the button's roll query, if it has one. */
  answer?: number;
}

/** Returns a task to click the newest matching button, or `undefined` if there is none. */
export function createChatButtonTask(
  { buttons }: LessonStepContext,
  {
    narration,
    labels,
    hero,
    seat = hero ? getPlayerSeatName(hero) : "GM",
    answer,
  }: ChatButtonQuery,
): LessonTask | undefined {
  const button = buttons.findLast(
    ({ label, seats, target = hero }) =>
      labels.includes(label) && seats.includes(seat) && target === hero,
  );
  if (!button) return undefined;
  // A button with no `target` acts for whoever clicks it, so the GM cannot substitute.
  const canGmClick = button.target && button.seats.includes("GM");
  const command = answerQueries(button.command, () => answer?.toString());
  return {
    narration,
    text: `Click **${button.label}** in the chat${answer ? `, and type **${answer}**` : ""}.`,
    seats: canGmClick ? [seat, "GM"] : [seat],
    controlId: `chat ${button.command}`,
    command,
    perform: (session) => session.sendChat(command),
  };
}

export function createSheetButtonTask(
  narration: string,
  hero: HeroName,
  label: string,
): LessonTask {
  const button = label.toLowerCase();
  return {
    narration,
    text: `Click **${label}** on ${hero}'s sheet.`,
    seats: [getPlayerSeatName(hero), "GM"],
    controlId: `sheet ${hero} ${button}`,
    perform: (session) => session.clickSheet(session.getCreature(hero), button),
  };
}

export function createNextTurnTask(stopCondition: string): LessonTask {
  return {
    text: `Click **Next** on the tracker until ${stopCondition}.`,
    seats: ["GM"],
    controlId: "next",
    perform: (session) => session.operateTracker("next"),
  };
}

export function createCloseTrackerTask(narration: string): LessonTask {
  return {
    narration,
    text: "Click **Close** on the tracker.",
    seats: ["GM"],
    controlId: "close",
    perform: (session) => session.operateTracker("close"),
  };
}

export function createSendChatTask(narration: string, seat: SeatName, command: string): LessonTask {
  return {
    narration,
    text: `Send \`${command}\` in the chat.`,
    seats: [seat],
    controlId: "send",
    command,
    perform: (session) => session.sendChat(command),
  };
}

export function createTokenActionTask(label: string, command: string): LessonTask {
  return {
    text: `Now click the token action **${label}**.`,
    seats: ["GM"],
    controlId: `action ${command}`,
    command,
    perform: (session) => session.sendChat(command),
  };
}

/**
 * Returns `task` if the GM has selected only `name`, and otherwise a task to select that token.
 * Either one has `narration`.
 */
export function requireSelection(
  { selected }: LessonStepContext,
  narration: string,
  name: CreatureName,
  task: LessonTask,
): LessonTask {
  if (selected.join() === name) return { ...task, narration };
  return {
    narration,
    text: `Click the **${name}** token to select it.`,
    seats: ["GM"],
    controlId: `token ${name}`,
    perform: (session) => session.select([session.getCreature(name)]),
  };
}
