import { type Condition, getLastStandTurnsLeft, hasCondition } from "../rules/creature.ts";
import { getDeathRule, hasBlindSaves } from "../rules/death-rule-registry.ts";
import {
  getApparentCreature,
  getPublicCreature,
  hasSecretSaves,
} from "../rules/display/secrets.ts";
import { pluralize } from "../util/text.ts";
import {
  formatDuration,
  type PanelTone,
  renderLine,
  renderPanel,
  renderSmallText,
} from "./components.ts";
import { html, type Html, type HtmlContent, joinHtml } from "./html.ts";
import type { CreatureView, ReaderRole } from "./view-models.ts";

// The HP, counts and shield in the footer of every creature panel.

const CONDITION_STYLES: Record<Condition["kind"], [label: string, tone: PanelTone]> = {
  up: ["Up", "good"],
  dying: ["Dying", "danger"],
  stable: ["Stable", "warning"],
  downed: ["Downed", "warning"],
  waking: ["Waking", "warning"],
  "last-stand": ["Last Stand", "glory"],
  spent: ["Spent", "dead"],
  fading: ["Fading", "dead"],
  dead: ["Dead", "dead"],
};

export const formatCondition = ({ creature }: CreatureView): string =>
  CONDITION_STYLES[creature.condition.kind][0];

export function formatHp({ creature: { hp, maxHp, tempHp } }: CreatureView): string {
  const maxHpSuffix = maxHp ? `/${maxHp}` : "";
  const tempHpSuffix = tempHp ? ` + ${tempHp} temporary` : "";
  return `HP ${hp}${maxHpSuffix}${tempHpSuffix}`;
}

/** Removes from `view` the secrets that `reader` may not see. */
export function redactViewForReader(
  view: CreatureView,
  reader: ReaderRole,
): { view: CreatureView; showCounts: boolean } {
  const { creature, settings } = view;
  if (reader === "other")
    return {
      view: { ...view, creature: getPublicCreature(creature, settings) },
      showCounts: !hasSecretSaves(creature, settings) && !creature.unrevealed,
    };
  if (reader === "controller" && hasBlindSaves(creature, settings))
    return { view: { ...view, creature: getApparentCreature(creature) }, showCounts: false };
  return { view, showCounts: true };
}

/** Selects what a summary shows besides the HP. */
interface SummaryOptions {
  showCounts: boolean;
  showShield: boolean;
  /** Shows the time until a stable creature wakes. Applies only with `showCounts`. */
  showWakeTime: boolean;
}

/** Omits successes and failures, which `renderDeathSaveTally` puts on a separate line. */
function formatCounts(
  { creature, settings }: CreatureView,
  { showWakeTime }: SummaryOptions,
): HtmlContent[] {
  const { condition } = creature;
  const { saves, carried = 0 } = getDeathRule(creature).getCounts(creature, settings);
  return [
    saves !== undefined && `Death Saves ${saves}`,
    carried > 0 && !hasCondition(creature, "dying") && `Carried failures ${carried}`,
    showWakeTime && condition.kind === "stable" && `Wakes in ${formatDuration(condition.seconds)}`,
  ];
}

function renderDeathSaveTally({ creature, settings }: CreatureView): HtmlContent {
  const { successes, failures } = getDeathRule(creature).getCounts(creature, settings);
  if (!hasCondition(creature, "dying") || successes === undefined || failures === undefined)
    return false;
  const successCount = html`<b style="color:#25633a">Successes ${successes}/3</b>`;
  return renderLine(
    html`${successCount} &middot; <b style="color:#9c2323">Failures ${failures}/3</b>`,
  );
}

export function renderCreatureSummary(view: CreatureView, options: SummaryOptions): HtmlContent {
  const { shield, condition, hasReaction } = view.creature;
  const hasCountdown = condition.kind === "spent" || condition.kind === "fading";
  const items = [
    formatHp(view),
    ...(options.showCounts ? formatCounts(view, options) : []),
    condition.kind === "last-stand" &&
      `${pluralize(getLastStandTurnsLeft(view.creature), "turn")} left`,
    hasCountdown && `${formatDuration(condition.seconds)} left`,
    options.showShield && !!shield && `Shield ${shield.hp}/${shield.maxHp}, DR ${shield.dr}`,
    options.showShield && !hasReaction && "Reaction spent",
  ];
  const unbrokenItems = items.map(
    (item) => item && html`<span style="white-space:nowrap">${item}</span>`,
  );
  return [
    options.showCounts && renderDeathSaveTally(view),
    renderSmallText(joinHtml(unbrokenItems, html` &middot; `)),
  ];
}

export function renderCreaturePanel(view: CreatureView, body: HtmlContent): Html {
  const [label, tone] = CONDITION_STYLES[view.creature.condition.kind];
  return renderPanel(view.name, body, tone, label);
}
