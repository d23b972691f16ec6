import {
  hasCondition,
  isAwaitingHitDice,
  isHero,
  isRollDue,
  needsTurnsToResolve,
} from "../rules/creature.ts";
import { getRollType } from "../rules/death-rule-registry.ts";
import { hasEvent, type RuleEvent } from "../rules/rule-event.ts";
import { AMENDMENT_TEXTS } from "./amendments.ts";
import { renderButton, renderGmButton, renderRollQuery } from "./components.ts";
import { type Html, html, type HtmlContent } from "./html.ts";
import { BONUS_QUERY, DURATION_QUERY, ROLL_TYPE_LABELS } from "./shared-text.ts";
import { renderShieldButton } from "./shield.ts";
import { type AmendmentOption, type CreatureView, formatTargetFlag } from "./view-models.ts";

export const renderUndoButton = (undoGroupIds: number[]): Html =>
  renderGmButton("Undo", `!hk undo --change ${undoGroupIds.join()}`);

export const renderBackButton = (turnId: number): Html =>
  renderGmButton("That was Back", `!hk turn back --change ${turnId}`);

export const renderFixButton = (view: CreatureView): Html =>
  renderButton("Fix", `!hk fix ${formatTargetFlag(view)}`);

export function renderAmendmentButton(
  view: CreatureView,
  { id, entryId, suggestedAnswer }: Partial<AmendmentOption> & Pick<AmendmentOption, "id">,
  label = AMENDMENT_TEXTS[id].label,
  { isPrimary = false, flags = "" } = {},
): Html {
  const { command, query } = AMENDMENT_TEXTS[id];
  const [commandPrefix, commandSuffix] = command.split(" #");
  const question = query ?? (suggestedAnswer ? "The whole damage of that hit" : undefined);
  const defaultAnswers = suggestedAnswer ? [String(suggestedAnswer)] : [];
  const queryArgument = !!question && [" ", renderRollQuery(question, ...defaultAnswers)];
  const hitFlag = !!entryId && `--hit ${entryId} `;
  return renderButton(
    label,
    html`${commandPrefix}${queryArgument}${commandSuffix} ${flags}${hitFlag}${formatTargetFlag(view)}`,
    { isPrimary },
  );
}

export function renderRollButtons(view: CreatureView): HtmlContent {
  const renderCommand = (flags: HtmlContent): Html =>
    html`!deathsave ${flags}${formatTargetFlag(view)}`;
  const { name } = ROLL_TYPE_LABELS[getRollType(view.creature)];
  return [
    renderButton(`Roll ${name}`, renderCommand(""), { isPrimary: true }),
    html`<br>`,
    renderButton("Advantage", renderCommand("--adv ")),
    renderButton("Disadvantage", renderCommand("--dis ")),
    renderButton("With a bonus", renderCommand(html`--bonus ${BONUS_QUERY} `)),
    renderButton(
      "Real die",
      renderCommand(html`--roll ${renderRollQuery("The face of your d20, without any bonus")} `),
    ),
  ];
}

/** Renders the buttons that apply to the creature's current condition. */
export function renderConditionButtons(view: CreatureView): HtmlContent[] {
  const { creature } = view;
  const targetFlag = formatTargetFlag(view);
  const isDying = hasCondition(creature, "dying");
  const passAwayCommand = html`!deathsave passaway ${renderRollQuery("Pass away for good", "Yes", "No")} ${targetFlag}`;
  return [
    isDying && renderButton("Medicine", `!deathsave medicine ${view.id}`),
    hasCondition(creature, "spent", "fading") &&
      renderButton("Pass away", passAwayCommand, { isPrimary: true }),
    isDying && renderGmButton("Stabilize", `!deathsave stabilize ${targetFlag}`),
    isRollDue(creature) && renderGmButton("Roll for them", `!deathsave ${targetFlag}`),
    creature.unrevealed && renderGmButton("Reveal", `!deathsave reveal ${targetFlag}`),
    hasCondition(creature, "dead") &&
      !creature.hadLastStand &&
      renderGmButton("Resurrect", `!deathsave resurrect ${targetFlag}`),
  ];
}

