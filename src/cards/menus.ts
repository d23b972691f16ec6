import { getActiveDeathRule } from "../rules/death-rule-registry.ts";
import { hasSecretSaves } from "../rules/display/secrets.ts";
import { getCreatureStatus } from "../rules/display/status.ts";
import { SKILL_NAMES } from "../rules/initiative/skills.ts";
import { isSettingInEffect } from "../rules/setting-scopes.ts";
import {
  MARKER_NAMES,
  type MarkerName,
  SETTING_KEYS,
  SETTINGS,
  type Settings,
} from "../rules/settings.ts";
import { pluralize } from "../util/text.ts";
import { ReusableButtonsHtml } from "./button-nonces.ts";
import {
  renderBold,
  renderButton,
  renderButtonRow,
  renderLine,
  renderListItem,
  renderPanel,
  renderRollQuery,
  renderSmallText,
} from "./components.ts";
import { html, type Html, type HtmlContent } from "./html.ts";
import { explainDeathRule } from "./rule-explanations.ts";
import {
  formatSettingRange,
  MARKER_DESCRIPTIONS,
  SETTING_DESCRIPTIONS,
} from "./setting-descriptions.ts";
import { DURATION_QUERY, formatSkillName, MARKER_QUERY, ROLL_TYPE_LABELS } from "./shared-text.ts";
import type { CreatureView } from "./view-models.ts";

const SKILL_QUERY = renderRollQuery("Skill", ...SKILL_NAMES.map(formatSkillName));

function renderPlayerMenuButtons(settings: Settings): HtmlContent {
  const { saves } = getActiveDeathRule(settings);
  return renderButtonRow(
    renderButton("Fix", "!hk fix", { isPrimary: true }),
    !!saves && renderButton(ROLL_TYPE_LABELS[saves.rollType].title, "!deathsave"),
    settings["shield-block"] === "on" && renderButton("Shield block", "!shieldblock"),
    settings.initiative === "on" && [
      renderButton("Initiative", "!hk init"),
      renderButton("Other skill", html`!hk init ${SKILL_QUERY}`),
    ],
    renderButton("Short rest", "!hk rest short"),
    renderButton("Long rest", "!hk rest long"),
    renderButton("Status", "!hk status"),
    renderButton("Help", "!hk help"),
  );
}

/** Omits actions such as Stabilize or a block, which are on a creature's Fix and Status cards. */
function renderGmMenuButtons(settings: Settings): HtmlContent {
  const renderGroup = (title: string, ...buttons: HtmlContent[]): HtmlContent =>
    buttons.some(Boolean) && [renderLine(renderBold(title)), renderButtonRow(...buttons)];
  return [
    renderButtonRow(
      renderButton("Fix", "!hk fix", { isPrimary: true }),
      renderButton("Undo", "!hk undo"),
      renderButton("Damage", html`!hk damage ${renderRollQuery("Damage")}`),
      renderButton("Heal", html`!hk heal ${renderRollQuery("Healing")}`),
      renderButton("Status", "!hk status"),
    ),
    renderGroup(
      "To start a fight",
      settings.initiative === "on" && [
        renderButton("Call for initiative", "!hk init call"),
        renderButton("Initiative", "!hk init"),
        renderButton("Group initiative", "!hk init --group"),
        renderButton("Allow a skill", html`!hk init allow ${SKILL_QUERY}`),
      ],
    ),
    renderGroup(
      "For the party",
      renderButton("Short rest", "!hk rest short --party"),
      renderButton("Long rest", "!hk rest long --party"),
      renderButton("Pass time", html`!hk time ${DURATION_QUERY}`),
    ),
    renderGroup(
      "For the game",
      renderButton("Settings", "!hk settings"),
      renderButton("Help", "!hk help"),
    ),
  ];
}

export function renderMainMenu(settings: Settings, { isGm }: { isGm: boolean }): Html {
  const body = [
    renderSmallText("Select a token, then choose."),
    isGm ? renderGmMenuButtons(settings) : renderPlayerMenuButtons(settings),
  ];
  return new ReusableButtonsHtml(renderPanel("HardKnocks", body).markup);
}

/** Renders the value buttons of `key`. The current value has a tick as well as a colour. */
function renderSettingChoices(key: (typeof SETTING_KEYS)[number], settings: Settings): HtmlContent {
  const range = formatSettingRange(key);
  if (range)
    return renderButton(
      `${settings[key]} (change)`,
      html`!hk config ${key} ${renderRollQuery(`${key}, ${range}`, settings[key])}`,
      { isPrimary: true },
    );
  const values: string[] = [...SETTINGS[key].values];
  if (values.every((value) => Number(value) >= 0)) values.sort();
  return renderButtonRow(
    values.map((value) => {
      const isSelected = value === settings[key];
      return renderButton(isSelected ? `\u2713 ${value}` : value, `!hk config ${key} ${value}`, {
        isPrimary: isSelected,
      });
    }),
  );
}

