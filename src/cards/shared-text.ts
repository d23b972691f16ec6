import type { RollType } from "../rules/action.ts";
import type { Skill } from "../rules/initiative/skills.ts";
import { renderRollQuery } from "./components.ts";

// Text that must be identical on several cards.

/** `name` is for use inside a sentence, and `title` at the start of one. */
export const ROLL_TYPE_LABELS: Record<RollType, { name: string; title: string }> = {
  "death-save": { name: "death save", title: "Death save" },
  constitution: { name: "Constitution check", title: "Constitution check" },
};

export const BONUS_QUERY = renderRollQuery("Bonus, such as 3 or 1d4");
export const DURATION_QUERY = renderRollQuery("How long, such as 30s, 10m or 2h");
export const MARKER_QUERY = renderRollQuery("Marker name, or none");

export const PUBLIC_SHEET_ROLL_WARNING =
  "A public roll shows its number to everyone, and no script can hide that. Use the button, or whisper the roll.";

export function formatSkillName(skill: Skill): string {
  return skill.replace(/_/g, " ").replace(/\b(?!of\b)[a-z]/g, (initial) => initial.toUpperCase());
}

/** The title of the reply to a request, by whether it was sent or the same one is waiting. */
export const REQUEST_STATUS_TITLES = {
  sent: "Asked the GM",
  waiting: "Already waiting for the GM",
};
