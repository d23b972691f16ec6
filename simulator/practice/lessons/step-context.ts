import type { ChatLogMessage } from "../../roll20/chat.ts";
import type { PracticeSession } from "../game/session.ts";
import type { LessonStepContext } from "./lesson.ts";
import type { GameSnapshot } from "./snapshot.ts";

export function createStepContext(
  { seats, creatures }: PracticeSession,
  snapshot: GameSnapshot,
  messages: ChatLogMessage[],
): LessonStepContext {
  const findTarget = (command: string) =>
    creatures.find(
      ({ character, token }) => command.includes(character.id) || command.includes(token.id),
    );
  const buttons = messages.flatMap((message) =>
    message.buttons.map((button) => ({
      ...button,
      seats: seats.filter(({ player }) => message.isVisibleTo(player)).map(({ name }) => name),
      target: findTarget(button.command)?.name,
    })),
  );
  return { ...snapshot, selected: seats[0].selected.map(({ name }) => name), buttons };
}