export function renderSettingRow(key: keyof Settings, settings: Settings): Html {
  const settingKey = SETTING_KEYS.find((candidate) => candidate === key);
  if (settingKey)
    return renderListItem([
      renderBold(key),
      renderSmallText(SETTING_DESCRIPTIONS[settingKey]),
      renderSettingChoices(settingKey, settings),
    ]);
  const command = html`!hk config ${key} ${MARKER_QUERY}`;
  return renderListItem([
    renderBold(key),
    renderSmallText(MARKER_DESCRIPTIONS[key.slice("marker-".length) as MarkerName]),
    renderButton(settings[key], command),
  ]);
}

export function renderSettingsMenu(settings: Settings): Html {
  const keys = SETTING_KEYS.filter((key) => isSettingInEffect(key, settings));
  const rows = keys.map((key) => renderSettingRow(key, settings));
  const othersLine = renderLine([
    "Settings of the rules that are off: ",
    renderButton("Other settings", "!hk config others"),
  ]);
  const markersLine = renderLine([
    renderBold("marker-NAME "),
    renderButton("Markers", "!hk config markers"),
  ]);
  const maintenanceButtons = renderButtonRow(
    renderButton("Check", "!hk check"),
    renderButton("Token actions", "!hk actions"),
    renderButton("Backup", "!hk backup"),
  );
  return new ReusableButtonsHtml(
    renderPanel("Settings", [rows, othersLine, markersLine, maintenanceButtons]).markup,
  );
}

export function renderOtherSettingsMenu(settings: Settings): Html {
  const keys = SETTING_KEYS.filter((key) => !isSettingInEffect(key, settings));
  const rows = keys.map((key) => renderSettingRow(key, settings));
  const note = renderLine("These have no effect until their rule is on.");
  return new ReusableButtonsHtml(renderPanel("Other settings", [note, rows]).markup);
}

export function renderMarkersMenu(settings: Settings): Html {
  const rows = MARKER_NAMES.map((name) => renderSettingRow(`marker-${name}`, settings));
  return renderPanel("Markers", rows);
}

/** Explains why the "last-stand" rule ticks death save boxes at full HP. */
export function renderBoxesExplanation(party: CreatureView[], settings: Settings): Html {
  const text =
    "The death save boxes on the sheets now count Death Saves: each unticked box is one. A ticked box is no failure.";
  const renderPoolLine = ({ name, creature }: CreatureView): HtmlContent =>
    !hasSecretSaves(creature, settings) &&
    renderLine([
      renderBold(name),
      `: ${pluralize(getCreatureStatus(creature, settings).saves, "Death Save")}`,
    ]);
  return renderPanel(explainDeathRule(settings).title, [
    renderLine(text),
    party.map(renderPoolLine),
  ]);
}

export interface CheckFinding {
  problem: string;
  fix?: HtmlContent;
}

const MAX_FINDINGS = 20;

export function renderCheckPanel(findings: CheckFinding[]): Html {
  if (!findings.length)
    return renderPanel("Check", renderLine("Nothing wrong was found in this game."), "good");
  const rows = findings
    .slice(0, MAX_FINDINGS)
    .map(({ problem, fix }) => renderListItem([problem, renderButtonRow(fix)]));
  const truncationNote =
    findings.length > MAX_FINDINGS &&
    renderSmallText("Check again for the rest once these are mended.");
  return renderPanel("Check", [rows, truncationNote], "warning", `${findings.length} to look at`);
}

export function renderWelcomePanel(settings: Settings): Html {
  return renderPanel("Welcome to HardKnocks", [
    renderLine("It is running: type damage into a bar as you always do."),
    renderListItem([
      renderBold("1. Choose the death rule"),
      SETTINGS["death-rule"].values.map((rule) =>
        renderSmallText(`${rule}: ${explainDeathRule(settings, rule).summary}.`),
      ),
      renderSettingChoices("death-rule", settings),
    ]),
    renderListItem([
      renderBold("2. Give players their buttons"),
      renderSmallText("Buttons on every token: the menu, Fix, and one for each rule that is on."),
      renderButton("Add token actions", "!hk actions", { isPrimary: true }),
    ]),
    renderBold("3. Play"),
    renderSmallText(
      "To begin a fight, click Call for initiative in the menu. To end it, close the turn tracker.",
    ),
    renderSmallText("Type !hk for the menu. The handout Help: HardKnocks explains the rules."),
    renderButtonRow(renderButton("Menu", "!hk menu"), renderButton("Settings", "!hk settings")),
  ]);
}
