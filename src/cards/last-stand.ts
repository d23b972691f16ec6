import type { MaximizedTotals } from "../rules/dice/roll-results.ts";
import type { DamageTotals, TypedAmount } from "../rules/last-stand/damage-totals.ts";
import { LAST_STAND_DC } from "../rules/last-stand/last-stand.ts";
import { sum } from "../util/number.ts";
import { renderBold, renderLine, renderPanel, renderSmallText, TONE_STYLES } from "./components.ts";
import { html, type Html, type HtmlContent, joinHtml } from "./html.ts";
import type { CreatureView } from "./view-models.ts";

const MAX_OTHER_TOTALS = 30;
const MAX_DAMAGE_TYPES = 12;
const MAX_LABEL_LENGTH = 40;

export function renderLastStandIntro({ writesAc }: CreatureView): HtmlContent {
  const banner = html`<div style="margin:6px 0;padding:10px 4px;text-align:center;font-family:Georgia,serif;border:3px double #c9972f;border-radius:4px;${TONE_STYLES.glory}"><div style="font-size:21px;line-height:26px;letter-spacing:3px">LAST STAND</div><i>No saves left. Two turns remain.<br>Make them remembered.</i></div>`;
  return [
    banner,
    renderLine("Back on their feet at full HP, as after a long rest."),
    renderLine(html`${renderBold("Every die")} shows its highest face.`),
    renderLine(
      html`${renderBold(`Their own DCs are ${LAST_STAND_DC}`)}, and they are always ${renderBold("dodging")}.`,
    ),
    renderSmallText(
      writesAc
        ? "The script has given back the spell slots, the class resource and half of the Hit Dice. Other resources, feature uses and exhaustion are for you to restore, as after a long rest."
        : "The script has given back the spell slots and Hit Dice, and each resource that a rest refills in full. Other resources, pact slots and exhaustion are for you to restore, as after a long rest.",
    ),
  ];
}

/** A chat roll made in a Last Stand, with every die on its highest face. */
export interface MaximizedRoll extends DamageTotals, Pick<MaximizedTotals, "roll" | "others"> {
  isAttack: boolean;
  /** "possible" is for damage rolled on its own after an attack, which may be part of that hit. */
  critical: "certain" | "possible" | "none";
  /** True if the roll names no character, and so may be for the player's sidekick. */
  isRollerAssumed: boolean;
  statesDc: boolean;
}

const POSSIBLE_CRITICAL_LABEL = "If it adds to a critical hit";

const sumAmounts = (amounts: TypedAmount[]): number => sum(amounts.map(({ amount }) => amount));

function renderTotal(label: string, value: number | undefined): HtmlContent {
  return (
    value !== undefined &&
    renderLine(html`${label.slice(0, MAX_LABEL_LENGTH)}: ${renderBold(value)}`)
  );
}

/** Renders "19 Slashing" for one type, and "51 (19 Slashing, 32 Radiant)" for several. */
function renderDamageAmounts(amounts: TypedAmount[]): Html {
  const untypedLabel = amounts.length > 1 && " other";
  const terms = amounts
    .slice(0, MAX_DAMAGE_TYPES)
    .map(
      ({ type, amount }) =>
        html`${renderBold(amount)}${type ? ` ${type.slice(0, MAX_LABEL_LENGTH)}` : untypedLabel}`,
    );
  const list = joinHtml(terms, ", ");
  // Beyond20 sends alternatives, such as "Slashing (1-Hand)" and "Slashing (2-Hand)", in one roll.
  const hasSum = amounts.length > 1 && !amounts.some(({ type }) => type.includes("("));
  return hasSum ? html`${renderBold(sumAmounts(amounts))} (${list})` : list;
}

function renderDamageLines({ damage, criticalDamage, critical }: MaximizedRoll): HtmlContent {
  if (!damage.length) return false;
  const showsBoth = critical === "possible" && sumAmounts(criticalDamage) !== sumAmounts(damage);
  return [
    renderLine(
      html`Damage: ${renderDamageAmounts(critical === "certain" ? criticalDamage : damage)}`,
    ),
    showsBoth &&
      renderLine(html`${POSSIBLE_CRITICAL_LABEL}: ${renderDamageAmounts(criticalDamage)}`),
  ];
}

function renderOtherLines({ others, critical }: MaximizedRoll): HtmlContent {
  return others
    .slice(0, MAX_OTHER_TOTALS)
    .map(({ label, total, criticalBonus }) => [
      renderTotal(label, total),
      critical === "possible" &&
        !!criticalBonus &&
        renderTotal(POSSIBLE_CRITICAL_LABEL, total + criticalBonus),
    ]);
}

export const hasMaximizedTotal = ({
  roll,
  damage,
  healing,
  tempHp,
  others,
}: MaximizedRoll): boolean => (roll ?? damage[0] ?? healing ?? tempHp ?? others[0]) !== undefined;

export function renderMaximizedRollPanel(name: string, maximizedRoll: MaximizedRoll): Html {
  const { isAttack, critical, isRollerAssumed, roll, healing, tempHp, statesDc } = maximizedRoll;
  const body = [
    isRollerAssumed && renderLine(`${name} is in a Last Stand. If this roll is theirs:`),
    hasMaximizedTotal(maximizedRoll) &&
      renderLine(
        critical === "certain"
          ? "A critical hit, with every die on its highest face."
          : "Every die shows its highest face.",
      ),
    renderTotal(isAttack ? "Attack" : "Roll", roll),
    renderDamageLines(maximizedRoll),
    renderTotal("Healing", healing),
    renderTotal("Temporary HP", tempHp),
    renderOtherLines(maximizedRoll),
    renderTotal("DC", statesDc ? LAST_STAND_DC : undefined),
  ];
  return renderPanel(name, body, "glory", "Last Stand");
}

export function renderFailedSavePanel(name: string): Html {
  const text = html`The saving throw ${renderBold("fails")}: nothing is left after a Last Stand.`;
  return renderPanel(name, renderLine(text), "dead", "Spent");
}