export const renderHitDiceButton = (
  view: CreatureView,
  { includesName = false } = {},
): HtmlContent =>
  isAwaitingHitDice(view.creature) &&
  renderButton(
    includesName ? `${view.name} spent Hit Dice` : "Spent Hit Dice",
    `!hk hit-dice ${formatTargetFlag(view)}`,
    { isPrimary: true },
  );

const renderNextTurnButton = (view: CreatureView): Html =>
  renderGmButton("Next turn", `!hk turn --next ${formatTargetFlag(view)}`);

/** Renders the Status card's buttons that advance a creature that is neither up nor dead. */
export function renderAdvanceTimeButtons(
  view: CreatureView,
  { isController }: { isController: boolean },
): HtmlContent[] {
  const { creature, hasTrackerTurns } = view;
  const awaitsTurn =
    !isRollDue(creature) &&
    (needsTurnsToResolve(creature) || hasCondition(creature, "waking", "spent"));
  return [
    isController &&
      hasCondition(creature, "downed") &&
      !isRollDue(creature) &&
      renderButton("Short rest", `!hk rest short ${formatTargetFlag(view)}`),
    awaitsTurn && !hasTrackerTurns && renderNextTurnButton(view),
    isHero(creature) &&
      hasCondition(creature, "dying") &&
      renderGmButton("Play it out", `!deathsave playout ${formatTargetFlag(view)}`),
    hasCondition(creature, "stable", "fading") &&
      renderGmButton("Pass time", html`!hk time ${DURATION_QUERY} ${formatTargetFlag(view)}`),
  ];
}

/** Renders the buttons whose commands contain values from `event`. */
function renderEventValueButtons(event: RuleEvent, targetFlag: string): Html[] {
  if (event.type === "boxes-reverted") {
    const { successes, failures } = event.boxes;
    const command = `!hk boxes ${successes} ${failures} ${targetFlag}`;
    return [renderButton("Accept", command, { isPrimary: true })];
  }
  if (event.type !== "ambiguous-edit" && event.type !== "ambiguous-healing") return [];
  const renderCorrectCommand = (correction: HtmlContent): Html =>
    html`!hk correct ${correction} --hit ${event.entryId} ${targetFlag}`;
  const renderSetHpButton = (hp: number): Html =>
    renderButton(`Make it ${hp} HP`, renderCorrectCommand(hp));
  if (event.type === "ambiguous-edit") return [renderSetHpButton(event.otherHp)];
  const healingFlag = html`--healing ${renderRollQuery("Healing", String(event.maxHp))}`;
  return [
    renderSetHpButton(event.from + event.maxHp),
    renderButton("Give the healing", renderCorrectCommand(healingFlag)),
  ];
}

/**
 * Renders the buttons that apply to `events`. `isSharedCard` means that the card also covers other
 * creatures.
 */
export function renderEventFollowUpButtons(
  view: CreatureView,
  events: RuleEvent[],
  { isSharedCard = false } = {},
): HtmlContent[] {
  const { creature } = view;
  const targetFlag = formatTargetFlag(view);
  const hasAnyEvent = (...types: RuleEvent["type"][]): boolean => hasEvent(events, ...types);
  const needsManualTurn =
    !view.hasTrackerTurns &&
    (needsTurnsToResolve(creature) || hasCondition(creature, "spent")) &&
    !isRollDue(creature) &&
    hasAnyEvent("knocked-down", "unconscious", "last-stand", "spent", "undone");

  return [
    hasAnyEvent("hit-of-unknown-size") &&
      renderButton("Give the damage", html`!hk damage ${renderRollQuery("Damage")} ${targetFlag}`, {
        isPrimary: true,
      }),
    hasAnyEvent("shield-destroyed") && renderShieldButton(view),
    hasAnyEvent("needs-hit-dice") && renderHitDiceButton(view, { includesName: isSharedCard }),
    hasAnyEvent("allowed") &&
      renderButton("Roll initiative", `!hk init ${targetFlag}`, { isPrimary: true }),
    ...events.flatMap((event) => renderEventValueButtons(event, targetFlag)),
    (needsManualTurn || hasAnyEvent("no-tracker", "still-dying")) && renderNextTurnButton(view),
  ];
}
