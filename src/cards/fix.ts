import { AMENDMENTS } from "../rules/amendments/registry.ts";
import { hasCondition, unpackCreature } from "../rules/creature.ts";
import { getRollType } from "../rules/death-rule-registry.ts";
import { getCreatureStatus } from "../rules/display/status.ts";
import { getLastRoll, isHitEntry } from "../rules/history/history-window.ts";
import type { HistoryEntry } from "../rules/history/history.ts";
import { pluralize } from "../util/text.ts";
import { AMENDMENT_TEXTS } from "./amendments.ts";
import { renderAmendmentButton } from "./buttons.ts";
import {
  renderBold,
  renderButton,
  renderButtonRow,
  renderLine,
  renderListItem,
  renderPanel,
  renderRollBreakdown,
  renderSmallText,
} from "./components.ts";
import type { Html, HtmlContent } from "./html.ts";
import { ROLL_TYPE_LABELS } from "./shared-text.ts";
import { formatCondition, formatHp, redactViewForReader } from "./summary.ts";
import {
  type AmendmentOption,
  type AmendmentPreview,
  type CreatureView,
  type FixPage,
  formatTargetFlag,
  type ReaderRole,
} from "./view-models.ts";

/** Formats the resulting condition and HP ("Up, HP 5/30"), and each count that would change. */
export function formatAmendmentPreview(
  view: CreatureView,
  { creature, needsRoll }: AmendmentPreview,
): string {
  if (needsRoll) return "Depends on a die that has yet to be rolled";
  const current = getCreatureStatus(view.creature, view.settings);
  const amended = getCreatureStatus(creature, view.settings);
  const isDying = hasCondition(creature, "dying");
  return [
    formatCondition({ ...view, creature }),
    formatHp({ ...view, creature }),
    isDying && amended.successes !== current.successes && pluralize(amended.successes, "success"),
    isDying && amended.failures !== current.failures && pluralize(amended.failures, "failure"),
    amended.carried !== current.carried && `carries ${amended.carried}`,
    amended.saves !== current.saves && pluralize(amended.saves, "Death Save"),
    amended.shield?.hp !== current.shield?.hp &&
      amended.shield &&
      `shield ${amended.shield.hp}/${amended.shield.maxHp}`,
  ]
    .filter(Boolean)
    .join(", ");
}

export const formatHealingNote = (amount: number): string =>
  amount ? `Healed by ${amount} since then, which still counts.` : "";

function renderEntryHeading(entry: HistoryEntry, { creature }: CreatureView): HtmlContent {
  const { action } = entry;
  const roll = getLastRoll(entry);
  const rollTitle = ROLL_TYPE_LABELS[getRollType(creature)].title;
  const rollLine =
    roll &&
    renderLine([
      renderBold(`${action.type === "medicine" ? "Medicine" : rollTitle}: `),
      renderRollBreakdown(roll),
    ]);
  if (!isHitEntry(entry))
    return rollLine ?? renderLine([renderBold(`${rollTitle}: `), "never rolled."]);
  const { amount, isLowerBound, isHalved, block, critical } = entry.action;
  const qualifiers = [
    critical && ", critical",
    block && ", blocked",
    (isHalved || block?.resist) && ", halved",
  ];
  const hitText = `Hit for ${isLowerBound ? "at least " : ""}${amount}`;
  return [
    renderLine([renderBold(hitText), ` at ${unpackCreature(entry.before).hp} HP`, qualifiers, "."]),
    rollLine,
  ];
}

function renderNextPageButton(view: CreatureView, { entry, next }: FixPage): HtmlContent {
  if (!next) return false;
  const command = `!hk fix --hit ${next.entry.id} --skip ${next.skip} ${formatTargetFlag(view)}`;
  if (next.entry === entry) return renderButton("More", command);
  const nextEntryText = isHitEntry(next.entry)
    ? `the hit for ${next.entry.action.amount}`
    : "the roll before this";
  return [
    renderButton("Earlier", command),
    renderSmallText(`Shows the buttons for ${nextEntryText}.`),
  ];
}

function describeOptionResult(
  view: CreatureView,
  { id, preview, suggestedAnswer }: AmendmentOption,
): string {
  if (preview) return formatAmendmentPreview(view, preview);
  if (id === "correct")
    return `Takes back the fall, and leaves ${suggestedAnswer} HP or any number that you give`;
  return (
    AMENDMENT_TEXTS[id].query ??
    AMENDMENT_TEXTS[id].rollNote ??
    "Depends on the whole damage, which it asks for"
  );
}

const renderFixFrame = ({ name }: CreatureView, ...body: HtmlContent[]): Html =>
  renderPanel(name, body, "plain", "Fix");

/**
 * Renders the hit or roll of `page`, with a button and a preview for each amendment. Without
 * `isOwn`, the entry belongs to someone else, so each amendment needs the GM.
 */
export function renderFixPanel(
  unredactedView: CreatureView,
  page: FixPage | undefined,
  reader: ReaderRole,
  { isOwn }: { isOwn: boolean },
): Html {
  const { view } = redactViewForReader(unredactedView, reader);
  if (!page)
    return renderFixFrame(view, renderLine("There is no recent hit or roll for you to put right."));
  const renderOption = (option: AmendmentOption): Html => {
    const needsGm = option.needsGm || AMENDMENTS[option.id].requiredRole === "GM" || !isOwn;
    const approvalNote = needsGm
      ? " Asks the GM."
      : option.mayNeedGm && " Asks the GM if that changes the outcome.";
    return renderListItem([
      renderAmendmentButton(view, option),
      renderSmallText([describeOptionResult(view, option), ".", reader !== "GM" && approvalNote]),
    ]);
  };
  const { entry, options, healingSince } = page;
  const body = [
    renderEntryHeading(entry, view),
    healingSince > 0 && renderSmallText(formatHealingNote(healingSince)),
    options.map(renderOption),
    renderButtonRow(renderNextPageButton(view, page)),
  ];
  return renderFixFrame(view, body);
}

/**
 * Renders the same buttons in every state, for a player whose saves are blind. The set of
 * applicable amendments would reveal the results of the saves.
 */
export function renderBlindFixPanel(view: CreatureView): Html {
  const buttons = (["bonus", "reroll", "stay-up", "half", "wrong-number"] as const).map((id) =>
    renderAmendmentButton(view, { id }),
  );
  const text =
    "The death saves are blind, so Fix cannot show what it would do. Each button asks the GM.";
  return renderFixFrame(view, renderLine(text), renderButtonRow(buttons));
}
