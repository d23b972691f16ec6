import { hasCondition, isHero, isRollDue } from "../rules/creature.ts";
import {
  renderAdvanceTimeButtons,
  renderBackButton,
  renderConditionButtons,
  renderHitDiceButton,
  renderRollButtons,
} from "./buttons.ts";
import { renderBold, renderButtonRow, renderGmButton, renderLine } from "./components.ts";
import { html, type Html, type HtmlContent } from "./html.ts";
import { renderEventText } from "./rule-events.ts";
import { describeNextKnockDown } from "./rule-explanations.ts";
import { renderShieldButton } from "./shield.ts";
import {
  formatCondition,
  formatHp,
  redactViewForReader,
  renderCreaturePanel,
  renderCreatureSummary,
} from "./summary.ts";
import { type CreatureView, formatTargetFlag, type ReaderRole } from "./view-models.ts";

function renderStatusButtons(view: CreatureView, reader: ReaderRole): HtmlContent {
  const { creature, settings } = view;
  const isController = reader !== "other";
  const hasShieldButton =
    settings["shield-block"] === "on" && (reader === "GM" || (isController && !!creature.shield));
  const isLivingMonster = !isHero(creature) && creature.hp > 0;
  return renderButtonRow(
    isController && isRollDue(creature) && [renderRollButtons(view), html`<br>`],
    !!view.ambiguousTurnId && renderBackButton(view.ambiguousTurnId),
    renderConditionButtons(view),
    isController && renderHitDiceButton(view),
    renderAdvanceTimeButtons(view, { isController }),
    hasShieldButton && renderShieldButton(view),
    isLivingMonster &&
      renderGmButton("Make death saves", `!deathsave hero ${formatTargetFlag(view)}`),
  );
}

export function renderStatusPanel(unredactedView: CreatureView, reader: ReaderRole): Html {
  const { view, showCounts } = redactViewForReader(unredactedView, reader);
  const { creature, settings } = view;
  const forecast =
    showCounts && hasCondition(creature, "up") && describeNextKnockDown(creature, settings);
  const showShield = settings["shield-block"] === "on";
  return renderCreaturePanel(view, [
    renderCreatureSummary(view, { showCounts, showShield, showWakeTime: true }),
    hasCondition(creature, "last-stand") &&
      creature.hp <= 0 &&
      renderLine(renderEventText({ type: "downed-in-last-stand" }, view)),
    !!forecast && renderLine(`Next knock-down: ${forecast}.`),
    !!creature.allowedSkill &&
      renderLine(renderEventText({ type: "allowed", skill: creature.allowedSkill }, view)),
    renderStatusButtons(view, reader),
  ]);
}

/** Renders the one-line status, used when there are too many creatures for a panel each. */
export function renderStatusLine(unredactedView: CreatureView, reader: ReaderRole): Html {
  const { view } = redactViewForReader(unredactedView, reader);
  return html`${renderBold(view.name)}: ${formatCondition(view)}, ${formatHp(view)}`;
}
