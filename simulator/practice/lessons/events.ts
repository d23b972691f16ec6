// Classifies a user action. A step also checks the action's result.
import type { CreatureName, HeroName } from "../game/setup.ts";
import type { LessonEvent } from "./lesson.ts";

/** Whether the text, typed or sent by a button, matches the pattern `command` plus any flags. */
export const isCommandEvent = ({ text }: LessonEvent, command: string): boolean =>
  new RegExp(`^${command}( +--.*)?$`, "i").test(text);

/** Whether a reply has a button with one of `labels`. */
export const hasReplyButton = ({ replies }: LessonEvent, ...labels: string[]): boolean =>
  replies.some(({ buttons }) => buttons.some(({ label }) => labels.includes(label)));

const isBarEdit = ({ controlId }: LessonEvent): boolean => controlId.startsWith("bar");

export const getHpLoss = ({ before, after }: LessonEvent, hero: HeroName): number =>
  before[hero].hp - after[hero].hp;

export const isHitEvent = (event: LessonEvent, hero: HeroName): boolean =>
  (isBarEdit(event) || isCommandEvent(event, "!hk damage \\d+")) && getHpLoss(event, hero) > 0;

export const isHealEvent = (event: LessonEvent, hero: HeroName): boolean =>
  (isBarEdit(event) || isCommandEvent(event, "!hk heal \\d+")) && getHpLoss(event, hero) < 0;

export const isNextClick = ({ controlId }: LessonEvent): boolean => controlId === "next";

export const isTurnStartEvent = (event: LessonEvent, name: CreatureName): boolean =>
  isNextClick(event) && event.after.turnOrder[0]?.name === name;
