import type { D20Roll } from "../rules/dice/dice.ts";
import type { Skill } from "../rules/initiative/skills.ts";
import {
  type PanelTone,
  renderBold,
  renderCard,
  renderLine,
  renderPanel,
  renderRollBreakdown,
} from "./components.ts";
import { html, type Html } from "./html.ts";
import { formatSkillName } from "./shared-text.ts";

export const SANDBOX_WARNING =
  "This game runs Mod sandbox 1.0, which cannot read the D&D 2024 sheet, so those characters are left alone. " +
  "On the game's Mod (API) Scripts page, switch the sandbox to 1.5 (once called Experimental) and restart it.";

export const BROKEN_TRACKER_TEXT =
  "The turn order is broken: it is not a list of rows. Clear the turn tracker, then try again.";

export const CLOSED_TRACKER_TEXT =
  "The turn tracker's rows are moving, but Roll20 reports it as closed, so no turns are being counted. Open the tracker. If it is open already, type !hk turn for each turn of a hero who is down.";

export const FIRST_ROLL_STANDS_TEXT =
  "has rolled initiative already, and that first roll stands. To roll again, type !hk init.";

export const NOT_BLIND_TEXT = "You have seen the number of that roll. It counts all the same.";

/** Renders a complete message for the GM about the script itself. */
export const renderGmAlert = (title: string, tone: PanelTone, ...texts: string[]): string =>
  renderCard(renderPanel(title, texts.map(renderLine), tone)).markup;

export function renderErrorCard(error: unknown): string {
  const text =
    "That action failed, and its creatures are as they were. The next one will work; the Mod console has the details.";
  return renderGmAlert("HardKnocks hit a fault", "danger", text, String(error).slice(0, 200));
}

export const INSTALLED_TWICE_CARD = renderGmAlert(
  "Installed twice",
  "warning",
  "HardKnocks is installed twice, and one copy has stood down. Delete one on the game's Mod (API) Scripts page.",
);

/** `allowedSkill` is the skill that the GM allowed for this roll. */
export function renderInitiativeLine(
  name: string,
  skill: Skill,
  roll: D20Roll,
  replacedTotal?: number,
  allowedSkill?: Skill | null,
): Html {
  const replacementNote = replacedTotal !== undefined && `, which replaces ${replacedTotal}`;
  const allowanceNote =
    !!allowedSkill &&
    allowedSkill !== skill &&
    `. The allowance to roll ${formatSkillName(allowedSkill)} is spent.`;
  return html`${renderBold(name)}, ${formatSkillName(skill)}: ${renderRollBreakdown(roll)}${replacementNote}${allowanceNote}`;
}

/** Each completes "The backup is ". */
export const BACKUP_READ_FAILURE_TEXTS = {
  "newer-version": "from a newer HardKnocks",
  damaged: "damaged",
  timeout: "still on its way from Roll20",
};
