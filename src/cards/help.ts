import { getActiveDeathRule } from "../rules/death-rule-registry.ts";
import { MARKER_NAMES, type MarkerName, type Settings } from "../rules/settings.ts";
import { SHIELD_BONUS_PER_PLUS, SHIELD_PRESETS } from "../rules/shield-block/shield.ts";
import {
  renderBold,
  renderButton,
  renderButtonRow,
  renderListItem,
  renderPanel,
  renderSmallText,
} from "./components.ts";
import { type Html, html } from "./html.ts";
import { explainDeathRule } from "./rule-explanations.ts";
import { MARKER_DESCRIPTIONS } from "./setting-descriptions.ts";
import { PUBLIC_SHEET_ROLL_WARNING } from "./shared-text.ts";

export interface HelpGroup {
  title: string;
  entries: { name: string; usage: string; requiredRole: string; description: string }[];
}

const renderHelpRows = (entries: HelpGroup["entries"]): Html[] =>
  entries.map(({ usage, requiredRole, description }) =>
    renderListItem([
      renderBold(usage.replace(/\|/g, " | ")),
      renderSmallText(requiredRole === "GM" ? `GM. ${description}` : description),
    ]),
  );

/** Shows each command without its optional arguments, which its later sentences describe. */
export function renderBasicHelpPanel(groups: HelpGroup[]): Html {
  const entries = groups
    .flatMap((group) => group.entries)
    .map((entry) => ({
      ...entry,
      usage: entry.name,
      description: entry.description.split(". ")[0]!,
    }));
  return renderPanel("Help", [
    renderHelpRows(entries),
    renderButtonRow(renderButton("All commands", "!hk help all")),
  ]);
}

export function renderHelpPanels(groups: HelpGroup[]): Html[] {
  const footnote = renderSmallText(
    "A command acts on the selected tokens, or else on your one character that it fits. The handout Help: HardKnocks explains the rules in force.",
  );
  return [
    ...groups.map((group) => renderPanel(group.title, renderHelpRows(group.entries))),
    renderPanel("More", footnote),
  ];
}

function getActiveMarkerNames(settings: Settings): MarkerName[] {
  const rule = getActiveDeathRule(settings);
  const activeNames: MarkerName[] = [
    "dead",
    ...rule.markerNames,
    ...(rule.saves ? (["unconscious", "stable", "prone"] as const) : []),
    ...(settings["shield-block"] === "on" ? (["shield-broken", "shield-destroyed"] as const) : []),
  ];
  return MARKER_NAMES.filter(
    (name) => activeNames.includes(name) && settings[`marker-${name}`] !== "none",
  );
}

const GM_APPROVAL_EXPLANATION =
  "Fix and the block are yours until your next turn ends or you roll another death save. After that, your click asks the GM. So does a Fix that would bring you back from the dead, or undo a lasting loss.";

const SECRET_SAVES_EXPLANATION = `Results and counts are between you and the GM. ${PUBLIC_SHEET_ROLL_WARNING}`;
const BLIND_SAVES_EXPLANATION =
  "Death saves are blind: only the GM sees their results. A roll on your sheet shows its number, and counts all the same.";

/** Returns the paragraphs on how saves and checks are rolled under `settings`. */
function explainRolls(settings: Settings): string[] {
  const rollMethod =
    settings.rolls === "auto"
      ? "The script rolls your saves and checks for you."
      : "Roll with the button that you are whispered, or on your sheet.";
  if (settings["secret-saves"] === "off") return [rollMethod];
  const isBlind =
    settings["secret-saves"] === "blind" &&
    getActiveDeathRule(settings).saves?.rollType === "death-save";
  return [rollMethod, isBlind ? BLIND_SAVES_EXPLANATION : SECRET_SAVES_EXPLANATION];
}

function renderSection(heading: string, paragraphs: string[]): Html {
  return html`<h2>${heading}</h2>${paragraphs.map((paragraph) => html`<p>${paragraph}</p>`)}`;
}

function renderTable(rows: string[][]): Html {
  const renderRow = (cells: string[]): Html =>
    html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;
  return html`<table>${rows.map(renderRow)}</table>`;
}

/** Renders the journal handout: the active rules, their markers and the commands. */
export function renderHelpHandout(settings: Settings, groups: HelpGroup[]): Html {
  const { title, paragraphs } = explainDeathRule(settings);

  const { wood, metal } = SHIELD_PRESETS;

  return html`${[
    html`<p>Type damage into the bar and click the buttons that come to you in chat. Type <b>!hk</b> for a menu. HardKnocks rewrites this handout when a setting changes.</p>`,
    renderSection(title, [
      ...paragraphs,
      ...(getActiveDeathRule(settings).saves ? explainRolls(settings) : []),
    ]),
    renderSection("Putting things right", [
      "Fix, on a card or in the menu, shows your latest hit or roll, and what each button would make of it.",
      ...(getActiveDeathRule(settings).saves ? [GM_APPROVAL_EXPLANATION] : []),
    ]),
    settings["shield-block"] === "on" &&
      renderSection("Shield block", [
        `When an attack by someone you can see hits you, use your reaction to block, even after the damage has been typed. The shield's Damage Reduction (DR) comes off first, and you and the shield share the rest; the ${settings["odd-point"]} takes an odd point.`,
        settings["block-offers"] === "off"
          ? "To block, click Shield block in the menu, or type !shieldblock."
          : "After a hit you are whispered a Shield block button.",
        `Wood has DR ${wood.dr} and ${wood.hp} HP, metal DR ${metal.dr} and ${metal.hp} HP. Each plus of a magic shield adds ${SHIELD_BONUS_PER_PLUS.dr} DR and ${SHIELD_BONUS_PER_PLUS.hp} HP. At 0 HP a shield is destroyed.`,
        `With the right tool proficiency, a rest mends twice your proficiency bonus. For a smith or Mending, click Status, then Shield, then Repair.`,
      ]),
    settings.initiative === "on" &&
      renderSection("Initiative", [
        "Initiative is a Wisdom (Perception) check. The GM may allow another skill, such as Stealth for an ambush.",
      ]),
    renderSection("Markers", []),
    renderTable(
      getActiveMarkerNames(settings).map((name) => [
        settings[`marker-${name}`],
        MARKER_DESCRIPTIONS[name],
      ]),
    ),
    renderSection("Commands", []),
    groups.map((group) => [
      html`<h3>${group.title}</h3>`,
      renderTable(
        group.entries.map(({ usage, requiredRole, description }) => [
          usage,
          requiredRole,
          description,
        ]),
      ),
    ]),
    html`<p>The rules come from "Pathfinder Mechanics for D&amp;D 5e" by VaranSL and from "Death Saves &amp; Last Stands" v1.3. Where they are silent, the rulings are HardKnocks' own.</p>`,
  ]}`;
}
